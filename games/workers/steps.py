"""The steps that fall due at a table: event cards, reminders, deadlines and bots' moves. Each is safe to repeat."""

import logging
from collections.abc import Callable
from datetime import timedelta
from random import Random

from django.db import InterfaceError, OperationalError
from django.db.models import F, Max
from django.utils import timezone
from msgspec.structs import replace

from games.clocks import outages, timeouts
from games.lobby import starting
from games.models import Ending, Hold, Notice, Origin, SiteStop, Status, Table
from games.play import timing
from games.play.clock import read_clock
from games.play.codes import Remark
from games.play.locked_table import LockedTable
from games.play.locking import lock_table
from games.policies.contract import Level
from games.rules.contract import TABLE, Refusal
from games.workers import hints

LEASE = timedelta(seconds=30)
FAILURES_UNTIL_SET_ASIDE = 5
MOST_BOT_ACTIONS = 40
"""On one prompt. After that the cautious move is made, so that no bot can dither for ever."""
SWEEP_SIZE = 1000

logger = logging.getLogger(__name__)


def due_tables() -> list[int]:
    """The tables to `attend`: those that are due, then those that a site stop owes time."""
    due = _due("due_at")
    last_stop = SiteStop.objects.aggregate(last=Max("pk", default=0))["last"]
    if last_stop and len(due) < SWEEP_SIZE:
        owed = Table.objects.filter(status=Status.RUNNING, stop_seen__lt=last_stop)
        due += owed.values_list("pk", flat=True)[: SWEEP_SIZE - len(due)]
    return list(dict.fromkeys(due))


def due_bots() -> list[int]:
    return _due("bot_due_at")


def _due(column: str) -> list[int]:
    due = Table.objects.filter(**{f"{column}__lte": timezone.now()}).order_by(column)
    return list(due.values_list("pk", flat=True)[:SWEEP_SIZE])


def process_due(table_id: int) -> None:
    """Do whatever is due at a table, apart from a bot's move."""
    if _claim(table_id, "due_at"):
        _attempt(table_id, _attend)
    elif SiteStop.objects.filter(pk__gt=Table.objects.filter(pk=table_id).values("stop_seen")).exists():
        with lock_table(table_id) as locked:
            timing.credit_stops(locked)


def move_bot(table_id: int) -> None:
    """Make one decision for one bot."""
    if _claim(table_id, "bot_due_at"):
        _attempt(table_id, _move_bot)


def process_all_due(most: int = 10_000) -> int:
    """Do all that is due here and now, with no broker. Returns the number of steps."""
    steps = 0
    while steps < most:
        owed = [(process_due, pk) for pk in due_tables()] + [(move_bot, pk) for pk in due_bots()]
        owed += [(hints.find, pk) for pk in hints.due(SWEEP_SIZE)]
        if not owed:
            break
        for step, table_id in owed:
            step(table_id)
        steps += len(owed)
    return steps


def _claim(table_id: int, column: str) -> bool:
    """Take the step on a lease. It counts as a failure until it ends, since it may kill its worker."""
    now = timezone.now()
    due = Table.objects.filter(pk=table_id, **{f"{column}__lte": now})
    return bool(due.update(failures=F("failures") + 1, **{column: now + LEASE}))


def _attempt(table_id: int, step: Callable[[int], None]) -> None:
    table = Table.objects.filter(pk=table_id)
    try:
        if table.filter(failures__gt=FAILURES_UNTIL_SET_ASIDE).exists():
            _set_aside(table_id)
        else:
            step(table_id)
    except (OperationalError, InterfaceError):
        raise
    except Exception as error:
        # Only the class is kept: an error's text might quote a hidden card.
        logger.exception("A background step failed at table %s.", table_id)
        table.update(last_error=f"{step.__name__.lstrip('_')}: {type(error).__name__}")


