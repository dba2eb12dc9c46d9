"""Every route of the API in every role, as `test_access` walks the pages."""

from typing import NamedTuple

import pytest

from games.api.endpoints import document
from tests.api.programs import Program, sensible_move
from tests.guards.routes import ROLES
from tests.guards.world import SECRET, stored

SEATED = {"seated"}
AT_THE_TABLE = {"seated", "spectator"}
PLAYERS = {"stranger", "spectator", "seated", "moderator", "superuser"}


class Endpoint(NamedTuple):
    allowed: set
    scene: str = ""
    body: object = dict


ENDPOINTS = {
    **dict.fromkeys(["get /me", "get /me/games"], Endpoint(PLAYERS, "playing")),
    "get /me/invitations": Endpoint(PLAYERS, "invited_to_it"),
    "get /open-tables": Endpoint({"visitor", *PLAYERS}, "open"),
    **dict.fromkeys(["get /tables/{code}", "get /tables/{code}/log"], Endpoint(AT_THE_TABLE, "playing")),
    "get /tables/{code}/record": Endpoint(AT_THE_TABLE, "finished"),
    "post /tables": Endpoint(PLAYERS, "", lambda world: {"game": "golf", "size": 2}),
    "post /join": Endpoint(PLAYERS, "invited_to_it", lambda world: {"link": world.table.link}),
    "post /tables/{code}/join": Endpoint(AT_THE_TABLE, "invited_to_it"),
    "post /tables/{code}/decline": Endpoint(SEATED, "invited_to_it"),
    "post /tables/{code}/invite": Endpoint(SEATED, "open", lambda world: {"name": "Maryam"}),
    **dict.fromkeys(["post /tables/{code}/leave", "post /tables/{code}/start"], Endpoint(SEATED, "open")),
    "post /tables/{code}/confirm": Endpoint(SEATED, "roll_call"),
    "post /tables/{code}/moves": Endpoint(SEATED, "playing", lambda world: sensible_move(world.table)),
    "post /tables/{code}/orders": Endpoint(
        SEATED, "playing", lambda world: {"epoch": 0, "change": {"pass_calls": True}}
    ),
    "post /tables/{code}/reclaim": Endpoint(SEATED, "away"),
    "post /tables/{code}/resign": Endpoint(SEATED, "playing"),
}


def test_every_endpoint_is_in_the_table():
    described = {f"{method} {path[7:]}" for path, methods in document()["paths"].items() for method in methods}
    assert described == set(ENDPOINTS)


@pytest.mark.slow
@pytest.mark.parametrize("name", ENDPOINTS)
def test_each_role_gets_what_the_table_says(world, undone, name):
    (method, template), (allowed, scene, body) = name.split(), ENDPOINTS[name]
    if scene:
        getattr(world, scene)()
    sent, path = {} if body is dict else body(world), template.format(code=world.table and world.table.code)

    def ask(program, path=path, **key):
        return getattr(program, method)(path, **sent, **key)

    found = set()
    for role in ROLES:
        with undone():
            world.become(role)
            program = Program(getattr(world, role))
            before = stored()
            answer = ask(program, **{"key": "a"} if method == "post" else {})
            assert answer.status_code < 500
            after = stored()
            if after != before or (method == "get" and answer.status_code == 200):
                assert answer.status_code < 300 and (method == "post" or after == before), role
                found.add(role)
            if method == "post":
                assert ask(program, key="a").status_code == answer.status_code and stored() == after, role
            if role not in AT_THE_TABLE and name != "post /join":
                assert SECRET not in answer.text
                guess = ask(program, template.format(code="a" * 16))
                assert "{" not in template or (guess.status_code, guess.text) == (answer.status_code, answer.text)
    assert found == allowed

    with_cookie = Program(None)
    with_cookie.client = world.become("seated")
    reader = Program(world.seated, can_play=False)
    before = stored()
    assert ask(with_cookie).status_code == (200 if "visitor" in allowed else 401)
    assert ask(reader).status_code == (200 if method == "get" else 403)
    assert stored() == before
