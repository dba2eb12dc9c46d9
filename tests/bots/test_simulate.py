import io
import json
from collections import Counter

import pytest
from django.core.management import CommandError, call_command

from games.bots.contract import Level
from games.bots.simulation import runner
from games.bots.simulation.report import wilson_interval, win_share
from games.bots.simulation.runner import Plan, Played
from games.rules.contract import Result, Score
from games.rules.golf import Options

EASY, NORMAL, STRONG = Level


class Terminal(io.StringIO):
    def isatty(self):
        return True


def simulate(line, stderr=None):
    out = io.StringIO()
    call_command("simulate", *line.split(" "), stdout=out, stderr=stderr or io.StringIO())
    return out.getvalue()


def figures(line):
    found = json.loads(simulate(line + " --json"))
    assert found.pop("actions_per_second") > 0
    return found


@pytest.mark.parametrize("table", ["--players 4 --board 9", "--players 6 --board 16", "--players 2 --rounds 0"])
def test_every_game_of_golf_finishes(table):
    found = figures(f"golf {table} --games 3")
    assert found["games"] == found["finished"] == 3
    assert sum(found["closers"].values()) == round(found["mean_rounds"] * 3)


def test_the_same_seed_gives_the_same_games_and_another_seed_others():
    line = "golf --bots easy,normal --games 6 --seed "
    assert figures(line + "1") == figures(line + "1")
    assert figures(line + "1")["mean_score"] != figures(line + "2")["mean_score"]


def test_more_processes_give_the_same_figures():
    assert figures("golf --bots easy,normal --games 6 --jobs 2") == figures("golf --bots easy,normal --games 6")


def test_input_as_people_type_it_works_like_clean_input():
    typed = figures("GOLF --players ۲ --games ٣ --board \u200f۹ --bots Easy،normal")
    assert typed == figures("golf --games 3 --board 9 --bots easy,normal")


def test_each_bot_sits_in_each_seat_in_turn():
    plan = Plan("golf", Options(), (STRONG, NORMAL, EASY), 1)
    assert [plan.seating(number).index(STRONG) for number in range(4)] == [0, 1, 2, 0]


def test_a_shared_win_is_split_and_a_level_s_share_is_for_one_bot():
    def game(*ranks):
        result = Result(tuple(Score(seat, 0, rank, ()) for seat, rank in enumerate(ranks)))
        return Played((STRONG, NORMAL, NORMAL), True, 1, 1, result, Counter())

    played = [game(1, 2, 3), game(1, 1, 3)]
    assert (win_share(STRONG, played)["share"], win_share(NORMAL, played)["share"]) == (0.75, 0.125)


def test_the_interval_is_wilson_s():
    assert wilson_interval(50, 100) == pytest.approx((0.4038, 0.5962), abs=1e-4)
    assert wilson_interval(0, 10) == pytest.approx((0, 0.2775), abs=1e-4)


def test_progress_is_shown_on_a_terminal_alone():
    terminal, pipe = Terminal(), io.StringIO()
    simulate("golf --games 2", terminal)
    simulate("golf --games 2", pipe)
    assert "2 of 2 games" in terminal.getvalue()
    assert pipe.getvalue() == ""


def test_without_json_the_figures_are_a_table():
    assert "95% interval" in simulate("golf --games 2")


def test_a_game_that_does_not_finish_fails_the_command(monkeypatch):
    monkeypatch.setattr(runner, "MOST_ACTIONS", 5)
    with pytest.raises(CommandError, match="2 of 2 games did not finish"):
        simulate("golf --games 2")


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("chess", "no game called 'chess'"),
        ("golf --players 7", "2 to 6 players, not 7"),
        ("golf --players 99999999999999", "2 to 6 players"),
        ("golf --players many", "--players takes a whole number"),
        ("golf --games 0", "--games must be at least 1"),
        ("golf --games " + "9" * 5000, "--games takes a whole number"),
        ("golf --board 5", "4, 6, 8, 9, 12"),
        ("golf --rounds 0 --limit 0", "--rounds 0 --limit 0"),
        ("golf --bots strong,clever", "no bot called 'clever'"),
        ("golf --bots strong,easy --players 3", "names 2 bots, but --players is 3"),
    ],
    ids=lambda text: text[:30],
)
def test_a_refusal_is_one_line_that_names_the_cause(line, cause):
    with pytest.raises(CommandError) as refusal:
        simulate(line)
    assert cause in str(refusal.value)
    assert "\n" not in str(refusal.value)
    assert len(str(refusal.value)) < 200


@pytest.mark.parametrize("players", range(3, 8))
def test_every_game_of_jaliz_finishes(players):
    found = figures(f"jaliz --players {players} --games 3")
    assert found["games"] == found["finished"] == 3
    assert found["trades_per_game"] > 5


def test_the_advanced_game_has_an_event_in_every_round_but_the_first():
    found = figures("jaliz --advanced --players 5 --games 8")
    assert found["finished"] == 8
    assert len(found["events"]) == 12
    assert sum(found["events"].values()) == round((found["mean_rounds"] - 1) * 8)


def test_seven_cannot_play_the_advanced_game():
    with pytest.raises(CommandError, match="jaliz --advanced is for 3 to 6 players, not 7"):
        simulate("jaliz --advanced --players 7")


@pytest.mark.slow
def test_the_market_needs_few_waits_and_keeps_its_trades():
    found = figures("jaliz --players 4 --games 12 --seed 7 --correspondence")
    assert found["waits_per_turn"] <= 1.3 < 4 < found["ask_everyone"]["waits_per_turn"]
    yardstick, without_orders = found["ask_everyone"], found["without_orders"]
    assert found["trades_per_game"] > found["paid_trades_per_game"] >= 0.95 * yardstick["paid_trades_per_game"]
    assert without_orders.keys() == yardstick.keys() <= found.keys()
    assert without_orders["paid_trades_per_game"] >= 0.7 * yardstick["paid_trades_per_game"]
    assert found["days_per_game"] < without_orders["days_per_game"] <= 25 < yardstick["days_per_game"]
