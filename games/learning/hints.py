"""Hints in a game against bots: a player requests one, a worker computes it, and the table's page shows it."""

import logging
from collections.abc import Sequence
from datetime import timedelta
from random import Random

import msgspec
from django.db import transaction
from django.db.models import F
from django.utils import timezone

from accounts import limits
from accounts.models import User
from games.boards.codes import RefusalCode
from games.bots.contract import Hint
from games.models import HintRequest, Seat, Status, Table
from games.rules.codec import codec, to_json
from games.rules.contract import Prompt, Record, Refusal
from games.tables import guide
from games.tables.locking import lock_table
from jaliz_site import queues
from jaliz_site.leases import DueWork, Rows

LEASE = timedelta(seconds=30)
MOST_ATTEMPTS = 3
WORK = DueWork("find_hint", HintRequest, LEASE, error_field=None)

logger = logging.getLogger(__name__)


class _Stored(Record, frozen=True):
    action: msgspec.Raw
    reason: str
    details: dict[str, int | str]


def allowed(seats: Sequence[Seat]) -> bool:
    """Whether the table has hints: only where one person plays a friendly game against bots."""
    return sum(not seat.is_bot for seat in seats) == 1 and not seats[0].table.is_competitive


def ask(table: int | str, user: User) -> None:
    """Request a hint. Asking again while the answer is on its way, or still holds, costs nothing."""
    with lock_table(table) as locked:
        seat = locked.seat_of(user)
        locked.require_running()
        if not allowed(locked.seats):
            raise Refusal(RefusalCode.NO_HINTS)
        if locked.table.is_paused:
            raise Refusal(RefusalCode.PAUSED)
        if (step := guide.step_at(locked.table, locked.view(seat))) and not step.is_free:
            raise Refusal(RefusalCode.NOT_THIS_STEP)
        prompt = locked.prompts().get(seat.number)
        if prompt is None:
            raise Refusal(RefusalCode.NOTHING_TO_HINT)
        asked = current(locked.table, prompt)
        if asked and (asked.answer or asked.due_at):
            return
        limits.spend("hint", user)
        HintRequest(
            locked.table.pk, seat=seat.number, prompt=prompt.id, move=locked.table.last_move, due_at=locked.now
        ).save()
        queues.enqueue("games.learning.tasks.find_hint", locked.table.pk)


def last_request(table: Table, prompt: Prompt) -> HintRequest | None:
    return HintRequest.objects.filter(pk=table.pk, seat=prompt.actor, prompt=prompt.id).first()


def current(table: Table, prompt: Prompt) -> HintRequest | None:
    """The hint request for this prompt, if it is still pending or nobody has moved since its answer."""
    asked = last_request(table, prompt)
    return asked if asked and (asked.due_at or asked.move == table.last_move) else None


def read(table: Table, asked: HintRequest) -> Hint:
    stored = msgspec.json.decode(asked.answer, type=_Stored)
    return Hint(codec(table.played.rules).action(bytes(stored.action)), stored.reason, stored.details)


def find(table_id: int) -> None:
    """Answer a table's request for a hint, holding no lock while thinking."""
    WORK.run(_answer, pk=table_id)


def _answer(leased: Rows) -> None:
    # A newer request takes the row, and with it the lease.
    asked = leased.select_related("table").first()
    if asked is None:
        return
    table = asked.table
    answer = _think(table, asked) if asked.attempts <= MOST_ATTEMPTS else ""
    with transaction.atomic():
        unmoved = Table.objects.filter(pk=table.pk, last_move=table.last_move).update(version=F("version") + 1)
        if unmoved:
            leased.update(answer=answer, move=table.last_move, due_at=None)
        elif leased.update(due_at=timezone.now(), attempts=0):
            queues.enqueue("games.learning.tasks.find_hint", table.pk)


def _think(table: Table, asked: HintRequest) -> str:
    _key, rules, policies = table.played
    if table.status != Status.RUNNING:
        return ""
    try:
        state = table.read_state()
        for prompt in rules.waiting_for(state):
            if (prompt.actor, prompt.id) == (asked.seat, asked.prompt):
                rng = Random(f"{table.code}:{table.last_move}")
                return to_json(policies.hint(rules.view(state, asked.seat), prompt, rng))
    except Exception:
        logger.exception("No hint could be found at table %s.", table.pk)
    return ""
