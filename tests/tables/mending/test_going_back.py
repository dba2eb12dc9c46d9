import pytest
from django.test import Client

from games.models import Control
from games.rules.golf.actions import Discard, Draw
from games.rules.jaliz import going_back, happenings
from games.tables.history import replay
from games.tables.mending import turns
from tests import make
from tests.moderators import browser_of, text_of
from tests.tables.mending.steps import answer_at_home, ask, family, link_for_a_friend

pytestmark = pytest.mark.django_db


def ask_to_go_back(table, user, turn):
    return ask(table, user, "go_back", turn=f"{turn.move}.{sum(turn.cards_seen)}")


def draw(table):
    [seat] = make.waiting(table)
    make.act(table, seat.user, Draw(seat.prompt))
    return seat


def finish_turn(table, seat):
    make.act(table, seat.user, Discard(seat.prompt, make.fresh(table).last_move % 4))


@pytest.mark.parametrize("game", ["golf", "jaliz"])
def test_a_game_goes_back_at_most_a_round_once_everybody_agrees_even_who_is_away(game):
    table = family(game=game)
    for _move in range(14 if game == "golf" else 30):
        make.step(table)
    found = turns.last_round(make.fresh(table))
    assert sorted(turn.seat for turn in found) == [0, 1, 2]
    first, second, away = make.users(table)
    ask(table, first, "go_back", turn="1.0")
    assert not table.requests.exists()

    ask_to_go_back(table, first, found[-1])
    table.seats.filter(user=away).update(control=Control.AWAY)
    assert "The same cards will come again" in browser_of(second).get("/").text
    answer_at_home(second)
    assert make.fresh(table).epoch == 0
    answer_at_home(away)
    assert make.fresh(table).epoch == 1 and replay.matches_snapshot(table)
    assert found[-1].seat in make.prompts(table)


def test_the_request_counts_each_players_cards_and_another_card_voids_the_votes():
    table = family()
    drawer = draw(table)
    [turn] = turns.last_round(table)
    assert turn.cards_seen == tuple(int(number == drawer.number) for number in range(3))
    second, third = (user for user in make.users(table) if user != drawer.user)
    ask_to_go_back(table, second, turn)
    assert f"Seen since then: {drawer.name} 1 card." in text_of(browser_of(third).get("/"))
    answer_at_home(third)

    finish_turn(table, drawer)
    assert turns.last_round(table)[0].cards_seen == (2, 2, 2)
    for voter in (drawer.user, second, third):
        assert make.fresh(table).epoch == 0
        answer_at_home(voter)
    assert make.fresh(table).epoch == 1


def test_no_game_goes_back_past_a_hand_over():
    table = family()
    finish_turn(table, seat := draw(table))
    ask(table, seat.user, "hand_on")
    Client().post(link_for_a_friend(table, seat.user), {"name": "Dara"})
    assert turns.last_round(make.fresh(table)) == []
    following = draw(table)
    assert [turn.seat for turn in turns.last_round(table)] == [following.number]


def test_in_jaliz_each_sees_the_market_their_own_draws_and_what_others_plant():
    told = [
        happenings.Planted(0, 0, "pea", 2, 2, happenings.Source.HAND),
        happenings.MarketOpened(0, ("melon", "pea")),
        happenings.Drew(0, 3, happenings.Draw.REFILL),
    ]
    assert [going_back.cards_seen(told, viewer) for viewer in (0, 1)] == [5, 4]
