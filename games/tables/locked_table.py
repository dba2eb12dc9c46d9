"""A table whose row is locked, with all that a transaction can do to it."""

import logging
from collections.abc import Callable
from datetime import datetime, timedelta
from functools import cached_property, partial
from typing import Any

import msgspec
from django.utils import timezone

from accounts.models import User
from games.boards.codes import RefusalCode, Remark
from games.bots.contract import Level
from games.bots.orders import BROKEN, OrdersRun, follow_change, follow_orders
from games.models import Departure, DueResult, Ending, Hold, Move, Notice, Origin, Seat, Status, Table
from games.rules.codec import to_json
from games.rules.contract import TABLE, Action, Happening, Prompt, Refusal
from games.tables import sql
from games.tables.changes import ChangeTracker
from games.tables.results import places
from jaliz_site import queues

PRESENT_FOR = timedelta(minutes=2)
"""The presence timeout. An open tab sends a heartbeat every minute."""
MAIL_WAIT = timedelta(minutes=10)
"""How long mail waits for somebody who has the table open."""

_RESULT_TASKS = {
    DueResult.Reader.RATINGS.value: "games.ratings.tasks.rate_result",
    DueResult.Reader.LEAGUES.value: "games.leagues.tasks.score_result",
}

logger = logging.getLogger(__name__)


