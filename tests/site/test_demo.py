from io import StringIO

import pytest
from django.core.management import CommandError, call_command

from games.models import Season, Status, Table
from games.rules.jaliz.events import EVENTS
from tests.make import open_table

pytestmark = pytest.mark.django_db(transaction=True)


@pytest.mark.one_database
@pytest.mark.slow
def test_every_demo_table_opens_and_shows_what_its_title_says(client):
    call_command("demo", password="for the demo", stdout=StringIO())
    client.post("/accounts/login/", {"login": "demo", "password": "for the demo"})
    assert {table.status for table in Table.objects.all()} == {Status.OPEN, Status.RUNNING, Status.FINISHED}
    season = Season.objects.get(stage="running")
    assert len(client.get(season.get_absolute_url()).context["my_games"]) == 1
    assert len(client.get("/leaderboard/golf/").context["rows"]) == season.entrants.count()
    for table in Table.objects.filter(season=None):
        assert client.get(table.get_absolute_url()).status_code == 200
        is_to_move = table.status == Status.RUNNING and not table.title.startswith(("Market: waiting", "Between turns"))
        assert is_to_move == table.seats.exclude(prompt="").filter(user__username="demo").exists()
    events = {
        table.title: table.read_state().past_events[-1].key for table in Table.objects.filter(title__startswith="Event")
    }
    assert events == {f"Event: {key.replace('_', ' ')}": key for key in EVENTS}
    assert Table.objects.filter(title__regex="^(Market: [^d]|Offers: |Between turns)").count() >= 7
    call_command("verify_games", stdout=StringIO())


def test_the_demo_keeps_out_of_a_site_in_use():
    open_table()
    with pytest.raises(CommandError, match="in use"):
        call_command("demo")
