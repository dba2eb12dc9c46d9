"""Syncs each seat's prompt and clock with the game's state, and computes when the table next needs a worker."""

from collections.abc import Iterable
from datetime import datetime, timedelta

from games.boards.codes import Remark
from games.models import Hold, Seat, SiteStop, Status, Table
from games.rules.codec import to_json
from games.rules.contract import TABLE, Prompt
from games.tables.clocks import bot_pause
from games.tables.clocks.clock import Clock, read_clock
from games.tables.locked_table import LockedTable

PATIENCE = timedelta(days=7)
"""At a table with no clock, how long a decision may take before the others can ask for it to be made."""
IDLE_UNTIL_ASLEEP = timedelta(days=60)
ASLEEP_UNTIL_CLOSED = timedelta(days=30)
UNFILLED_UNTIL_CLOSED = timedelta(days=14)
FULL_UNTIL_STARTED = timedelta(days=1)


def clock_of(seat: Seat) -> Clock | None:
    return read_clock(seat.clock) if seat.clock else None


def set_clock(seat: Seat, clock: Clock | None) -> None:
    seat.clock = to_json(clock) if clock else ""
    seat.deadline = clock.deadline if clock else None


def is_timed(table: Table, prompt: Prompt) -> bool:
    """Whether players are shown the prompt's deadline. A guided game waits for its learner."""
    return not table.guided and (prompt.window or table.pace_hours is not None)


def is_automatic(table: Table, prompt: Prompt) -> bool:
    """Whether the prompt is answered at its deadline without anybody asking. A timed window always closes."""
    return is_timed(table, prompt) and (prompt.window or not table.moves_on_request)


def passes_at_once(seat: Seat, prompt: Prompt) -> bool:
    return prompt.window and seat.user is not None and seat.user.on_holiday


def reminder_at(seat: Seat, prompt: Prompt) -> datetime | None:
    """When to say that time is running out. At a table with no clock it never is."""
    clock = clock_of(seat) if seat.table.pace_hours else None
    return clock.reminder if clock and prompt.required and not prompt.window else None


def with_bot_prompts(seats: list[Seat], prompts: dict[int, Prompt], unawaited: Iterable[Prompt]) -> dict[int, Prompt]:
    """The open prompts, and those of `Rules.bot_prompts` that are for a seat that a bot plays."""
    return {prompt.actor: prompt for prompt in unawaited if seats[prompt.actor].bot_plays} | prompts


def next_bot(seats: list[Seat], prompts: dict[int, Prompt]) -> Seat | None:
    """The seat that a bot is to move now, if any."""
    asked = [(seat, prompts[seat.number]) for seat in seats if seat.number in prompts]
    people_come_first = any(prompt.people_first and not seat.bot_plays for seat, prompt in asked)
    # A bot that has an offer to answer does so before a selling bot ends the turn.
    for seat, prompt in sorted(asked, key=lambda each: each[1].required):
        if seat.bot_plays and not (prompt.people_first and people_come_first):
            return seat
    return None


def update(locked: LockedTable) -> None:
    table, prompts = locked.table, locked.prompts()
    for seat in locked.seats:
        _update_seat(locked, seat, prompts.get(seat.number))
    due_at = _due_at(locked, prompts)
    table.due_at = due_at and max(due_at, locked.not_before or due_at)
    if prompts:
        prompts = with_bot_prompts(locked.seats, prompts, locked.rules.bot_prompts(locked.state))
    bot = None if table.hold else next_bot(locked.seats, prompts)
    table.bot_due_at = bot_pause.moves_at(locked, bot) if bot else None


