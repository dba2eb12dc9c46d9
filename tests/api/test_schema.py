"""The API against its own description: schemathesis's requests, sound and unsound, and every answer of real games."""

import jsonschema_rs
import pytest
import schemathesis
from django.core import signals
from django.core.handlers.wsgi import WSGIHandler
from django.db import close_old_connections, connection, transaction
from django.test.utils import CaptureQueriesContext
from hypothesis import HealthCheck, Phase, given, settings
from hypothesis import strategies as st
from schemathesis.checks import not_a_server_error
from schemathesis.specs.openapi import checks

from games.api.endpoints import document
from games.catalog import GAMES
from games.rules.jaliz import Numbers
from tests import make
from tests.api.programs import Program, sensible_move
from tests.guards.world import stored

CHECKS = [
    not_a_server_error,
    checks.status_code_conformance,
    checks.content_type_conformance,
    checks.response_schema_conformance,
]
OPERATIONS = [(path, method) for path, methods in document()["paths"].items() for method in methods]
EXAMPLES = 5


@pytest.fixture
def site_in_this_transaction(db, settings):
    settings.RATE_LIMITS_ON = False
    for signal in (signals.request_started, signals.request_finished):
        signal.disconnect(close_old_connections)
    yield WSGIHandler()
    for signal in (signals.request_started, signals.request_finished):
        signal.connect(close_old_connections)


@pytest.mark.slow
def test_schemathesis_finds_no_500_no_answer_outside_the_schema_and_no_change_after_a_refusal(site_in_this_transaction):
    me = make.player()
    running = [make.running(game, [me], bots=2) for game in GAMES]
    for table in running:
        make.play_until(table, make.waiting)
    over = make.play_out(make.running("golf", [me], bots=1, options={"board": 4, "rounds": 1}))
    codes = [table.code for table in (*running, over, make.open_table(host=me), make.open_table(public=True))]
    headers, statuses = {"Authorization": f"Bearer {Program(me).token}", "Accept-Encoding": "identity"}, set()
    schema, before = schemathesis.openapi.from_wsgi("/api/v1/openapi.json", site_in_this_transaction), stored()

    for path, method in OPERATIONS:
        for mode in schemathesis.GenerationMode:
            if path.endswith("/me") and mode.is_negative:
                continue

            @settings(
                max_examples=EXAMPLES * (3 if path.endswith(("moves", "orders", "tables")) else 1),
                derandomize=True,
                database=None,
                deadline=None,
                phases=[Phase.generate],
                suppress_health_check=list(HealthCheck),
            )
            @given(
                schema[path][method].as_strategy(generation_mode=mode), st.sampled_from([*codes, None]), st.booleans()
            )
            def attempt(case, code, is_in_this_epoch):
                if code and "code" in (case.path_parameters or {}):
                    case.path_parameters["code"] = code
                if is_in_this_epoch and isinstance(case.body, dict) and "epoch" in case.body:
                    case.body["epoch"] = 0
                with transaction.atomic():
                    with CaptureQueriesContext(connection) as queries:
                        response = case.call(headers=headers)
                    only_read = all(query["sql"].startswith("SELECT") for query in queries)
                    case.validate_response(response, checks=CHECKS)
                    statuses.add(response.status_code)
                    assert response.status_code < 400 or only_read or stored() == before
                    transaction.set_rollback(True)

            attempt()
    assert statuses >= {200, 404, 409, 422}


def validator(name):
    return jsonschema_rs.Draft202012Validator({"$ref": f"#/components/schemas/{name}", **document()})


@pytest.mark.slow
@pytest.mark.parametrize(
    ("game", "options"), [("golf", {"rounds": 1}), ("jaliz", {"advanced": True, "numbers": Numbers(run_outs=1)})]
)
def test_every_answer_of_a_whole_game_fits_the_games_own_schemas(db, settings, game, options):
    settings.RATE_LIMITS_ON = False
    table = make.running(game, 1, bots=2, options=options)
    mine, path = Program(table.host), f"/tables/{table.code}"
    whole, view, action = map(validator, ("Table", f"{game}.View", f"{game}.Action"))
    while not make.play_until(table, lambda table: table.is_over or make.waiting(table)).is_over:
        move = sensible_move(table)
        action.validate(move["action"])
        whole.validate(answer := mine.post(f"{path}/moves", **move).json())
        view.validate(answer["view"])
    assert not view.is_valid(answer["view"] | {"round": "one"})
    validator("LogPage").validate(mine.get(f"{path}/log", limit=100).json())
    validator("GameRecord").validate(mine.get(f"{path}/record").json())
