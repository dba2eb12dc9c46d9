"""What a screen says is what happens: people press buttons at random, and no field burns that was not struck out."""

import re
from collections import Counter
from random import Random

import pytest

from games.rules.jaliz import happenings as h
from tests.boards.jaliz.scenes import Player
from tests.rules.jaliz.build import playing

CROPS = ("turnip", "carrot", "bean", "pumpkin")
WEIGHTS = {"send|offer$|accept|wait|pass": 8, r"sell|haggle|want-(turnip|carrot|bean|pumpkin)|to\d|hand-|market": 3}
WEIGHTS |= {r"offer\d|plant-here": 3, r"deal|field\d|withdraw|drawer-close|back|decide": 0.6}


def any_market(rng):
    grown = {seat: [f"{rng.randint(1, 2)} {crop}" for crop in rng.sample(CROPS, 2)] for seat in range(3)}
    hands = {seat: " ".join(rng.sample(CROPS, 3)) for seat in range(3)}
    return playing(3, market=" ".join(rng.choices(CROPS, k=2)), fields=grown, hands=hands)


def weight(button):
    if "aria-disabled" in button.attributes:
        return 0
    return next((each for pattern, each in WEIGHTS.items() if re.match(pattern, button.attributes["id"])), 0)


def play_market(rng):
    """Gives how many harvests were checked, by whether their owner pressed the button that caused them."""
    game, checked = any_market(rng), Counter()
    players = [Player(game, seat) for seat in range(3)]
    struck, on_buttons = {}, {seat: set() for seat in range(3)}
    for _visit in range(14):
        player = players[rng.choice(list(game.prompts)) if rng.random() < 0.6 else rng.randrange(3)]
        for _tap in range(8):
            page, heard, before = player.page, len(game.log), game.state
            (button,) = rng.choices(page.buttons, list(map(weight, page.buttons)))
            player.push(button)
            if button.attributes["name"] != "move":
                continue
            if button.attributes["id"] in ("send", "offer", "accept", "wait", "deal"):
                struck[player.seat] = page.struck, before.farms[player.seat].fields
                on_buttons[player.seat] |= set(button.losses)
                fields = before.farms[player.seat].fields
                assert set(button.losses) <= {*(fields[each].crop for each in page.struck), *page.struck_ghosts}
            for each in game.log[heard:]:
                if isinstance(each, h.Harvested):
                    assert each.crop in on_buttons[each.seat], f"no button showed {each}"
                    marked, fields_then = struck[each.seat]
                    assert each.field in marked or fields_then[each.field].crop != each.crop, f"{each} was drawn whole"
                    checked[each.seat == player.seat] += 1
            break
        if game.market is None:
            break
    return checked


@pytest.mark.parametrize("seed", range(3))
def test_only_what_its_owner_saw_struck_out_is_harvested(seed):
    rng, checked = Random(seed), Counter()
    for market in range(60):
        checked += play_market(rng)
        if market >= 24 and checked[True] > 3 and checked[False] > 3:
            break
    assert checked[True] > 3 and checked[False] > 3
