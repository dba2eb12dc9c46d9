import io

import pytest
from babel.messages import Catalog
from babel.messages.pofile import read_po
from django.conf import settings

from jaliz_site.ops.translating import extraction
from jaliz_site.ops.translating.faults import faults
from tests.services.environment import ROOT


@pytest.fixture(scope="module")
def source():
    return extraction.source_messages(ROOT)


@pytest.mark.parametrize("language", [code for code, _name in settings.LANGUAGES if code != "en"])
def test_every_message_is_translated_with_its_placeholders(source, language):
    assert faults(extraction.read(extraction.catalogue_path(ROOT, language)), source) == []


def test_the_feminine_overlay_keeps_its_placeholders_and_loses_what_the_source_has_lost(source, tmp_path):
    overlay = extraction.catalogue_path(ROOT, "ar").with_name("feminine.po")
    copy = tmp_path / overlay.name
    copy.write_text(overlay.read_text() + '\nmsgid "Gone"\nmsgstr "ذهب"\n')
    kept = extraction.prune(copy, source)
    assert len(kept) > 300
    assert "Gone" not in extraction.read(copy)
    assert faults(extraction.read(copy), kept) == []


@pytest.mark.parametrize(
    ("entry", "fault"),
    [
        ("", "missing"),
        ('msgid "Hi %(name)s"\nmsgstr ""', "not translated"),
        ('#, fuzzy\nmsgid "Hi %(name)s"\nmsgstr "سلام %(name)s"', "fuzzy"),
        ('msgid "Hi %(name)s"\nmsgstr "سلام %(nam)s"', "placeholders"),
        ('msgid "Hi %(name)s"\nmsgstr "<b>سلام</b> %(name)s"', "tags"),
    ],
)
def test_each_kind_of_fault_is_found(entry, fault):
    wanted, catalogue = Catalog(), read_po(io.StringIO(entry))
    wanted.add("Hi %(name)s", locations=[("page.html", 0)])
    catalogue.fuzzy = False
    [found] = faults(catalogue, wanted)
    assert fault in found


def test_a_message_inside_an_f_string_is_found(tmp_path):
    (tmp_path / "games").mkdir()
    (tmp_path / "games/words.py").write_text("""said = f"{first} {_('Second.')}"\n""")
    assert [message.id for message in extraction.source_messages(tmp_path) if message.id] == ["Second."]
