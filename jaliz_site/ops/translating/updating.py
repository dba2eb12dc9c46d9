"""Updates the gettext catalogues from the source, with Django's `makemessages`."""

import io
from contextlib import chdir
from pathlib import Path
from typing import Final

from babel.messages import Catalog
from babel.messages.pofile import read_po, write_po
from django.core.management import call_command
from django.core.management.commands import makemessages

NOT_SOURCE: Final = ("benchmarks", "build", "deploy", "docs", "examples", "migrations", "static", "tests")


class MakeMessages(makemessages.Command):
    """`makemessages` without fuzzy matching: a message whose English has changed starts untranslated."""

    msgmerge_options = [*makemessages.Command.msgmerge_options, "--no-fuzzy-matching"]


def catalogue_path(root: Path, language: str) -> Path:
    return root / "locale" / language / "LC_MESSAGES" / "django.po"


def read(path: Path) -> Catalog:
    with path.open("rb") as text:
        return read_po(text, abort_invalid=True)


def update(root: Path, languages: list[str]) -> None:
    """Give each language's catalogue exactly the messages of the source under `root`."""
    with chdir(root):
        call_command(
            MakeMessages(),
            locale=languages,
            extensions=["html", "txt", "js", "py"],
            ignore_patterns=list(NOT_SOURCE),
            add_location="file",
            no_wrap=True,
            no_obsolete=True,
            verbosity=0,
        )


def prune(path: Path, catalogue: Catalog) -> Catalog:
    """Drop from the overlay at `path` the messages that `catalogue` no longer has."""
    overlay = read(path)
    for message in [message for message in overlay if message.id]:
        original = catalogue.get(message.id, message.context)
        if not original or original.id != message.id:
            overlay.delete(message.id, message.context)
    text = io.BytesIO()
    write_po(text, overlay, width=0, ignore_obsolete=True, include_lineno=False)
    path.write_bytes(text.getvalue().rstrip() + b"\n")
    return overlay
