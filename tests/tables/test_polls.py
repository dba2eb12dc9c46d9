import pytest

from accounts.models import User
from games.lobby import invitations
from games.models import Seat
from games.tables.middleware import NoNews, home_poll_url, home_versions, poll_url
from tests import make

pytestmark = pytest.mark.django_db


def test_a_poll_takes_one_query_and_needs_its_signature(client, django_assert_num_queries):
    table = make.running()
    url = poll_url(table, None)
    with django_assert_num_queries(1):
        assert isinstance(client.get(f"{url}?v={table.version}&wait"), NoNews)
    assert client.get(f"{url}?v={table.version - 1}&wait").status_code == 200
    assert client.get(url.replace(f"/{table.pk}-", f"/{make.running().pk}-")).status_code == 404
    assert client.get(home_poll_url(1).replace("home-1", "home-2")).status_code == 404


def test_a_players_poll_marks_them_present_and_lists_those_who_let_it_be_seen(client):
    table = make.running(people=3)
    Seat.objects.update(present_at=None)
    first, shy, _absent = make.seats(table)
    User.objects.filter(pk=shy.user_id).update(shows_presence=False)
    assert client.get(f"{poll_url(table, first)}?v=0")["X-Present"] == "0"
    assert client.get(f"{poll_url(table, shy)}?v=0")["X-Present"] == "0"
    assert set(Seat.objects.exclude(present_at=None)) == {first, shy}
    assert client.get(f"{poll_url(table, None)}?v=0")["X-Present"] == ""


def test_a_poll_is_not_held_while_the_page_is_wrong_about_who_is_there(client):
    table = make.running()
    Seat.objects.update(present_at=None)
    url = f"{poll_url(table, make.seats(table)[0])}?v={table.version}&wait"
    assert [isinstance(client.get(f"{url}&present={shown}"), NoNews) for shown in ("0+1", "0")] == [False, True]


def test_the_home_pages_version_follows_a_players_own_tables_and_invitations():
    mina, seen = make.player(), []

    def has_changed():
        seen.append(home_versions([mina.pk])[mina.pk])
        return seen[-1] not in seen[:-1]

    has_changed()
    table = make.running(people=[mina, make.player()])
    assert has_changed()
    make.step(table)
    assert has_changed()
    make.step(make.running())
    assert not has_changed()
    other = make.open_table()
    invitations.invite(other.pk, other.host, mina)
    assert has_changed()
