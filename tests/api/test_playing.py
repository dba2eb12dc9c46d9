"""Reading and playing through the API."""

from datetime import timedelta

import msgspec
import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from accounts import limits
from games.api import opening
from games.api.schemas import NewTable
from games.lobby import invitations, waiting_room
from games.lobby.terms import TermsForm
from games.models import Control, Table
from games.tables import starting
from games.tables.records import verifying
from games.tables.records.format import GameRecord
from tests import make
from tests.api.programs import Program, sensible_move
from tests.guards.world import stored

pytestmark = pytest.mark.django_db


def to_move(game="golf", people=2, **terms):
    table = make.running(game, people, **terms)
    return table, Program(make.waiting(table)[0].user), f"/tables/{table.code}"


def test_a_seat_is_given_its_view_its_prompt_and_its_choices_and_a_spectator_only_a_view():
    table, mine, path = to_move("jaliz", 3, public=True)
    seen, watched = mine.get(path).json(), Program(None).get(path).json()
    assert seen["view"]["hand"] == list(table.read_state().hands[seen["my_seat"]])
    assert seen["prompt"]["id"] == seen["choices"]["plant"]["prompt"] and seen["waits_for_me"]
    assert watched["view"]["hand"] == [] and watched["view"]["hands"] is None
    assert [watched[part] for part in ("prompt", "choices", "orders", "my_seat")] == [None] * 4


def test_asking_again_with_nothing_new_is_a_304_that_writes_nothing(time_machine):
    table, mine, path = to_move()
    for address in (path, f"{path}/log", "/me/games"):
        etag = mine.get(address)["ETag"]
        time_machine.move_to(timezone.now() + timedelta(days=2))
        with CaptureQueriesContext(connection) as queries:
            again = mine.get(address, etag)
        assert (again.status_code, again.content) == (304, b"")
        assert all(query["sql"].startswith("SELECT") for query in queries)
        make.step(table)
        assert mine.get(address, etag).status_code == 200


def test_a_move_that_is_sent_again_with_its_key_is_made_once():
    table, mine, path = to_move()
    move = sensible_move(table)
    answers = [mine.post(f"{path}/moves", key="one", **move) for _try in range(2)]
    assert answers[0].status_code == 200 and answers[0].json() == answers[1].json()
    assert mine.post(f"{path}/moves", key="two", **move).status_code == 409
    assert table.moves.filter(origin="person").count() == 1


@pytest.mark.parametrize(
    ("change", "status", "code", "said"),
    [
        ({"epoch": 1}, 409, "table_rolled_back", "taken back"),
        ({"action": {"kind": "draw", "prompt": "turn-9-9"}}, 409, "turn_passed", "turn"),
        ({"action": {"kind": "fly"}}, 422, "invalid", "Invalid value 'fly'"),
        ({"action": {"kind": "place", "prompt": "a", "cell": -1}}, 422, "invalid", "negative"),
        ({"action": {"kind": "draw", "prompt": "\x00"}}, 422, "invalid", "body.action"),
        ({"epoch": "0"}, 422, "invalid", "body.epoch"),
        ({"epock": 0}, 422, "invalid", "body.epock"),
    ],
)
def test_a_refusal_has_a_code_and_a_sentence_and_changes_nothing(change, status, code, said):
    table, mine, path = to_move()
    before = stored()
    answer = mine.post(f"{path}/moves", key="a", **sensible_move(table) | change)
    assert (answer.status_code, answer.json()["code"]) == (status, code) and said in answer.json()["message"]
    assert stored() == before


def test_a_refusal_is_in_the_accounts_language():
    answer = Program(make.player(language="fa")).get("/tables/none")
    assert answer.json()["code"] == "not_found" and "میز" in answer.json()["message"]


def test_the_log_is_read_on_from_an_entry_and_the_record_verifies():
    table, mine, path = to_move(options={"board": 4, "rounds": 1})
    assert mine.get(f"{path}/record").json()["code"] == "table_not_over"
    make.play_out(table)
    page, numbers = {"next_after": 0, "has_more": True}, []
    while page["has_more"]:
        page = mine.get(f"{path}/log", after=page["next_after"], limit=7).json()
        numbers += [entry["number"] for entry in page["items"]]
    assert numbers == [entry["number"] for entry in mine.get(f"{path}/log", limit=100).json()["items"]]
    assert numbers[0] == 1 and numbers[-1] == table.last_move
    verifying.verify(msgspec.json.decode(mine.get(f"{path}/record").content, type=GameRecord))


def test_my_games_are_paged_in_a_fixed_number_of_queries(django_assert_max_num_queries):
    me = make.player()
    codes = [make.running(people=[me], bots=1, seed=seed).code for seed in range(5)][::-1]
    mine = Program(me)
    first = mine.get("/me/games", limit=3).json()
    with django_assert_max_num_queries(3):
        rest = mine.get("/me/games", limit=3, before=first["next_before"]).json()
    assert [each["code"] for each in first["items"] + rest["items"]] == codes and rest["next_before"] is None
    waiting = {each["code"] for each in mine.get("/me/games", waiting=True).json()["items"]}
    assert set() < waiting == {table.code for table in Table.objects.all() if make.waiting(table)} < set(codes)


