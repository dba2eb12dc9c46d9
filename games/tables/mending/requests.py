"""Whether a table request is still valid, and who must approve it. Shared by pages and actions."""

from collections.abc import Sequence
from datetime import datetime, timedelta
from functools import cached_property

from django.db.models import Q
from django.utils import timezone

from accounts.models import User
from games.boards.codes import Remark
from games.models import Hold, Origin, Seat, Status, Table, TableRequest
from games.tables.locked_table import LockedTable
from games.tables.mending import turns
from games.tables.seats import ways_in

Kind = TableRequest.Kind
State = TableRequest.State

LIFETIME = timedelta(days=14)
SILENT_AFTER = timedelta(days=3)
"""At a table with no clock, and for a voter who has not looked at a request about a silent player."""
LONE_VOTER_WAIT = timedelta(days=1)
"""For a claim that only one person can confirm, who might be the one claiming. The old browser can refuse meanwhile."""


def can_be_mended(table: Table) -> bool:
    is_with_moderator = table.hold in (Hold.MODERATOR, Hold.SET_ASIDE)
    return table.status == Status.RUNNING and not (table.is_competitive or table.guided or is_with_moderator)


def is_silent(table: Table, seat: Seat) -> bool:
    """Whether the seat's player is unresponsive: away, overdue or, with no clock, long awaited. Never on holiday."""
    if not seat.has_player or seat.on_holiday:
        return False
    if seat.is_away or seat.misses:
        return True
    now = timezone.now()
    if table.pace_hours:
        return seat.deadline is not None and seat.deadline <= now
    return not table.hold and seat.waiting_since is not None and seat.waiting_since <= now - SILENT_AFTER


def may_be_claimed(seat: Seat, seats: Sequence[Seat]) -> bool:
    """Whether the seat's player depends on the others to get back in, and there is another."""
    has_no_way_in = seat.user is not None and seat.has_player and not ways_in.has_way_back_in(seat.user)
    return has_no_way_in and any(other is not seat for other in people(seats))


def people(seats: Sequence[Seat]) -> list[Seat]:
    """The seats held by somebody who can vote, which a player's own program cannot."""
    return [seat for seat in seats if seat.has_player and not seat.bot_owner_id]


def present(table: Table, seats: Sequence[Seat]) -> list[Seat]:
    return [seat for seat in people(seats) if not (seat.on_holiday or is_silent(table, seat))]


class Ballot:
    """A `TableRequest` and its votes, evaluated against the table's current state."""

    def __init__(self, request: TableRequest, table: Table, seats: Sequence[Seat]) -> None:
        self.request, self.table, self.seats = request, table, seats
        self.kind, self.seat = request.kind, seats[request.seat]

    @property
    def is_open(self) -> bool:
        return self.request.state == State.OPEN

    @cached_property
    def stands(self) -> bool:
        """Whether the request is still valid: not closed, expired, or overtaken by a change at the table."""
        request, table, seat = self.request, self.table, self.seat
        if request.state == State.CLOSED or table.status != Status.RUNNING:
            return False
        if self.kind == Kind.CLAIM and not self.is_open:
            return all(other.user_id != request.holder_id for other in self.seats)
        if timezone.now() > request.created_at + LIFETIME:
            return False
        if self.kind == Kind.GO_BACK:
            return can_be_mended(table) and self.turn is not None
        if seat.user_id != request.holder_id:
            return False
        if self.kind == Kind.CLAIM:
            return may_be_claimed(seat, self.seats)
        if self.kind == Kind.HAND_ON:
            # The holder's own offer ends when they leave. A spare seat's is made by the account that it merged into.
            return can_be_mended(table) and (seat.has_player or request.asker_id != request.holder_id)
        has_enough_voters = not self.is_open or len(self.voters) >= (2 if self.kind == Kind.TO_FRIEND else 1)
        return can_be_mended(table) and is_silent(table, seat) and has_enough_voters and not self._has_been_back()

    def _has_been_back(self) -> bool:
        since = self.table.moves.filter(number__gt=self.request.move, actor=self.seat.number)
        return since.filter(Q(origin=Origin.PERSON) | Q(remark=Remark.BACK)).exists()

    @cached_property
    def turn(self) -> turns.Turn | None:
        """The turn to go back to, while it is within reach."""
        found = turns.last_round(self.table) if self.kind == Kind.GO_BACK else []
        return next((turn for turn in found if turn.move == self.request.move), None)

    @property
    def cards_seen(self) -> int:
        """The total of hidden cards seen since the target turn. A vote to go back lapses when this changes."""
        return sum(self.turn.cards_seen) if self.turn else 0

    @cached_property
    def voters(self) -> list[Seat]:
        if self.kind == Kind.GO_BACK:
            return people(self.seats)
        others = [seat for seat in people(self.seats) if seat is not self.seat]
        if self.kind == Kind.CLAIM:
            return others
        here = present(self.table, others)
        return [seat for seat in others if self.has_agreed(seat) or (seat in here and not self._is_unheard(seat))]

    def _is_unheard(self, seat: Seat) -> bool:
        """Whether a voter has long not visited since the request. Two may be absent while only one is awaited."""
        asked_at = self.request.created_at
        return timezone.now() > asked_at + SILENT_AFTER and (seat.present_at is None or seat.present_at < asked_at)

    def has_agreed(self, seat: Seat) -> bool:
        return self.request.agreed.get(str(seat.user_id)) == self.cards_seen

    @property
    def undecided(self) -> list[Seat]:
        return [seat for seat in self.voters if not self.has_agreed(seat)]

    @property
    def not_before(self) -> datetime | None:
        """The end of a single-voter claim's waiting period, if still ahead. Approval from the old browser ends it."""
        end = self.request.created_at + LONE_VOTER_WAIT
        must_wait = self.kind == Kind.CLAIM and len(self.voters) == 1 and not self.has_agreed(self.seat)
        return end if must_wait and end > timezone.now() else None

    @property
    def is_carried(self) -> bool:
        return self.is_open and self.stands and not self.undecided and self.not_before is None


def standing(table: Table, seats: Sequence[Seat]) -> list[Ballot]:
    """The table's requests that are still valid, oldest first."""
    if not table.has_requests:
        return []
    stored = table.requests.exclude(state=State.CLOSED).select_related("asker", "holder").order_by("pk")
    return [ballot for ballot in (Ballot(request, table, seats) for request in stored) if ballot.stands]


def store(
    locked: LockedTable, kind: Kind, asker: User, seat: Seat, move: int, state: State = State.OPEN
) -> TableRequest:
    """Store a new request. Those that have lapsed are closed first, so that none comes back to life."""
    table = locked.table
    alive = [ballot.request.pk for ballot in standing(table, locked.seats)]
    table.requests.exclude(pk__in=alive).exclude(state=State.CLOSED).update(state=State.CLOSED)
    table.has_requests = True
    locked.mark_changed()
    return table.requests.create(
        kind=kind, state=state, asker=asker, seat=seat.number, holder=seat.user, move=move, created_at=locked.now
    )
