import pytest
from django.urls import reverse
from django.utils import translation
from django.utils.translation import gettext, ngettext

from tests import make
from tests.tables.test_table import signed_in

pytestmark = [pytest.mark.django_db, pytest.mark.one_database]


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
