"""Compiles translations with Babel, so that nobody needs gettext's tools. The wheel's build hook loads this too."""

import io
import os
from pathlib import Path

FEMININE = "-x-fem"
"""Added to a language's code, it names the variant that addresses a woman."""
WITH_FEMININE = ("ar",)
"""Each has a feminine.po beside its django.po, with only the messages that differ."""


def compile_catalogues(locale: Path) -> None:
    for source in sorted(locale.glob("*/LC_MESSAGES/django.po")):
        _compile([source], source.with_suffix(".mo"))
        if (feminine := source.with_name("feminine.po")).exists():
            # The folder in which Django looks for that code.
            _compile([source, feminine], locale / f"{source.parts[-3]}_X-fem" / "LC_MESSAGES" / "django.mo")


def _compile(sources: list[Path], compiled: Path) -> None:
    """Compile the first catalogue with the others laid over it, unless that is already done."""
    if compiled.exists() and all(source.stat().st_mtime_ns < compiled.stat().st_mtime_ns for source in sources):
        return
    # Imported late, since most starts have nothing to compile.
    from babel.messages.mofile import write_mo
    from babel.messages.pofile import read_po

    catalogue, *overlays = (read_po(io.BytesIO(source.read_bytes()), abort_invalid=True) for source in sources)
    for message in (message for overlay in overlays for message in overlay if message.id):
        if original := catalogue.get(message.id, message.context):
            original.string = message.string
    # Another process may be reading the old file, so it is replaced whole.
    compiled.parent.mkdir(parents=True, exist_ok=True)
    draft = compiled.with_suffix(f".{os.getpid()}.mo")
    with draft.open("wb") as binary:
        write_mo(binary, catalogue)
    draft.replace(compiled)
