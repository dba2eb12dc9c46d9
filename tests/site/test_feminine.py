import re

import pytest
from django.urls import reverse
from django.utils import translation
from django.utils.translation import gettext, ngettext

from games.tables.history import log
from jaliz_site.ops.translating import updating
from tests import make
from tests.services.environment import ROOT
from tests.tables.test_table import signed_in

pytestmark = [pytest.mark.django_db, pytest.mark.one_database]

KNOCK_OUT = {"board": 4, "rounds": 0, "limit": 15, "knockout": True}
YOU = re.compile(r"\b(you|your|yours|yourself)\b", re.IGNORECASE)
VERBS = (
    "accept|add|allow|ask|buy|change|check|choose|clear|come|copy|correct|discard|do|draw|enter|fertilize|follow|get|"
    "go|harvest|have|invite|join|keep|learn|leave|look|make|offer|open|pass|pick|plant|play|please|put|restart|roll|"
    "run|say|scan|see|send|set|sign|skip|start|stop|subscribe|take|tap|try|turn|type|unlink|use|wait|withdraw|write"
)
COMMAND = re.compile(rf"(^|[.:;,] )((then|first|so|or) )?({VERBS})\b", re.IGNORECASE)
# "You did" with its masculine vowel, and the commonest commands that cannot also be read as "he did".
SAID_TO_A_MAN = re.compile(
    r"\wّ?تَ(ها|ه)?(?![\w\u064b-\u0652])"
    r"|(?<![\w\u064b-\u0652])[وف]?"
    r"(اختر|اضغط|افتح|اكتب|اسحب|اكشف|ازرع|احصد|اطلب|العب|المس|انسخ|ابدأ|خذ|أجب|أضف|أنشئ|حاول|جرّب)(ه|ها)?\b"
)


def forms(message):
    return [message.string] if isinstance(message.string, str) else message.string


def catalogues():
    path = updating.catalogue_path(ROOT, "ar")
    return updating.read(path), updating.read(path.with_name("feminine.po"))


def test_only_a_message_that_addresses_the_reader_has_a_feminine_form():
    english = [message.id[0] if message.pluralizable else message.id for message in catalogues()[1] if message.id]
    assert len(english) > 300
    assert [text for text in english if not YOU.search(text) and not COMMAND.search(text)] == []


def test_no_message_addresses_her_as_a_man():
    usual, feminine = catalogues()
    assert sum(bool(SAID_TO_A_MAN.search(forms(message)[0])) for message in usual) > 200
    hers = [feminine.get(message.id, message.context) or message for message in usual if message.id]
    assert [form for message in hers for form in forms(message) if SAID_TO_A_MAN.search(form)] == []


def whole_log(table, viewer, language):
    with translation.override(language):
        lines = log.lines(table, log.reader_at(make.seats(table), viewer), log.entries(table, most=table.last_move))
        return [sentence for line in lines for sentence in line.sentences]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("game", "options"),
    [("golf", KNOCK_OUT), ("jaliz", {"advanced": True})],
    ids=["golf", "jaliz"],
)
def test_a_whole_log_changes_only_where_it_speaks_to_her(game, options):
    table = make.play_out(make.running(game, 3, options=options))
    assert whole_log(table, None, "ar-x-fem") == whole_log(table, None, "ar")
    for seat in range(3):
        told = list(zip(*(whole_log(table, seat, code) for code in ("en", "ar", "ar-x-fem")), strict=True))
        changed = [english for english, his, hers in told if his != hers]
        assert changed
        assert [english for english in changed if not YOU.search(english)] == []
        assert [hers for _english, _his, hers in told if SAID_TO_A_MAN.search(hers)] == []


def test_a_woman_who_is_knocked_out_is_not_called_he():
    table = make.play_out(make.running(options=KNOCK_OUT))
    client = signed_in(max(make.seats(table), key=lambda seat: seat.place).user)
    settle(client, "ar-x-fem")
    page = client.get(table.get_absolute_url()).text
    assert "فخرجتِ من المباراة" in page
    assert "خارج المباراة" in page
    assert "خرج من المباراة" not in page


def settle(client, language):
    assert client.post("/accounts/settings/", {"language": language, "time_zone": "UTC"}).status_code == 302


def test_a_player_chooses_to_be_addressed_as_a_woman_in_arabic_and_nobody_else_is():
    table = make.running()
    her, him = map(signed_in, (seat.user for seat in make.seats(table)))
    settle(her, "ar-x-fem")
    settle(him, "ar")
    page = her.get(table.get_absolute_url()).text
    assert 'dir="rtl"' in page
    assert "اسحبي" in page
    make.play_until(table, lambda table: make.waiting(table)[0].number == 1)
    page = him.get(table.get_absolute_url()).text
    assert "اسحب " in page
    assert "اسحبي" not in page


def test_the_choice_outlasts_a_change_of_language_and_does_nothing_in_another():
    user = make.player()
    client = signed_in(user)
    settle(client, "ar-x-fem")
    for language, code in (("fa", "fa"), ("ar", "ar-x-fem")):
        client.post(reverse("set_language"), {"language": language, "next": "/"})
        user.refresh_from_db()
        assert (user.reads, user.translation_code) == (language, code)


def test_a_message_without_a_feminine_form_is_the_usual_arabic_one():
    def said(code):
        with translation.override(code):
            deck = [ngettext("The deck has %(count)s card.", "The deck has %(count)s cards.", n) for n in (1, 2, 5, 11)]
            return [gettext("Chat"), gettext("This field is required."), *deck]

    assert said("ar-x-fem") == said("ar") != said("en")
