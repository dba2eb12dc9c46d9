"""Finds the source's messages and writes them into a catalogue, with Babel rather than gettext's tools."""

import ast
import io
import re
from collections.abc import Iterator
from pathlib import Path

import django.conf
from babel.messages import Catalog
from babel.messages.extract import DEFAULT_KEYWORDS, extract
from babel.messages.pofile import read_po, write_po
from django.utils.translation import templatize

FOLDERS = ("jaliz_site", "accounts", "games", "templates")
_KEYWORDS = {
    **DEFAULT_KEYWORDS,
    "gettext_noop": None,
    **{f"{name}_lazy": DEFAULT_KEYWORDS[name] for name in ("gettext", "ngettext", "pgettext", "npgettext")},
}


def catalogue_path(root: Path, language: str) -> Path:
    return root / "locale" / language / "LC_MESSAGES" / "django.po"


def read(path: Path) -> Catalog:
    with path.open("rb") as text:
        return read_po(text, abort_invalid=True)


def source_messages(root: Path) -> Catalog:
    """Every marked string, in the order of the files, so that a translator reads a page's words together."""
    found = Catalog()
    for path in _sources(root):
        place = path.relative_to(root).as_posix()
        code = io.BytesIO(_as_python(path).encode())
        for _, text, comments, context in extract("python", code, _KEYWORDS, ["Translators:"]):
            found.add(text, locations=[(place, 0)], auto_comments=comments, context=context)
    return found


def _sources(root: Path) -> Iterator[Path]:
    for folder in FOLDERS:
        suffixes = (".html", ".txt", ".js") if folder == "templates" else (".py",)
        paths = (path for path in (root / folder).rglob("*") if path.suffix in suffixes)
        yield from sorted(path for path in paths if "migrations" not in path.relative_to(root).parts)


def _as_python(path: Path) -> str:
    text = path.read_text(encoding="utf-8")
    if path.suffix == ".py":
        # Before Python 3.12 an f-string is one token, and Babel would miss a message inside it.
        inside = (node.value for node in ast.walk(ast.parse(text)) if isinstance(node, ast.FormattedValue))
        return "\n".join([text, *map(ast.unparse, inside)])
    # A template's indentation would upset Python's tokenizer.
    return re.sub(r"(?m)^[ \t]+", "", templatize(text, origin=str(path)))


def update(path: Path, source: Catalog) -> None:
    """Gives the catalogue exactly the source's messages. One whose English changed starts empty, never with a guess."""
    catalogue = read(path)
    before = {(message.context, message.id): message for message in catalogue if message.id}
    for message in before.values():
        catalogue.delete(message.id, message.context)
    for message in filter(lambda message: message.id, source):
        blank = ("",) * catalogue.num_plurals if message.pluralizable else ""
        fresh = catalogue.add(
            message.id, blank, message.locations, auto_comments=message.auto_comments, context=message.context
        )
        if old := before.get((message.context, message.id)):
            fresh.string, fresh.user_comments = old.string, old.user_comments
            fresh.flags |= old.flags & {"fuzzy"}
    write(path, catalogue)


def prune(path: Path, source: Catalog) -> Catalog:
    """Drop from an overlay the messages that the source no longer has, and give the source of those that are left."""
    overlay, kept = read(path), Catalog()
    for message in [message for message in overlay if message.id]:
        wanted = source.get(message.id, message.context)
        if wanted and wanted.id == message.id:
            kept[wanted.id] = wanted
        else:
            overlay.delete(message.id, message.context)
    write(path, overlay)
    return kept


def write(path: Path, catalogue: Catalog) -> None:
    text = io.BytesIO()
    write_po(text, catalogue, width=0, ignore_obsolete=True, include_lineno=False)
    path.write_bytes(text.getvalue().rstrip() + b"\n")


def start(path: Path, language: str) -> None:
    """An empty catalogue with the plural rule of Django's own, since Django merges the two."""
    djangos = read(catalogue_path(Path(django.conf.__file__).parent, language))
    catalogue = Catalog(
        language, header_comment="# See docs/languages.md.", project="Jaliz", version="site", fuzzy=False
    )
    catalogue.mime_headers = [("Plural-Forms", djangos.plural_forms)]
    catalogue.msgid_bugs_address = catalogue.last_translator = catalogue.language_team = ""
    catalogue.revision_date = catalogue.creation_date
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("wb") as text:
        write_po(text, catalogue)