def test_orders_and_a_planting_ahead_are_set_and_carried_out():
    table = make.running("jaliz", 3)
    later = make.users(table)[1]
    mine, path = Program(later), f"/tables/{table.code}"
    seen = mine.get(path).json()
    card, crop = seen["view"]["hand"][0], seen["choices"]["crops"][0]
    change = {"ahead": [{"crop": card, "field": 1}], "wants": [{"crop": crop, "cards": 2}], "take_gifts": False}
    assert mine.post(f"{path}/orders", epoch=0, change=change).json()["orders"]["wants"] == change["wants"]
    for wrong in ({"wants": [{"crop": "rice"}]}, {"spare": [card] * 9}, {"shunned": [1]}):
        assert mine.post(f"{path}/orders", epoch=0, change=wrong).status_code == 409
    assert mine.post(f"{path}/orders", epoch=0, change={"wants": []}).json()["orders"]["ahead"]
    make.play_until(table, lambda table: table.read_state().active == 1)
    assert mine.get(path).json()["view"]["farms"][1]["fields"][1]["crop"] == card


def test_a_table_is_opened_joined_by_its_link_and_started():
    host = make.player()
    mine, theirs = Program(host), Program(make.player())
    made = mine.post("/tables", game="golf", size=4, bots=1, options={"rounds": 1}, pace_hours=None).json()
    path = f"/tables/{made['code']}"
    assert Program(host, can_play=False).get(path).json()["invitation_link"] is None
    assert theirs.post("/join", link=f" {made['invitation_link']} ").json()["invitation_link"] is None
    started = mine.post(f"{path}/start").json()
    assert (started["status"], len(started["seats"]), started["options"]["rounds"]) == ("running", 3, 1)


@pytest.mark.parametrize(
    ("sent", "code"),
    [
        ({"size": 9}, "table_bad_size"),
        ({"bots": 3}, "table_full"),
        ({"options": {"board": 6}}, "invalid"),
        ({"options": {"numbers": {"open_offers": 20}}}, "number_out_of_range"),
        ({"options": {"numbers": {"refill": 4}}}, "invalid"),
        ({"pace_hours": 1, "window_minutes": 60}, "invalid"),
    ],
)
def test_a_table_that_the_form_would_not_open_is_refused(sent, code):
    assert Program(make.player()).post("/tables", **{"game": "jaliz", "size": 3} | sent).json()["code"] == code
    assert not Table.objects.exists()


def test_a_roll_call_and_a_seat_that_a_bot_minds_wait_for_me_too():
    called, (minded, _program, _path) = make.open_table(public=True), to_move()
    me = make.waiting(minded)[0].user
    waiting_room.join(called.pk, me)
    mine = Program(me)

    def steps():
        return {each["code"]: each["next_step"] for each in mine.get("/me/games?waiting=true").json()["items"]}

    assert steps() == {minded.code: "move"}
    me.seats.filter(table=minded).update(control=Control.AWAY, waiting_since=None)
    called.seats.update(confirmed_at=timezone.now() - timedelta(days=3))
    starting.start(called.pk, called.host)
    assert steps() == {called.code: "confirm", minded.code: "reclaim"}
    for code, step in steps().items():
        assert mine.post(f"/tables/{code}/{step}").json()["next_step"] in ("move", None)


def test_an_invitation_is_listed_until_it_is_answered():
    me, offered = make.player(), [make.open_table(), make.open_table()]
    for table in offered:
        invitations.invite(table.pk, table.host, me)
    mine = Program(me)
    assert [each["by"]["id"] for each in mine.get("/me/invitations").json()["items"]] == [
        t.host_id for t in offered[::-1]
    ]
    assert mine.post(f"/tables/{offered[0].code}/join").json()["my_seat"] == 1
    assert mine.post(f"/tables/{offered[1].code}/decline").status_code == 204
    assert mine.get("/me/invitations").json()["items"] == []


@pytest.mark.parametrize(("limit", "user"), [("api", make.player), ("api_visitor", lambda: None)])
def test_too_many_requests_are_a_429_that_says_how_long_to_wait(monkeypatch, limit, user):
    monkeypatch.setitem(limits.LIMITS, limit, limits.Limit(2, limits.MINUTE))
    program = Program(user())
    *fine, refused = [program.get("/open-tables") for _try in range(3)]
    assert [each.status_code for each in fine] == [200, 200]
    assert (refused.status_code, refused.json()["code"]) == (429, "rate_limited") and 0 < int(
        refused["Retry-After"]
    ) <= 60


def test_a_wrong_address_method_or_body_is_answered_in_json():
    mine = Program(make.player())
    answers = [mine.get("/nowhere"), mine.post("/me"), mine.client.post("/api/v1/tables", b"\xff{", "application/json")]
    assert [each.json()["code"] for each in answers] == ["no_such_address", "wrong_method", "invalid"]


def test_the_api_can_set_every_term_that_the_page_can():
    assert set(TermsForm.base_fields) <= set(NewTable.model_fields)
    sent = NewTable(game="golf", size=2, full_accounts_only=True, moves_on_request=True)
    table = opening.open_table(make.player(), sent)
    assert (table.full_accounts_only, table.moves_on_request, table.pace_hours) == (True, True, 48)
    assert (
        opening.open_table(
            make.player(), NewTable(game="golf", size=2, public=True, min_reliability=85)
        ).min_reliability
        == 85
    )