class LockedTable:
    """A locked table and its seats. Change them freely: what differs is stored when the transaction ends."""

    def __init__(self, table: Table) -> None:
        self.table = table
        self.seats = sql.select_seats(table)
        self.game = table.played
        self.rules = self.game.rules
        self.now = timezone.now()
        self.not_before: datetime | None = None
        self.entries: list[Move] = []
        self.notices: list[Notice] = []
        self.due_results: list[DueResult] = []
        self._changes = ChangeTracker(table, self.seats)
        self._visible = False

    @cached_property
    def state(self) -> Any:
        return self.table.read_state()

    def prompts(self) -> dict[int, Prompt]:
        """The open prompts, by actor."""
        if self.table.status != Status.RUNNING:
            return {}
        return {prompt.actor: prompt for prompt in self.rules.waiting_for(self.state)}

    def view(self, seat: Seat) -> Any:
        return self.rules.view(self.state, seat.number)

    def seat(self, number: int) -> Seat:
        for seat in self.seats:
            if seat.number == number:
                return seat
        raise Refusal(RefusalCode.NO_SUCH_SEAT)

    def seat_of(self, user: User) -> Seat:
        for seat in self.people():
            if seat.user_id == user.pk:
                return seat
        raise Refusal(RefusalCode.NOT_SEATED)

    def people(self) -> list[Seat]:
        return [seat for seat in self.seats if seat.has_player]

    def require_running(self, epoch: int | None = None) -> None:
        """Refuse unless the game is running and, if `epoch` is given, has not been rolled back since that epoch."""
        if self.table.status != Status.RUNNING:
            raise Refusal(RefusalCode.OVER if self.table.is_over else RefusalCode.NOT_RUNNING)
        if epoch not in (None, self.table.epoch):
            raise Refusal(RefusalCode.ROLLED_BACK)

    def act(self, actor: int, action: Action, origin: Origin, once: str = "") -> None:
        """Apply an action, and then the standing orders that it wakes."""
        state, happenings = self.rules.apply(self.state, actor, action)
        self.advance(state, happenings, actor=actor, origin=origin, action=to_json(action), once=once or None)

    def advance(self, state: Any, happenings: list[Happening], **entry: Any) -> None:
        self._log(happenings=to_json(happenings), **entry)
        self.set_state(self._correct_rules(self._follow_orders(state, happenings)))
        if not self.rules.waiting_for(self.state):
            self.end(Ending.PLAYED)

    def set_state(self, state: Any) -> None:
        self.state = state
        self.table.state = to_json(state)
        self.table.active_at = self.now

    def _correct_rules(self, state: Any) -> Any:
        """Migrate a running game to the rule flags that it lacks, between turns, by a logged action."""
        if action := self.rules.correction(state):
            state, happenings = self.rules.apply(state, TABLE, action)
            self._log(actor=TABLE, origin=Origin.TABLE, action=to_json(action), happenings=to_json(happenings))
        return state

    def change_orders(self, seat: Seat, orders: Any) -> None:
        """Store a seat's standing orders, and let them make and withdraw offers in the market that is open."""
        seat.orders = to_json(orders)
        if standing_orders := self.game.policies.standing_orders:
            held = bool(self.table.hold)
            state = self._run_orders(
                partial(follow_change, self.rules, standing_orders, self.state, seat.number, paused=held)
            )
            if state is not self.state:
                self.set_state(state)

    def _follow_orders(self, state: Any, happenings: list[Happening]) -> Any:
        standing_orders = self.game.policies.standing_orders
        if standing_orders is None or not standing_orders.woken(happenings, len(self.seats)):
            return state
        return self._run_orders(partial(follow_orders, self.rules, standing_orders, state, happenings))

    def _run_orders(self, follow: Callable[[dict[int, Any]], OrdersRun]) -> Any:
        """Log and store what `follow` does with every seat's orders. Returns the state that it leaves."""
        before = {seat.number: self.orders_of(seat) for seat in self.seats}
        orders = dict(before)
        run = follow(orders)
        for seat in self.seats:
            if orders[seat.number] != before[seat.number]:
                seat.orders = to_json(orders[seat.number])
        for number, action, outcome in run.moves:
            self._log(actor=number, origin=Origin.ORDER, action=to_json(action), happenings=to_json(outcome))
        for number, note in run.notes:
            self.notify(self.seats[number], Notice.Kind.ORDER, code=note.code, details=note.details)
        for error in run.errors:
            logger.error("A standing order failed at table %s and was stopped.", self.table.pk, exc_info=error)
        return run.state

    def orders_of(self, seat: Seat) -> Any:
        try:
            return read_orders(self.table, seat)
        except msgspec.DecodeError:  # Like any broken order, it must not block another player's move.
            logger.error("Seat %s has unreadable orders, which are stopped.", seat.pk)
            standing_orders = self.game.policies.standing_orders
            assert standing_orders is not None
            seat.orders = to_json(standing_orders.stopped())
            self.notify(seat, Notice.Kind.ORDER, code=BROKEN.code, details=BROKEN.details)
            return standing_orders.stopped()

    def leave_bot_orders(self, seat: Seat) -> None:
        """Give a seat that is a bot's for good the bot's standing orders. An absent player's own stay in force."""
        standing_orders = self.game.policies.standing_orders
        if standing_orders and not seat.has_player and self.table.status == Status.RUNNING:
            try:
                view = self.view(seat)
                arranged = self.table.guided and self.game.policies.lesson.orders(view)
                seat.orders = to_json(arranged or standing_orders.of_bot(Level(seat.level), view))
            except Exception:
                logger.exception("A bot could not set its orders at table %s.", self.table.pk)
                seat.orders = to_json(standing_orders.stopped())

    def remark(self, remark: Remark, seat: Seat | None = None, *, tell: bool = False, **details: Any) -> None:
        """Note something about the table in its log; with `tell`, also in a notice to each person."""
        actor = seat.number if seat else TABLE
        self._log(actor=actor, origin=Origin.TABLE, remark=remark, details=details)
        if tell:
            for person in self.people():
                self.notify(person, Notice.Kind.TABLE, remark=remark, seat=actor, **details)

    def _log(self, **fields: Any) -> None:
        table = self.table
        table.last_move += 1
        batch = self.entries[0].number if self.entries else table.last_move
        self.entries.append(
            Move(table_id=table.pk, number=table.last_move, batch=batch, epoch=table.epoch, at=self.now, **fields)
        )
        self.mark_changed()

    def mark_changed(self) -> None:
        """Make open pages fetch the table again."""
        self._visible = True

    def notify(self, to: Seat | User, kind: str, /, prompt: str = "", **details: Any) -> None:
        """Add a notice for a player, or for a seat's person if it has one."""
        user_id, due_at = to.user_id if isinstance(to, Seat) else to.pk, self.now
        if user_id is None or (isinstance(to, Seat) and not to.has_player):
            return
        if isinstance(to, Seat) and to.present_at:
            # By then it is known whether they still have the table open, in which case mail waits longer.
            due_at = max(due_at, to.present_at + PRESENT_FOR)
        self.notices.append(
            Notice(
                user_id=user_id,
                table_id=self.table.pk,
                kind=kind,
                prompt=prompt,
                epoch=self.table.epoch,
                move=self.table.last_move,
                details=details,
                created_at=self.now,
                due_at=due_at,
            )
        )

    def set_hold(self, hold: Hold | None) -> None:
        self.table.hold = hold or ""
        self.table.active_at = self.now
        for seat in self.seats:
            seat.vote = ""
        self.mark_changed()

    def end(self, ending: Ending, **details: Any) -> None:
        table = self.table
        is_cut_short = ending in (Ending.AS_IT_STOOD, Ending.LAST_DAY)
        scored = ending == Ending.PLAYED or (is_cut_short and places.can_be_scored_early(self.rules, self.state))
        if scored:
            result = self.rules.result(self.state)
            table.result = to_json(result)
            places.store(self.seats, result, self.rules.knocked_out(self.state), places.forfeits(table, self.seats))
        table.status = Status.FINISHED if scored else Status.CLOSED
        table.ending, table.ended_at, table.roll_call_until = ending, self.now, None
        self.set_hold(None)
        if ending != Ending.PLAYED:
            self.remark(Remark.ENDED, ending=ending, **details)
        for seat in self.seats:
            # Somebody whom a moderator took out has no seat just now, but the game's end is their news.
            was_taken_out = seat.departure not in ("", Departure.RESIGNED)
            self.notify(seat.user if seat.user and was_taken_out else seat, Notice.Kind.OVER, **details)
        if table.is_competitive and table.handovers:
            for former in table.card_viewers.filter(held_seat=True, user__deleted_at=None).select_related("user"):
                self.notify(former.user, Notice.Kind.OVER, **details)
        readers = {DueResult.Reader.RATINGS: table.rated, DueResult.Reader.LEAGUES: table.season_id}
        self.due_results = [
            DueResult(table_id=table.pk, reader=reader, due_at=self.now)
            for reader, cares in readers.items()
            if cares and table.started_at
        ]

    def store(self) -> None:
        table = self.table
        if self._visible:
            table.version += 1
        self._changes.store(self.seats)
        Move.objects.bulk_create(self.entries)
        Notice.objects.bulk_create(self.notices)
        DueResult.objects.bulk_create(self.due_results)
        self._enqueue_due_work()

    def _enqueue_due_work(self) -> None:
        table = self.table
        if self.notices:
            queues.enqueue_debounced("games.notices.tasks.dispatch")
        for result in self.due_results:
            queues.enqueue(_RESULT_TASKS[result.reader], result.pk)
        if table.due_at and table.due_at <= self.now:
            queues.enqueue("games.tables.tasks.advance_table", table.pk)
        if table.bot_due_at and table.bot_due_at <= self.now:
            queues.enqueue("games.tables.tasks.move_bot", table.pk)
        elif table.bot_due_at:
            pause = (table.bot_due_at - self.now).total_seconds()
            queues.enqueue("games.tables.tasks.end_bot_pause", table.pk, queue=queues.IO, countdown=pause)


def read_orders(table: Table, seat: Seat) -> Any:
    """A seat's standing orders, or None in a game without any."""
    standing_orders = table.played.policies.standing_orders
    if standing_orders is None:
        return None
    return (
        msgspec.json.decode(seat.orders, type=standing_orders.orders_type)
        if seat.orders
        else standing_orders.orders_type()
    )
