"""Compiles translations with Babel, so that nobody needs gettext's tools. The wheel's build hook loads this too."""

import os
from pathlib import Path


def compile_catalogues(locale: Path) -> None:
    for source in sorted(locale.glob("*/LC_MESSAGES/*.po")):
        compiled = source.with_suffix(".mo")
        if not compiled.exists() or compiled.stat().st_mtime_ns <= source.stat().st_mtime_ns:
            _compile(source, compiled)


def _compile(source: Path, compiled: Path) -> None:
    # Imported late, since most starts have nothing to compile.
    from babel.messages.mofile import write_mo
    from babel.messages.pofile import read_po

    # Another process may be reading the old file, so it is replaced whole.
    draft = compiled.with_suffix(f".{os.getpid()}.mo")
    with source.open("rb") as text, draft.open("wb") as binary:
        write_mo(binary, read_po(text, abort_invalid=True))
    draft.replace(compiled)
