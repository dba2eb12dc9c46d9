import hashlib
import re

import pytest
from django.test import Client

from games.bots.contract import Level
from games.models import Move, Table
from games.rules.golf.actions import Draw
from games.tables import starting, votes
from games.tables.history import replay
from games.tables.locking import lock_table
from games.tables.records import reading, verifying
from games.tables.seats import resigning
from tests import make
from tests.tables.test_table import signed_in

pytestmark = pytest.mark.django_db

SHORT = {"rounds": 2, "board": 4}


def later(answer):
    return next(jump.to for jump in answer.context["jumps"] if jump.id == "later")


def look(client, table, **query):
    return client.get(f"{table.get_absolute_url()}replay/", query, headers={"X-Known": "0.0.0"})


def drawn(**terms):
    """A running game in which seat 0 holds a card that only it has seen."""
    table = make.running(**terms)
    return make.act(table, make.users(table)[0], Draw(make.prompts(table)[0].id))


def test_next_leads_through_every_move_and_the_rounds_start_where_they_should():
    table = make.play_out(make.running(options=SHORT))
    client, seen, number = signed_in(make.users(table)[0]), [], 1
    while number:
        seen.append(number)
        number = later(look(client, table, move=number))
    assert seen == list(range(1, table.last_move + 1))
    second = next(entry.number for entry, state in replay.states(table) if state.round == 2)
    rounds = [
        (stop.earlier_round, stop.later_round) for stop in (replay.position_at(table, n) for n in (1, second, 999))
    ]
    assert rounds == [(None, second), (1, table.last_move), (second, None)]


def test_a_finished_game_shows_each_seat_what_it_saw_and_all_cards_on_request():
    table = make.play_out(drawn(options=SHORT, public=True))
    said = {view: look(Client(), table, move=2, view=view).text for view in ("0", "1", "spectator", "all")}
    assert "draws a" in said["0"]
    assert "draws from the deck" in said["1"]
    assert "draws from the deck" in said["spectator"]
    assert "draws a" in said["all"]


def test_a_reader_is_called_you_only_in_their_own_seat():
    table = make.play_out(drawn(options=SHORT))
    first, second = map(signed_in, make.users(table))
    assert "You draw a" in look(first, table, move=2, view="0").text
    borrowed = look(second, table, move=2, view="0").text
    assert "draws a" in borrowed
    assert not re.search(r"\bYour?\b", borrowed)


def test_the_last_move_of_a_round_is_shown_on_the_boards_that_it_ended():
    table = make.play_out(drawn(options=SHORT))
    last = next(entry.number for entry, state in replay.states(table) if state.round == 2)
    client = signed_in(make.users(table)[0])
    is_open = [
        bool(re.search(r'class="golf-ending"\s+open', look(client, table, move=n).text)) for n in (last, last + 1)
    ]
    assert is_open == [True, False]


@pytest.mark.parametrize("game", ["golf", "jaliz"])
def test_no_parameter_shows_more_of_a_running_game(game):
    table = make.play_until(make.running(game, 4, public=True), lambda table: table.last_move > 12)
    _first, player, leaver, _last = make.users(table)
    resigning.resign(table.pk, leaver)
    for client, own in ((signed_in(player), "1"), (signed_in(leaver), "spectator"), (Client(), "spectator")):
        for move in (1, 2, 9):
            answers = [look(client, table, move=move, view=view) for view in (own, "all", "0", "2", "-1", "x")]
            assert {answer.context["viewpoint"].key for answer in answers} == {own}
            assert len({answer.text for answer in answers}) == 1


def test_a_running_game_s_past_is_told_as_it_was_to_each():
    table = drawn()
    drawer, other = (look(signed_in(user), table, view="all").text for user in make.users(table))
    assert "You draw a" in drawer
    assert "draws from the deck" in other


def test_a_private_table_s_replay_and_record_are_for_its_players():
    table = make.play_out(make.running(options=SHORT))
    for page in ("replay/", "record/"):
        address = table.get_absolute_url() + page
        assert signed_in(make.player()).get(address).status_code == 404
        assert Client().get(address).status_code == 302
        assert signed_in(make.users(table)[1]).get(address).status_code == 200


def test_a_record_is_given_only_once_the_game_is_over():
    table = drawn()
    client, address = signed_in(make.users(table)[0]), f"{table.get_absolute_url()}record/"
    assert table.seed not in client.get(address, follow=True).text
    for user in make.users(table):
        votes.vote(table.pk, user, "cancel")
    response = client.get(address)
    assert response["Content-Disposition"].startswith("attachment")
    record = reading.read(response.content)
    verifying.verify(record)
    assert (record.seed, record.ending, record.result) == (table.seed, "cancelled", None)


def test_undone_moves_are_left_out_of_the_replay_the_links_and_the_record():
    table = drawn(options=SHORT)
    with lock_table(table.pk) as locked:
        locked.set_state(replay.state_at(table, 1))
        Move.objects.filter(table=table, number=2).update(undone=True)
    make.play_out(table)
    client = signed_in(make.users(table)[0])
    answer = look(client, table, move=2)
    assert (answer.context["move"], later(answer)) == (1, 3)
    assert "it was undone" in answer.text
    links = re.findall(r"replay/\?move=(\d+)", client.get(f"{table.get_absolute_url()}log/").text)
    assert sorted(map(int, links)) == [1, *range(3, table.last_move + 1)]
    verifying.verify(reading.read(client.get(f"{table.get_absolute_url()}record/").content))


@pytest.mark.parametrize(("typed", "shown"), [(" ۲ ", 2), ("0", 1), ("999", 2), ("-1", 2), ("9" * 99, 2), ("x", 2)])
def test_any_typed_number_leads_to_a_move(typed, shown):
    table = drawn(public=True)
    assert look(Client(), table, move=typed).context["move"] == shown


def test_a_game_that_no_longer_replays_says_so_and_keeps_its_result():
    table = make.running(options=SHORT, public=True)
    Table.objects.filter(pk=make.play_out(table).pk).update(race="")
    table.moves.filter(number=2).update(actor=1)
    assert "cannot be replayed" in look(Client(), table).text
    page = Client().get(table.get_absolute_url()).text
    assert 'id="verdict"' in page
    assert 'class="score-chart"' not in page


@pytest.mark.slow
@pytest.mark.one_database
@pytest.mark.parametrize(("game", "options"), [("golf", SHORT), ("jaliz", {"advanced": True})])
def test_every_move_of_a_game_can_be_drawn_and_offers_nothing_to_send(game, options):
    table = make.play_out(make.running(game, 1, bots=2, options=options, public=True))
    views = ("all", "0", "1", "2", "spectator")
    for number in replay.live_moves(table).values_list("number", flat=True):
        answer = look(Client(), table, move=number, view=views[number % len(views)])
        assert answer.status_code == 200
        assert not re.search(r"hx-post|<button(?![^>]*type=.button)", answer.context["board"])


def test_the_waiting_room_shows_the_hash_of_the_seed_that_the_record_gives():
    host = make.player()
    table, client = make.open_table("golf", host, 3, options=SHORT, bots=[Level.EASY]), signed_in(host)
    room = client.get(table.get_absolute_url()).text
    starting.start(table.pk, host)
    record = client.get(f"{make.play_out(table).get_absolute_url()}record/").json()
    assert hashlib.sha256(bytes.fromhex(record["seed"])).hexdigest() in room
    assert record["seed"] not in room
