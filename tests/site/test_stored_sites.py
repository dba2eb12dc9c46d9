"""Every release must carry on the games of every earlier one. `stored_site` makes the files."""

from io import StringIO

import pytest
from django.core.management import call_command

from games.models import Ending, Status, Table
from tests import make
from tests.site import phases
from tests.site.stored_site import FOLDER

STORED = sorted(FOLDER.glob("*.jsonl.gz"))
pytestmark = [pytest.mark.slow, pytest.mark.django_db(transaction=True)]


def restore(file):
    call_command("restore", file, "--replace", stdout=StringIO())
    return list(Table.objects.filter(status=Status.RUNNING))


@pytest.mark.parametrize("file", STORED, ids=lambda file: file.name)
def test_a_stored_site_is_migrated_and_each_of_its_games_shows_and_plays_to_its_end(file, client):
    running = restore(file)
    assert {table.game for table in running} == {"jaliz", "golf"}
    call_command("verify_games", stdout=StringIO())
    for table in running:
        client.force_login(next(filter(None, make.users(table))))
        assert client.get(table.get_absolute_url()).status_code == 200
        assert make.play_out(table).ending == Ending.PLAYED
    call_command("verify_games", stdout=StringIO())


def test_the_latest_stored_site_has_a_game_in_every_phase():
    assert set(map(phases.phase_of, restore(STORED[-1]))) == phases.PHASES
