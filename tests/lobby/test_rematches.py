"""The rematch of a club's table."""

import pytest

from games.lobby import rematch
from games.tables import endings
from games.tables.locking import lock_table
from tests import clubs, make


@pytest.mark.parametrize("by_member", [True, False])
def test_it_is_the_clubs_only_if_a_member_asks_for_it(db, by_member):
    member, visitor = make.player(), make.player()
    club = clubs.club_of(member)
    table = make.running(people=[member, visitor], club_id=club.pk)
    with lock_table(table.pk) as locked:
        endings.end_as_it_stands(locked, "")
    again = rematch.ask(table.pk, member if by_member else visitor)
    assert again.club_id == (club.pk if by_member else None)
    assert again.invitations.get().user == (visitor if by_member else member)