def _set_aside(table_id: int) -> None:
    logger.error("Table %s keeps failing, and is set aside for the moderators.", table_id)
    try:
        with lock_table(table_id) as locked:
            locked.set_hold(Hold.SET_ASIDE)
            locked.remark(Remark.SET_ASIDE, tell=True)
    except Exception:  # A sitting needs a state that can be read, and that may be what is broken.
        last_stop = SiteStop.objects.aggregate(last=Max("pk", default=0))["last"]
        Table.objects.filter(pk=table_id).update(
            hold=Hold.SET_ASIDE, due_at=None, bot_due_at=None, stop_seen=last_stop, version=F("version") + 1
        )


def _attend(table_id: int) -> None:
    site_is_up = outages.site_is_up()
    with lock_table(table_id) as locked:
        table = locked.table
        table.failures, table.last_error = 0, ""
        timing.credit_stops(locked)
        if not table.hold and (prompt := locked.prompts().get(TABLE)):
            locked.act(TABLE, locked.rules.table_action(locked.state, prompt), Origin.TABLE)
        elif not site_is_up:
            locked.not_before = locked.now + LEASE
        elif table.status == Status.OPEN:
            starting.start_or_expire(locked)
        elif table.status == Status.RUNNING:
            _attend_running(locked)


def _attend_running(locked: LockedTable) -> None:
    table, idle = locked.table, locked.now - locked.table.active_at
    if table.hold == Hold.ASLEEP and idle >= timing.ASLEEP_UNTIL_CLOSED:
        locked.end(Ending.ABANDONED)
    elif table.hold in ("", Hold.AGREED) and idle >= timing.IDLE_UNTIL_ASLEEP:
        locked.set_hold(Hold.ASLEEP)
        locked.remark(Remark.ASLEEP, tell=True)
    elif not table.hold:
        timing.update(locked)
        _attend_clocks(locked)


def _attend_clocks(locked: LockedTable) -> None:
    for seat in locked.seats:
        prompt = locked.prompts().get(seat.number)
        # An earlier seat's time-out may have answered this prompt, or opened one whose clock has yet to start.
        if prompt is None or prompt.id != seat.prompt or seat.deadline is None:
            continue
        reminder = timing.reminder_at(seat, prompt)
        overdue = seat.deadline <= locked.now and timing.is_automatic(locked.table, prompt)
        if overdue:
            timeouts.time_out(locked, seat)
        elif timing.passes_at_once(seat, prompt):
            timeouts.move_for(locked, seat, Origin.BOT)
        elif reminder and reminder <= locked.now:
            timing.set_clock(seat, replace(read_clock(seat.clock), reminded=True))
            locked.notify(seat, Notice.Kind.REMINDER, prompt=prompt.id)


def _move_bot(table_id: int) -> None:
    table = Table.objects.get(pk=table_id)
    _key, rules, policies = table.played
    seat = action = None
    if table.status == Status.RUNNING and not table.hold:
        state = table.read_state()
        prompts = {prompt.actor: prompt for prompt in rules.waiting_for(state)}
        seat = timing.next_bot(table.seats_in_order(), prompts)
        if seat and seat.bot_actions < MOST_BOT_ACTIONS:
            # The thinking holds no lock. Its randomness owes nothing to the seed, so it can tell nothing of it.
            rng = Random(f"{table.code}:{table.last_move}")
            try:
                action = policies.decide(Level(seat.level), rules.view(state, seat.number), prompts[seat.number], rng)
            except Exception:
                logger.exception("A bot failed at table %s; the cautious move is made instead.", table_id)

    with lock_table(table_id) as locked:
        locked.table.failures, locked.table.last_error = 0, ""
        if seat is None or locked.table.last_move != table.last_move:
            return
        seat = locked.seats[seat.number]
        seat.bot_actions += 1
        try:
            if action:
                locked.act(seat.number, action, Origin.BOT)
        except Refusal as refusal:
            logger.error("A bot's move was refused at table %s: %s.", table_id, refusal.code)
            action = None
        if action is None:
            timeouts.move_for(locked, seat, Origin.BOT)
        locked.leave_bot_orders(seat)
