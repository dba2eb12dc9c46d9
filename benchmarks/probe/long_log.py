"""Times what reads a whole log, on a game that somebody has dragged out. Run through `Site.call`."""

import time
from collections.abc import Callable
from io import StringIO
from random import Random

from django.core.management import call_command
from django.test import Client
from django.urls import reverse

from benchmarks.probe.stage import player, started
from games.boards.codes import Remark
from games.bots.contract import Level
from games.models import Ending, Origin
from games.moderation import rights
from games.rules import golf
from games.rules.golf.actions import Place, Take
from games.tables.history import rollback
from games.tables.locking import lock_table
from tests.moderators import address as admin_address


def seconds_taken(entries: int) -> dict[str, float]:
    """Two players swap the same two cards for ever, and every tenth entry is a remark."""
    call_command("migrate", run_syncdb=True, verbosity=0)
    table = started("golf", golf.Options(), [user := player(), player()], 1)
    with lock_table(table.pk) as locked:
        while locked.table.last_move < entries:
            seat, prompt = next(iter(locked.prompts().items()))
            if locked.table.last_move % 10 == 0:
                locked.remark(Remark.RELEASED, reason="")
            elif locked.table.last_move < 6:
                view = locked.view(locked.seats[seat])
                locked.act(seat, table.played.policies.decide(Level.EASY, view, prompt, Random(0)), Origin.PERSON)
            else:
                locked.act(seat, Place(prompt.id, 0) if locked.state.held else Take(prompt.id, 0), Origin.PERSON)
            # One entry a batch, as when people move.
            locked.entries[-1].batch = locked.entries[-1].number
    table.refresh_from_db()
    browser, moderator = Client(SERVER_NAME="localhost"), player()
    rights.appoint(moderator, rights.Role.MODERATOR)

    def page(address: str) -> None:
        if (status := browser.get(address).status_code) != 200:
            raise RuntimeError(f"{address} answered {status}")

    def roll_back() -> None:
        with lock_table(table.pk) as locked:
            rollback.roll_back(locked, rollback.points(table)[-2], rollback.last_move(table), "")

    browser.force_login(moderator)
    found = {"rollback page": _timed(lambda: page(admin_address(table, "roll_back"))), "rollback": _timed(roll_back)}
    found["verify_games"] = _timed(lambda: call_command("verify_games", stdout=StringIO()))
    with lock_table(table.pk) as locked:
        locked.end(Ending.AS_IT_STOOD)
    browser.force_login(user)
    for name, route in (("replay page", "table_replay"), ("log page", "table_log")):
        address = f"{reverse(route, args=[table.code])}?move={entries - 10}"
        found[name] = _timed(lambda address=address: page(address))  # type: ignore[misc]
    return found


def _timed(work: Callable[[], object]) -> float:
    began = time.process_time()
    work()
    return round(time.process_time() - began, 2)
