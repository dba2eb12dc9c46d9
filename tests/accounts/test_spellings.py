"""Names in their everyday spellings, in the invitation box, at sign-in and in chat."""

import pytest
from django.core.exceptions import ValidationError
from django.test import Client

from accounts import names
from accounts.models import User
from tests.people import member, sign_in, signed_in_as

pytestmark = pytest.mark.django_db

SPELLINGS = [
    ("أحمد", "احمد"),
    ("إيمان", "ایمان"),
    ("فاطمة", "فاطمه"),
    ("آرش", "ارش"),
    ("مؤمن", "مومن"),
    ("رئوف", "ریوف"),
]


@pytest.mark.parametrize(("careful", "everyday"), SPELLINGS)
def test_either_spelling_finds_the_player_and_is_not_free_for_another(careful, everyday):
    for stored, typed in ((careful, everyday), (everyday, careful)):
        player = member(stored, email="a@example.com")
        assert names.find(typed) == player
        assert names.mentioned(f"@{typed} سلام", [player]) == [player]
        with pytest.raises(ValidationError):
            names.checked(typed)
        player.delete()


def test_two_older_accounts_that_look_alike_keep_their_names_and_each_signs_in():
    players = [member(name, email=f"{number}@example.com") for number, name in enumerate(["أحمد", "احمد"])]
    for player in players:
        browser = Client()
        sign_in(browser, player.username)
        assert signed_in_as(browser) == player
        assert names.checked(player.username, owner=player) == player.username
        assert names.mentioned(f"@{player.username}", players) == [player]
    assert names.find("إحمد") is None


@pytest.mark.parametrize(
    ("message", "meant"),
    [
        ("@Sam I need peas", "Sam"),
        ("@Sami need peas", "Sami"),
        ("@Al Ex", "Al Ex"),
        ("@AlEx", "Al Ex"),
        ("@علی رضا بیا", "علیرضا"),
    ],
)
def test_a_mention_does_not_borrow_the_next_word(message, meant):
    players = [User(pk=pk, username=name) for pk, name in enumerate(["Sam", "Sami", "Al", "Al Ex", "علیرضا"], 1)]
    assert [player.username for player in names.mentioned(message, players)] == [meant]
    assert names.mentioned("@Sam I need peas", players[1:]) == []
