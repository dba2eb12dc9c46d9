from io import StringIO

import pytest
from django.core.management import call_command

from accounts.models import User
from games.catalog import GAMES
from games.management import due_work
from games.models import Seat, Vote
from games.rules.golf.actions import Draw
from games.tables import votes
from tests import make
from tests.browser.one_screen import SMALL_PHONE, faults
from tests.browser.pages import assert_large_targets
from tests.learning.test_review import played_badly

pytestmark = pytest.mark.slow
PARTS = {"golf": ("own", "question", "answer"), "jaliz": ("own", "hand", "question", "answer")}


def opponents(table, me):
    return [seat.name for seat in make.seats(table) if seat.user != me]


def test_every_demo_table_that_waits_for_me_fits_a_small_phone(visit):
    call_command("demo", stdout=StringIO())
    me, found = User.objects.get(name_key="demo"), []
    waiting = [seat.table for seat in Seat.objects.waiting_for(me.pk)]
    assert len(waiting) > 10
    assert {table.game for table in waiting} == set(PARTS)
    for language in ("en", "fa"):
        page = visit(me, language=language, **SMALL_PHONE)
        for table in waiting:
            page.goto(table.get_absolute_url())
            page.keyboard.press("Shift")  # Any key ends the playback.
            wrong = faults(page, opponents(table, me), PARTS[table.game])
            found += [f"{language}, {table.game}, {table.title}: {fault}" for fault in wrong]
    assert not found, "\n".join(found)


@pytest.mark.parametrize(("board", "players"), [(4, 2), (8, 4), (9, 4), (12, 3), (16, 4), (16, 6)])
def test_golf_fits_a_small_phone_with_any_board(visit, board, players):
    table = make.running(people=players, options={"board": board}, pace_hours=24)
    make.play_until(table, lambda table: table.read_state().turn > 2 * players)
    seat = make.waiting(table)[0]
    make.act(table, seat.user, Draw(seat.prompt))
    page = visit(seat.user, table.get_absolute_url(), language="fa", **SMALL_PHONE)
    assert not faults(page, opponents(table, seat.user), (*PARTS["golf"], "hand"))
    assert_large_targets(page)

    other = page.locator("[data-part=opponent]").first
    shrunk = other.get_by_role("img").first.bounding_box()["height"]
    other.tap()
    assert other.get_by_role("img").first.bounding_box()["height"] > max(shrunk, 44)
    other.tap()
    assert other.get_by_role("img").first.bounding_box()["height"] == shrunk


@pytest.mark.parametrize("game", PARTS)
@pytest.mark.parametrize("language", ["en", "fa"])
def test_a_request_for_a_pause_leaves_the_whole_table_in_sight(visit, game, language):
    table = make.running(game, people=4)
    me = make.waiting(table)[0].user
    votes.vote(table.pk, next(user for user in make.users(table) if user != me), Vote.PAUSE)
    page = visit(me, table.get_absolute_url(), language=language, **SMALL_PHONE)
    assert not faults(page, opponents(table, me), PARTS[game])


def test_the_check_notices_a_screen_that_is_too_short(visit):
    table = make.running()
    me = make.waiting(table)[0].user
    page = visit(me, table.get_absolute_url(), **SMALL_PHONE | {"height": 300})
    assert "own is not in sight" in faults(page, opponents(table, me), PARTS["golf"])


def test_my_own_golf_board_is_in_sight_in_the_replay_and_the_review(visit, monkeypatch):
    monkeypatch.setattr(GAMES["golf"].policies.reviewer, "steps", 2500)
    table, seat = played_badly()
    page = visit(seat.user, f"{table.get_absolute_url()}replay/?move=6", **SMALL_PHONE)
    assert not faults(page, [], ["own"])
    page.goto(table.get_absolute_url())
    assert page.locator(".golf-endings").bounding_box()["y"] < 200
    page.get_by_text("Share, replay and more").click()
    page.locator("#review").click()
    page.get_by_role("progressbar").wait_for()
    due_work.process_all_due()
    page.locator("#why").wait_for()
    assert not faults(page, [], ["own"])
