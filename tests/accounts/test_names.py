import pytest
from django.core.exceptions import ValidationError
from django.core.management import CommandError, call_command
from django.db import IntegrityError
from django.utils import translation
from hypothesis import given, settings, strategies

from accounts import names, spelling, text
from accounts.models import User
from games.models.seat import BOT_NAMES

SAME = [
    ("Mina", " mINA "),
    ("علی", "علي"),
    ("کاوه", "كاوه"),
    ("مصطفی", "مصطفى"),
    ("علی\u200cرضا", "علی رضا"),
    ("محمد", "مُحَمَّـد"),
    ("Mina", "Mi\u200bn\u00ada\u202e"),
    ("Mina", "Mina\u3164\ufe0f"),
    ("Mina", "Ｍｉｎａ"),
    ("sara12", "sara۱٢"),
    ("Zoë", "Zoe\u0308"),
]


@pytest.mark.parametrize(("first", "second"), SAME)
def test_names_that_read_the_same_are_one_name(first, second):
    user = User.objects.create_user(first)
    assert names.find(second) == user
    with pytest.raises(ValidationError, match="already has"):
        names.checked(second)
    with pytest.raises(IntegrityError):
        User.objects.create_user(second)


@pytest.mark.parametrize(("first", "second"), [("Zoë", "Zoe"), ("سارا", "ساره"), ("ali_1", "ali1")])
def test_names_that_read_differently_are_two(first, second):
    assert spelling.key(first) != spelling.key(second)


@pytest.mark.parametrize(
    "name", ["", "x", "x" * 25, "a@b.c", "<b>x</b>", "{{ x }}", "-ab", "Guest 12", "Moder\u0430tor", "مهمان ۳"]
)
def test_a_name_that_could_mislead_is_refused(name):
    with pytest.raises(ValidationError):
        names.checked(name)


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("Sara", "S\u0430ra"),
        ("Capa", "\u0421\u0430\u0440\u0430"),
        ("Ali", "AIi"),
        ("Omid", "\u039fmid"),
        ("Bob", "B0b"),
    ],
)
def test_a_new_name_cannot_look_like_another(first, second):
    User.objects.create_user(first)
    with pytest.raises(ValidationError, match="already has"):
        names.checked(second)


@pytest.mark.parametrize(
    ("first", "second"), [("پریا", "ثریا"), ("Mamie", "Marnie"), ("Sara", "Сара"), ("Ali", "Alli")]
)
def test_names_that_only_resemble_each_other_are_two(first, second):
    User.objects.create_user(first)
    assert names.checked(second) == second


def test_a_name_may_have_an_apostrophe_however_a_keyboard_writes_it():
    user = User.objects.create_user(names.checked("O'Neil"))
    assert names.find("o’neil") == names.find("ONeil") == user
    assert names.mentioned("@O’Neil, go", [user]) == [user]


def test_a_name_is_stored_as_typed_but_for_what_is_invisible():
    assert names.checked("  \u202eعلی\u200cرضا \n B.\x00") == "علی\u200cرضا B."


def test_a_rename_moves_the_key():
    user = User.objects.create_user("Mina")
    user.username = names.checked("MINA 2", owner=user)
    user.save(update_fields=["username"])
    assert (names.find("@mina2"), names.find("mina")) == (user, None)


@pytest.mark.parametrize(
    ("message", "meant"),
    [
        ("@ali, your move", ["Ali"]),
        ("@Ali Reza and @ALI.", ["Ali Reza", "Ali"]),
        ("سلام @مينا، نوبت توست", ["مینا"]),
        ("@alien, or write to me@ali", []),
    ],
)
def test_a_mention_means_the_longest_name_that_fits(message, meant):
    players = [User.objects.create_user(name) for name in ("Ali", "Ali Reza", "مینا")]
    assert [user.name for user in names.mentioned(message, players)] == meant


def test_cleaning_keeps_lines_only_when_asked():
    typed = " one\r\n\r\n\r\n\r\ntwo\u2028\u202ethree\x1b\t! "
    assert text.clean(typed) == "one two three !"
    assert text.clean(typed, lines=True) == "one\n\ntwo\nthree !"


def test_text_with_nothing_to_see_is_empty():
    assert text.clean("\u200c \u3164\u200d\ufeff") == ""


@settings(derandomize=True, deadline=None, database=None)
@given(strategies.text(strategies.characters()))
def test_any_text_comes_out_storable_and_on_one_line(typed):
    cleaned = text.clean(typed)
    assert len(cleaned.splitlines()) <= 1
    assert b"\x00" not in cleaned.encode()
    assert spelling.key(cleaned) == spelling.key(typed)


@pytest.mark.parametrize("language", ["en", "fa", "ar"])
def test_nobody_can_take_a_bot_s_name(language):
    with translation.override(language):
        for name in BOT_NAMES:
            with pytest.raises(ValidationError):
                names.checked(str(name))
    assert names.checked("Talbot") == "Talbot"


@pytest.mark.parametrize(("name", "address", "cause"), [("a@b.c", "", "@"), ("Boss", "Mina@example.org", "address")])
def test_a_superuser_cannot_be_mistaken_for_another_account(name, address, cause):
    User.objects.create_user("Mina", "mina@example.org")
    with pytest.raises(CommandError, match=cause):
        call_command("createsuperuser", username=name, email=address or "boss@example.org", interactive=False)
