"""No answer tells anybody a card that they may not see: it is the same however the hidden cards lie."""

import re
import secrets
from functools import partial
from random import Random

import pytest
from django.db import models
from django.template import Context, Template
from django.test import Client
from django.utils import timezone

from accounts.models import User
from games.catalog import GAMES
from games.models import Move, Seat, Table
from games.models.secrets import SecretInTemplate
from games.rules.codec import to_json
from games.tables.history import replay
from tests import make, moderators
from tests.api.programs import Program
from tests.guards import routes
from tests.guards.routes import ROUTES

pytestmark = pytest.mark.one_database

ADMIN_SECTIONS = ("admin:games", "admin:index", "admin:moderation_report", "admin:accounts_user_deals")
READERS = ["visitor", "spectator", "seated", "rival", "left"]
READERS += [pytest.param(role, marks=pytest.mark.slow) for role in ("moderator", "superuser")]
REFUSED = {"golf": {"kind": "draw", "prompt": "old"}, "jaliz": {"kind": "accept_offer", "offer": 99}}
_CHANGES_ANYWAY = re.compile(rb'(csrfmiddlewaretoken" value=")\w+')


def addresses(world):
    """Every page that can be opened while the game runs."""
    table = world.table.get_absolute_url()
    at_table = [name for name, route in ROUTES.items() if route.read and route.scene in ("playing", "in_trouble")]
    shown = [name for name in at_table if not name.startswith("admin:") or name.startswith(ADMIN_SECTIONS)]
    return [
        *(routes.path(name, world) for name in shown),
        *("/", "/tables/watch/", "/notices/", f"/players/{world.rival.pk}/", f"{table}record/"),
        routes.path("admin:games_table_roll_back", world) + "?move=1",
    ]


def answers(browser, world, paths):
    def whole(response):
        headers = {name: value for name, value in response.items() if name != "Content-Length"}
        return response.status_code, headers, _CHANGES_ANYWAY.sub(b"", response.getvalue())

    table = world.table.get_absolute_url()
    found = {path: browser.get(path) for path in paths}
    found["update"] = browser.get(table, headers={"X-Known": "0.0.0", "HX-Request": "true"})
    found["refusal"] = browser.post(f"{table}move/", {"stamp": "0.a"})
    found["download"] = browser.post("/accounts/download/")
    for path in ("", "/log", "/record"):
        found[f"api{path}"] = browser.api.get(f"/tables/{world.table.code}{path}")
    found["api list"] = browser.api.get("/me/games")
    found["api refusal"] = browser.api.post(
        f"/tables/{world.table.code}/moves", epoch=0, action=REFUSED[world.table.game]
    )
    return {path: whole(response) for path, response in found.items()}


def redeal(table, viewer):
    """Deal afresh all that the viewer may not know, in the stored state and in the others' private orders."""
    rules, state = table.played.rules, table.read_state()
    afresh = rules.sample(rules.view(state, viewer), Random(1))
    assert afresh != state
    Table.objects.filter(pk=table.pk).update(state=to_json(afresh))
    if orders := table.played.policies.standing_orders:
        table.seats.exclude(number=viewer).update(orders=to_json(orders.stopped()))


@pytest.fixture
def scene(world, monkeypatch):
    def set_up(game, reader):
        world.time_machine.move_to(timezone.now(), tick=False)
        monkeypatch.setattr(world, "playing", partial(world.playing, game=game))
        world.in_trouble()
        Table.objects.update(public=True)
        monkeypatch.setattr(secrets, "token_hex", lambda size: "0" * 2 * size)
        if reader == "left":
            moderators.browser_of(world.rival).post(f"{world.table.get_absolute_url()}resign/")
        user = world.rival if reader == "left" else getattr(world, reader)
        seat = Seat.objects.filter(user=user, control="person").first() if user else None
        paths = [path for path in addresses(world) if not path.startswith("/admin/") or (user and user.is_staff)]
        browser = moderators.browser_of(user) if user else Client()
        browser.api = Program(user)
        return browser, seat and seat.number, paths

    return set_up


@pytest.mark.parametrize("reader", READERS)
@pytest.mark.parametrize("game", GAMES)
def test_whole_answers_are_the_same_however_the_hidden_cards_lie(world, undone, scene, game, reader):
    browser, viewer, paths = scene(game, reader)
    answers(browser, world, paths)  # The first visit marks news as read.
    with undone():
        before = answers(browser, world, paths)
    assert before[world.table.get_absolute_url()][0] == before["update"][0] == before["api"][0] == 200
    redeal(make.fresh(world.table), viewer)
    after = answers(browser, world, paths)
    assert [path for path in before if after[path] != before[path]] == []
    assert not any(world.table.seed.encode() in body for _status, _headers, body in before.values())


@pytest.mark.parametrize("reader", ["spectator", "seated"])
@pytest.mark.parametrize("game", GAMES)
@pytest.mark.slow
def test_the_replay_of_a_running_game_is_the_same_however_the_hidden_cards_lay(world, scene, monkeypatch, game, reader):
    """A replay is rebuilt from the seed, not read from the stored state, so here each rebuilt state is redealt."""
    browser, viewer, _paths = scene(game, reader)
    rules, states = world.table.played.rules, replay.states
    paths = [
        f"{world.table.get_absolute_url()}replay/?move={move}&view={view}"
        for move in (1, 2, 99)
        for view in ("", "all", 0, 1)
    ]
    answers(browser, world, paths)
    before = answers(browser, world, paths)

    def redealt(*args, **kwargs):
        for entry, state in states(*args, **kwargs):
            yield entry, rules.sample(rules.view(state, viewer), Random(entry.number))

    monkeypatch.setattr(replay, "states", redealt)
    assert answers(browser, world, paths) == before


def models_in(value, depth=0):
    if isinstance(value, models.Model):
        yield value
    elif depth < 5 and not isinstance(value, str | bytes | type):
        parts = getattr(value, "__dataclass_fields__", None)
        inside = vars(value).values() if parts else value.values() if isinstance(value, dict) else value
        if parts or isinstance(value, dict | list | tuple):
            for each in inside:
                yield from models_in(each, depth + 1)


@pytest.mark.parametrize("name", [name for name, route in ROUTES.items() if route.read and "admin:" not in name])
@pytest.mark.slow
def test_no_players_page_is_handed_a_table_a_seat_or_a_move(world, name):
    path, _form = routes.set_up(name, world)
    if not world.table:
        world.playing()
    contexts = world.become("seated").get(path).context or []
    handed = [layer for context in (contexts if isinstance(contexts, list) else [contexts]) for layer in context.dicts]
    assert [row for row in models_in(handed) if isinstance(row, Table | Seat | Move)] == []


@pytest.mark.parametrize(
    "path", ["table.read_state.hands", "table.state", "table.seed", "orders", "table.moves.first.happenings"]
)
def test_a_template_that_goes_from_its_user_to_a_secret_fails(db, path):
    user = User.objects.get(pk=make.users(make.running("jaliz", 3))[0].pk)
    assert Template("{{ user.seats.first.table.game }}").render(Context({"user": user})) == "jaliz"
    with pytest.raises(SecretInTemplate):
        Template("{{ user.seats.first." + path + " }}").render(Context({"user": user}))
