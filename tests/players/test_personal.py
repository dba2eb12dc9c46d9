import json

import pytest
from django.core.serializers.json import DjangoJSONEncoder
from django.utils import translation

from accounts import personal
from accounts.models import User
from games.boards import boards
from games.bots.contract import Level
from games.models import Control, Table
from games.players import personal as games_personal
from games.tables import chat
from games.tables.history import log
from tests import make

pytestmark = pytest.mark.django_db


@pytest.mark.parametrize("game", boards())
def test_a_download_has_my_games_as_i_was_told_them_and_nothing_secret(game):
    table = make.play_until(make.running(game, 3), lambda table: table.last_move > 12)
    me, other, _third = make.users(table)
    chat.say(table.pk, me, "Mine")
    chat.say(table.pk, other, "Theirs")
    download = personal.export(me)
    told = log.lines(table, log.reader_at(make.seats(table), 0), log.entries(table))
    assert [line["said"] for line in download["games"][0]["log"]] == [line.sentences for line in told] != []
    assert [message["text"] for message in download["chat_messages"]] == ["Mine"]
    text = json.dumps(download, cls=DjangoJSONEncoder)
    assert not any(secret in text for secret in (table.seed, table.link, other.email))


def test_the_others_finish_the_game_of_a_deleted_player_who_is_no_longer_named():
    table = make.running(people=[leaver := make.player("Mina"), make.player()], options={"rounds": 1})
    chat.say(table.pk, leaver, "Goodbye")
    personal.erase(leaver)
    seat = table.seats.get(user=leaver)
    assert (seat.control, seat.name) == (Control.RESIGNED, f"Former player {leaver.pk}")
    assert make.play_out(table).ending == "played"
    assert not leaver.notices.exists()


def test_an_erased_guest_leaves_no_row_and_no_table_behind():
    kept = make.running()
    make.open_table(host=(guest := make.player(is_guest=True)), size=2, bots=[Level.EASY])
    personal.erase(guest)
    assert list(Table.objects.all()) == [kept]
    assert not User.objects.filter(pk=guest.pk).exists()


def test_the_download_is_made_one_game_at_a_time_and_is_the_whole_export(client, monkeypatch):
    monkeypatch.setattr(games_personal, "BATCH", 2)
    me = make.player(language="fa")
    codes = [make.running(people=[me], bots=1).code for _ in range(5)]
    client.force_login(me)
    parts = [part.decode() for part in client.post("/accounts/download/").streaming_content]
    assert max(part.count('"my_seat"') for part in parts) == 1
    download = json.loads("".join(parts))
    assert [game["table"] for game in download["games"]] == codes
    with translation.override("fa"):
        assert download["games"] == json.loads(json.dumps(personal.export(me)["games"], cls=DjangoJSONEncoder))
