import ast
import io
import shutil

import pytest
from babel.messages.pofile import read_po
from django.conf import settings

from jaliz_site.ops.translating import updating
from jaliz_site.ops.translating.faults import faults
from tests.services.environment import ROOT

LANGUAGES = [code for code, _name in settings.LANGUAGES if code != "en"]
FOLDERS = ("accounts", "games", "jaliz_site", "templates")


@pytest.mark.slow
@pytest.mark.gettext
def test_every_message_of_the_source_is_translated_with_its_placeholders(tmp_path, settings):
    for folder in (*FOLDERS, "locale"):
        shutil.copytree(ROOT / folder, tmp_path / folder, ignore=shutil.ignore_patterns("__pycache__", "static"))
    (tmp_path / "templates/new.html").write_text('{% translate "Not yet translated" %}')
    settings.LOCALE_PATHS = []
    updating.update(tmp_path, LANGUAGES)
    for language in LANGUAGES:
        found = faults(updating.read(updating.catalogue_path(tmp_path, language)))
        assert found == ["'Not yet translated': not translated"]


def test_the_feminine_overlay_keeps_its_placeholders_and_loses_what_the_source_has_lost(tmp_path):
    arabic = updating.catalogue_path(ROOT, "ar")
    copy = tmp_path / "feminine.po"
    copy.write_text(arabic.with_name(copy.name).read_text() + '\nmsgid "Gone"\nmsgstr "ذهب"\n')
    updating.prune(copy, updating.read(arabic))
    kept = updating.read(copy)
    assert len(kept) > 300
    assert "Gone" not in kept
    assert faults(kept) == []


@pytest.mark.parametrize(
    ("entry", "fault"),
    [
        ('msgid "Hi %(name)s"\nmsgstr ""', "not translated"),
        ('#, fuzzy\nmsgid "Hi %(name)s"\nmsgstr "سلام %(name)s"', "fuzzy"),
        ('msgid "Hi %(name)s"\nmsgstr "سلام %(nam)s"', "placeholders"),
        ('msgid "Hi %(name)s"\nmsgstr "<b>سلام</b> %(name)s"', "tags"),
    ],
)
def test_each_kind_of_fault_is_found(entry, fault):
    catalogue = read_po(io.StringIO(entry))
    catalogue.fuzzy = False
    [found] = faults(catalogue)
    assert fault in found


@pytest.mark.slow
def test_no_message_is_inside_an_f_string_where_xgettext_would_miss_it():
    hidden = [
        f"{path}:{call.lineno}"
        for folder in FOLDERS
        for path in (ROOT / folder).rglob("*.py")
        for node in ast.walk(ast.parse(path.read_text()))
        if isinstance(node, ast.FormattedValue)
        for call in ast.walk(node)
        if isinstance(call, ast.Call) and (ast.unparse(call.func) == "_" or "gettext" in ast.unparse(call.func))
    ]
    assert hidden == []
