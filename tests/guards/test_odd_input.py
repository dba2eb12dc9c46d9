"""Every form and address, filled with what nobody should type: no server error, and no change after a refusal."""

import json
from random import Random

import pytest
from django.db import connection

from games.boards.jaliz.forms import write_action
from tests import make
from tests.guards import routes
from tests.guards.routes import ROUTES
from tests.guards.world import stored

pytestmark = pytest.mark.slow

ODD = [
    *("", " ", "\x00", "a\r\nb", "\u202e", "\ud7ff\U0001f349", "<b>{{ 7 }}%(x)s{0}", "' OR 1=1 --", "../..", "//x"),
    *("-1", "0", "1", "2", "۱۲", "٣", "²", "1.5", "1e9", "NaN", str(2**31), str(2**63), "9" * 5000, "é" * 3000),
    *("on", "null", "[]", "{}", "0.", "0:", "1:x", "want:melon,-1,9999999999", "clear:9,9,pea", ["1", "2"]),
]
ODD_IN_A_MOVE = [None, True, -1, 0, 1, 7, 999_999_999, 1.5, "", "pea", "rice", [], [0], ["pea"] * 40, {}, [{}]]
QUERIES = ("before", "page", "p", "move", "view", "shown", "d", "tap", "link", "after", "table", "size", "next", "with")
TRIES = 12
"""On each database, which draws values of its own."""
FORMS = [name for name, route in ROUTES.items() if route.write or route.form]


def someone(roles):
    return next((role for role in ("seated", "moderator", "superuser") if role in roles), "visitor")


def assert_harmless(world, undone, role, path, form, headers=None):
    with undone():
        browser = world.become(role)
        before = stored()
        response = browser.post(path, form, headers=headers)
        assert response.status_code < 500, form
        has_errors = any(getattr(each.get("form"), "errors", None) for each in _contexts(response))
        if response.status_code >= 400 or has_errors:
            assert stored() == before, form
        return response.status_code


def _contexts(response):
    return [] if response.context is None else [response.context]


@pytest.mark.parametrize("name", FORMS)
def test_a_form_with_odd_values(world, undone, name):
    path, sound = routes.set_up(name, world)
    rng, fields = Random(name + connection.vendor), sorted(sound) or ["link"]
    for _ in range(TRIES if sound else 2):
        form = sound | {field: rng.choice(ODD) for field in rng.sample(fields, min(len(fields), rng.choice((1, 1, 2))))}
        if rng.random() < 0.15:
            del form[rng.choice(fields)]
        headers = (
            {"HX-Request": "true", "X-Known": rng.choice(["0.1.0", "x", "9.99999.9"])} if rng.random() < 0.3 else {}
        )
        assert_harmless(world, undone, someone(ROUTES[name].write), path, form, headers)


@pytest.mark.parametrize("name", [name for name, route in ROUTES.items() if route.read and not route.write])
def test_a_page_with_an_odd_query(world, name):
    path, _form = routes.set_up(name, world)
    rng, browser = Random(name + connection.vendor), world.become(someone(ROUTES[name].read))
    before = stored()
    for _ in range(TRIES // 2):
        query = {key: value for key in rng.sample(QUERIES, 6) if len(value := rng.choice(ODD)) < 99 and value != "\x00"}
        assert browser.get(path, query).status_code < 500, query
    assert stored() == before


def spoilt(value, rng):
    if isinstance(value, dict | list) and value and rng.random() < 0.85:
        key = rng.choice(list(value) if isinstance(value, dict) else range(len(value)))
        value = value.copy()
        value[key] = spoilt(value[key], rng)
        return value
    return rng.choice(ODD_IN_A_MOVE)


def test_the_moves_of_a_whole_game_of_jaliz_each_with_a_part_spoilt(world, undone):
    table = make.running("jaliz", [world.seated, world.rival, world.stranger], options={"advanced": True})
    rng, statuses = Random(1), set()
    while not make.fresh(table).is_over:
        for seat in make.waiting(table)[:1]:
            world.seated = seat.user
            move = spoilt(json.loads(write_action(make.sensible_action(table, seat))), rng)
            form = {"stamp": "0.a", "move": json.dumps(move, separators=(",", ":"))}
            statuses.add(assert_harmless(world, undone, "seated", f"{table.get_absolute_url()}move/", form))
        make.step(table)
    assert statuses == {303, 409}


@pytest.mark.parametrize("button", ["draw", "take", "discard", "place", "turn_up"])
def test_a_move_in_golf_with_odd_values(world, undone, button):
    world.playing(game="golf")
    path, sound = f"{world.table.get_absolute_url()}move/", {"stamp": "0.a", "prompt": world.seat.prompt}
    for begun in ({}, {"draw": ""}):
        world.become("seated").post(path, sound | begun)
        for value in ODD:
            assert_harmless(world, undone, "seated", path, sound | {"stamp": "0.b", button: value})
