from contextlib import suppress

import pytest
from django.core.exceptions import ValidationError

from accounts import personal
from accounts.models import User
from games.leagues import clubs
from games.lobby import waiting_room
from games.rules.contract import Refusal
from tests import make
from tests.clubs import club_of

pytestmark = pytest.mark.django_db


def join_a_table(user):
    table = make.open_table()
    waiting_room.join(table.pk, user, link=table.link)


WAYS_IN = [
    join_a_table,
    lambda user: make.open_table(host=user),
    lambda user: clubs.join(club_of(make.player(), listed=True), user),
    lambda user: clubs.found(user, "Melons"),
]


def is_nowhere(user):
    return not user.seats.exists() and not user.memberships.exists()


@pytest.mark.parametrize("join", WAYS_IN)
def test_a_request_that_read_the_account_before_its_deletion_joins_nothing(join):
    user = make.player()
    personal.erase(User.objects.get(pk=user.pk))
    with pytest.raises((Refusal, ValidationError)):
        join(user)
    assert is_nowhere(user)


@pytest.mark.parametrize("join", WAYS_IN)
def test_what_is_joined_in_the_middle_of_a_deletion_is_left_again(join):
    user, joined = make.player(), []

    def join_meanwhile(**_):
        with suppress(Refusal, ValidationError):
            joined.append(join(user))

    personal.leaving.connect(join_meanwhile)
    try:
        personal.erase(User.objects.get(pk=user.pk))
    finally:
        personal.leaving.disconnect(join_meanwhile)
    assert len(joined) == 1 and is_nowhere(user)