def _update_seat(locked: LockedTable, seat: Seat, prompt: Prompt | None) -> None:
    prompt_id = prompt.id if prompt else ""
    if seat.prompt != prompt_id:
        seat.prompt, seat.bot_actions = prompt_id, 0
        set_clock(seat, None)
    if prompt is None or seat.bot_plays:
        seat.waiting_since = None
        set_clock(seat, None)
        return

    user, held = seat.user, bool(locked.table.hold)
    assert user is not None
    holiday_until = user.holiday_until if user.on_holiday else None
    clock = clock_of(seat)
    if clock is None:
        seconds = _allowance(locked.table, prompt).total_seconds()
        quiet = tuple(user.quiet_hours)
        clock = Clock(locked.now, seconds, seconds, locked.now, user.zone.key, quiet, holiday_until, stopped=held)
        set_clock(seat, clock)
        calls = not held
    else:
        calls = clock.stopped and not held
        if clock.stopped != held or _holiday_differs(clock, holiday_until, locked.now):
            credit_stops(locked)
            clock = read_clock(seat.clock)
            set_clock(seat, clock.stopping(locked.now, held).on_holiday(locked.now, holiday_until))
            locked.mark_changed()
    seat.waiting_since = None if locked.table.is_paused else clock.opened
    if calls and not passes_at_once(seat, prompt):
        locked.notify(seat, prompt.notice, prompt=prompt.id)


def _holiday_differs(clock: Clock, until: datetime | None, now: datetime) -> bool:
    known = clock.holiday_until if clock.holiday_until and clock.holiday_until > now else None
    return known != until


def _allowance(table: Table, prompt: Prompt) -> timedelta:
    if prompt.window:
        return timedelta(minutes=table.window_minutes)
    return timedelta(hours=table.pace_hours) if table.pace_hours else PATIENCE


def _due_at(locked: LockedTable, prompts: dict[int, Prompt]) -> datetime | None:
    table = locked.table
    if table.status == Status.OPEN:
        wait = FULL_UNTIL_STARTED if len(locked.seats) == table.size else UNFILLED_UNTIL_CLOSED
        return table.roll_call_until or table.active_at + wait
    if table.is_over:
        # A worker then stores the scores by round.
        return locked.now if table.result and not table.race else None
    if table.hold in (Hold.MODERATOR, Hold.SET_ASIDE):
        return None
    if table.hold == Hold.ASLEEP:
        return closes_at(locked)
    times: list[datetime | None] = [table.active_at + IDLE_UNTIL_ASLEEP]
    if not table.hold:
        for actor, prompt in prompts.items():
            seat = None if actor == TABLE else locked.seats[actor]
            if seat is None or (not seat.bot_plays and passes_at_once(seat, prompt)):
                return locked.now
            times += [reminder_at(seat, prompt), seat.deadline if is_automatic(table, prompt) else None]
    return min(time for time in times if time)


def closes_at(locked: LockedTable) -> datetime:
    """When a sleeping table is closed. Its days are counted from the end of any suspension that it waits for."""
    waits_until = [seat.kept_until for seat in locked.seats if seat.kept_until]
    return max([locked.table.active_at, *waits_until]) + ASLEEP_UNTIL_CLOSED


def credit_stops(locked: LockedTable) -> None:
    """Credit running clocks with outages and site-wide extra time. Call it before checking or settling a clock."""
    table = locked.table
    for stop in SiteStop.objects.filter(pk__gt=table.stop_seen).order_by("pk"):
        table.stop_seen = stop.pk
        affected = [(seat, clock) for seat in locked.seats if (clock := clock_of(seat)) and clock.opened < stop.end]
        for seat, clock in affected:
            clock = clock.without(stop.start, stop.end)
            set_clock(seat, clock.extended(max(stop.end, clock.since), stop.extra.total_seconds()))
        if affected and table.pace_hours:
            lost = stop.extra or stop.end - stop.start
            locked.remark(Remark.SITE_TIME if stop.extra else Remark.OUTAGE, seconds=int(lost.total_seconds()))
        if table.roll_call_until and table.active_at < stop.end:
            table.roll_call_until += stop.extra + (stop.end - stop.start)


def add_time(locked: LockedTable, seat: Seat, extra: timedelta) -> None:
    credit_stops(locked)
    set_clock(seat, read_clock(seat.clock).extended(locked.now, extra.total_seconds()))
