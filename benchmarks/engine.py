"""The engine's speed with no site around it, each figure beside a baseline that is measured in the same run."""

import argparse
import json
import subprocess
import sys
import time
from collections.abc import Callable
from importlib.util import find_spec
from pathlib import Path
from random import Random
from statistics import median
from typing import Any

from benchmarks.commits import tree_of
from games.catalog import GAMES
from games.rules.chance import SEED_BYTES
from games.rules.contract import Action
from games.rules.golf import actions as golf
from games.rules.jaliz import actions as jaliz
from games.rules.jaliz.planner import default_plan

ROOT = Path(__file__).resolve().parents[1]
RELEASE = "e4af9f1"
SECONDS = 3
"""Of CPU time, for each kind of random playout."""

_SIMULATE = """
import time
from importlib import import_module
from pathlib import Path
package = "games.bots.simulation" if Path("games/bots/simulation").is_dir() else "games.simulation"
planning, runner = (import_module(f"{package}.{name}") for name in ("planning", "runner"))
plan, began = planning.plan("jaliz", 4, None, 1, {}), time.process_time()
played = [runner.play(plan, number) for number in range(100)]
print(len(played) / (time.process_time() - began))
"""
"""The games of `simulate jaliz --players 4`, timed by CPU. Older releases have the package in another place."""


def games_a_second(against: str = RELEASE, runs: int = 3) -> dict[str, float]:
    """This tree's and another commit's, taken turn about."""
    with tree_of(against) as old:
        command = [sys.executable, "-c", _SIMULATE]
        pairs = [[float(subprocess.check_output(command, cwd=tree)) for tree in (ROOT, old)] for _ in range(runs)]
    now, then = (median(each) for each in zip(*pairs, strict=True))
    return {"now": round(now, 1), against: round(then, 1), "ratio": round(now / then, 2)}


def _any_golf_action(choices: Any, rng: Random) -> Action:
    prompt = choices.prompt
    if choices.draw:
        return rng.choice((golf.Draw(prompt), golf.Take(prompt)))
    if choices.turn_up:
        return golf.TurnUp(prompt, rng.choice(choices.face_down))
    return rng.choice([golf.Place(prompt, cell) for cell in choices.cells] + [golf.Discard(prompt)] * choices.discard)


def _any_jaliz_action(choices: Any, rng: Random) -> Action:
    """A random one of the kinds of move that are open, with random cards, which go to their usual fields."""

    def plan(cards: Any) -> Any:
        return default_plan(choices.fields, cards)

    def some(cards: Any, least: int, most: int) -> tuple[str, ...]:
        return tuple(rng.sample(cards, rng.randint(least, min(most, len(cards)))))

    plant, sell, bid = choices.plant, choices.sell, choices.bid
    if rng.random() < 0.1:
        chores: list[Action] = [
            jaliz.Harvest(each.field, each.contents) for each in choices.harvests if not each.why_not
        ]
        chores += [jaliz.Buy(each.item, *each.fields[:1]) for each in choices.purchases if not each.why_not]
        if chores:
            return rng.choice(chores)
    if plant:
        return jaliz.Plant(plant.prompt, plan(some(choices.hand, plant.least, plant.most)))
    if bid and bid.offers_left and not bid.offers and rng.random() < 0.5:
        cards = some(bid.cards, 1, 2)
        return jaliz.MakeOffer(bid.market, cards, plan(cards), some(choices.hand, 0, 2))
    if bid:
        return jaliz.Pass(choices.prompt.id)
    if sell.may_call and rng.random() < 0.5:
        return jaliz.CallForOffers(sell.market)
    if offer := rng.choice((None, *sell.offers)):
        return jaliz.AcceptOffer(offer.id, plan(offer.payment))
    return jaliz.Keep(sell.market, plan(some(sell.cards, 1, 2)))


def _ours(key: str, seats: int, choose: Callable[[Any, Random], Action]) -> Callable[[Random], int]:
    rules = GAMES[key].rules

    def play(rng: Random) -> int:
        state, actions = rules.start(rules.newest(rules.options_type()), seats, rng.randbytes(SEED_BYTES)).state, 0
        while prompts := rules.waiting_for(state):
            seat = prompts[0].actor
            state = rules.apply(state, seat, choose(rules.choices(rules.view(state, seat)), rng)).state
            actions += 1
        return actions

    return play


def _rlcard(name: str) -> Callable[[Random], int]:
    import rlcard

    env = rlcard.make(name, config={"seed": 1})

    def play(rng: Random) -> int:
        (state, _player), actions = env.reset(), 0
        while not env.is_over():
            state, _player = env.step(rng.choice(list(state["legal_actions"])))
            actions += 1
        return actions

    return play


def _open_spiel(name: str) -> Callable[[Random], int]:
    import pyspiel

    game = pyspiel.load_game(name)

    def play(rng: Random) -> int:
        state, actions = game.new_initial_state(), 0
        while not state.is_terminal():
            actions += not state.is_chance_node()
            state.apply_action(rng.choice(state.legal_actions()))
        return actions

    return play


def random_actions_a_second() -> dict[str, int]:
    """Whole games of random legal moves, counting the players' actions. OpenSpiel is measured if it is installed."""
    players = {
        "jaliz": _ours("jaliz", 4, _any_jaliz_action),
        "golf": _ours("golf", 2, _any_golf_action),
        "rlcard gin-rummy": _rlcard("gin-rummy"),
        "rlcard uno": _rlcard("uno"),
    }
    if find_spec("pyspiel"):
        players["OpenSpiel gin_rummy"] = _open_spiel("gin_rummy")
    found = {}
    for name, play in players.items():
        rng, actions, began = Random(1), 0, time.process_time()
        while (spent := time.process_time() - began) < SECONDS:
            actions += play(rng)
        found[name] = round(actions / spent)
    return found


def measure(against: str = RELEASE) -> dict[str, Any]:
    figures: dict[str, Any] = {"random_actions_a_second": random_actions_a_second()}
    try:
        figures["jaliz_games_a_second"] = games_a_second(against)
    except (subprocess.CalledProcessError, FileNotFoundError):
        figures["jaliz_games_a_second"] = f"not measured: git could not give {against}, or it did not run"
    return figures


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "--against", default=RELEASE, metavar="COMMIT", help=f"the baseline for bots' games ({RELEASE})"
    )
    print(json.dumps(measure(parser.parse_args().against), indent=2))
