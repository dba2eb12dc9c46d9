"""Lists of tables, each from a fixed number of queries that read only the rows shown or the player's own."""

import hashlib
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any

from django.db.models import F, Q
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext

from accounts.faces import Face, told_apart
from accounts.models import User
from games.boards import boards
from games.boards.contract import Board
from games.lobby.game_summary import summarize
from games.models import Block, Control, Invitation, Seat, Status, Table, Watchers
from games.tables import starting, terms
from games.tables.clocks import timing
from games.tables.history import log
from games.tables.results import verdict
from games.tables.summaries import TableSummary
from jaliz_site.wording import day, listed, moment, name, relative, span

LATELY_ENDED = 5
MOST_INVITATIONS = 20
_SEAT_BULK = ("orders", "checkpoints", "clock")
_BULK = ("orders", "table__seed", "table__result", "table__state")


@dataclass
class Listing:
    """A table as a line of a list."""

    table: TableSummary
    address: str
    company: str
    facts: list[str]
    calls: str = ""
    """A badge such as "Your move", if the table waits for the reader."""
    question: str = ""
    """What its game asks of the reader."""
    picture: str = ""
    """The same as HTML."""
    faces: Sequence[Face] = ()
    time_left: str = ""

    @property
    def board(self) -> Board[Any]:
        return boards()[self.table.game]


@dataclass
class ListingPage:
    listings: list[Listing]
    before: int | None
    """Where the next page starts, if there is one."""

    def __bool__(self) -> bool:
        return bool(self.listings or self.before)


@dataclass
class MyTables:
    waiting: list[Listing] = field(default_factory=list)
    invitations: list[Listing] = field(default_factory=list)
    running: list[Listing] = field(default_factory=list)
    unstarted: list[Listing] = field(default_factory=list)
    ended: list[Listing] = field(default_factory=list)

    @property
    def any(self) -> bool:
        return any(vars(self).values())

    @property
    def digest(self) -> str:
        """A hash of what the lists show, to detect changes."""
        shown = [
            [(it.address, it.company, it.facts, it.calls, it.question) for it in part] for part in vars(self).values()
        ]
        return hashlib.blake2s(repr(shown).encode(), digest_size=8).hexdigest()


def urgency(seat: Seat) -> tuple[bool, datetime]:
    """A sort key for games that wait: the nearest deadline first, and a skipped game last."""
    assert seat.waiting_since is not None
    if seat.skipped_at and seat.skipped_at >= seat.waiting_since:
        return True, seat.skipped_at
    return False, seat.deadline or seat.waiting_since


def mine(user: User, link: str = "") -> MyTables:
    """A player's tables. `link` is an invitation link that they have opened and not yet answered."""
    own = user.seats.exclude(control=Control.RESIGNED).select_related("table")
    # Asking by `ended_at`, which has no index, keeps the planner on this player's seats and off everybody's tables.
    live = list(own.filter(table__ended_at=None).defer(*_BULK[:-1]).order_by(F("table__active_at").desc()))
    ended = list(own.filter(table__ended_at__isnull=False).defer(*_BULK).order_by("-table__ended_at")[:LATELY_ENDED])
    invitations = user.invitations.select_related("table").defer(*_BULK[1:]).order_by("-pk")[:MOST_INVITATIONS]
    invited = {invitation.table: invitation.table.get_absolute_url() for invitation in invitations}
    if link and (linked := Table.objects.listed().filter(link=link, status=Status.OPEN).first()):
        invited.setdefault(linked, reverse("invitation_link", args=[link]))
    seats = _seats_at([*(seat.table for seat in live + ended), *invited])

    found = MyTables()
    for seat in sorted((seat for seat in live if seat.waiting_since), key=urgency):
        listing = _own(seat, seats[seat.table_id], _deadline(seat), gettext("Your move"))
        listing.time_left = _time_left(seat)
        found.waiting.append(listing)
    for seat in (seat for seat in live if not seat.waiting_since):
        table, others = seat.table, seats[seat.table_id]
        if table.status == Status.OPEN:
            call = _call_before_start(seat, others)
            (found.waiting if call else found.unstarted).append(_own(seat, others, [_filled(table, others)], call))
        elif seat.is_away:
            found.waiting.append(_own(seat, others, [gettext("A bot is minding your seat.")], gettext("Come back")))
        else:
            found.running.append(_own(seat, others, progress(table, others)))
    for table, address in invited.items():
        if all(seat.user_id != user.pk for seat in seats[table.pk]):
            found.invitations.append(of_public(table, seats[table.pk], address, gettext("You are invited")))
    found.ended = [_own(seat, seats[seat.table_id], _outcome(seat, seats[seat.table_id])) for seat in ended]
    return found


def public(status: Status, reader: User | None, *, most: int, before: int | None = None) -> ListingPage:
    """The newest public tables, but for the reader's own and those of anybody they have blocked or are blocked by."""
    newest = Table.objects.listed().filter(Q(pk__lt=before) if before else Q(), status=status).order_by("-pk")
    # SQLite uses the index for `public IN (1)`, and not for the bare `public` that `public=True` would give.
    public = Q(public__in=[True])
    # Each of these has an index, which their OR would not use.
    kinds = [public] if status == Status.OPEN else [public & Q(watchers=""), Q(watchers=Watchers.ANYBODY)]
    tables = sorted((table for kind in kinds for table in newest.filter(kind)[: most + 1]), key=lambda it: -it.pk)
    if not tables:
        return ListingPage([], None)
    seats = _seats_at(tables[:most])
    kept: Counter[int] = Counter()
    if status == Status.OPEN:
        # An invitation keeps a seat, and its holder finds the table among their own.
        kept.update(Invitation.objects.filter(table__in=tables[:most]).values_list("table_id", flat=True))
    hidden = set()
    if reader:
        blocks = Block.objects.filter(Q(by=reader) | Q(user=reader)).values_list("by", "user")
        hidden = {reader.pk, *(player for pair in blocks for player in pair)}
    listings = [
        of_public(table, seats[table.pk], table.get_absolute_url())
        for table in tables[:most]
        if hidden.isdisjoint(seat.user_id for seat in seats[table.pk])
        and (status != Status.OPEN or len(seats[table.pk]) + kept[table.pk] < table.size)
    ]
    return ListingPage(listings, tables[most - 1].pk if len(tables) > most else None)


def _seats_at(tables: Iterable[Table]) -> dict[int, list[Seat]]:
    found = defaultdict(list)
    for seat in Seat.objects.filter(table__in=list(tables)).select_related("user").defer(*_SEAT_BULK):
        found[seat.table_id].append(seat)
    for seats in found.values():
        seats.sort(key=lambda seat: seat.number)
    return found


def _names(seats: Iterable[Seat]) -> str:
    return listed(name(seat.name) for seat in seats)


def _faces(seats: Sequence[Seat]) -> Sequence[Face]:
    return told_apart([seat.face for seat in seats], [seat.name for seat in seats])


def _own(seat: Seat, seats: Sequence[Seat], facts: list[str], calls: str = "") -> Listing:
    others = [other for other in seats if other != seat]
    company = gettext("With %(players)s") % {"players": _names(others)} if others else ""
    listing = Listing(TableSummary.of(seat.table), seat.table.get_absolute_url(), company, facts, calls)
    listing.faces = [face for face, each in zip(_faces(seats), seats, strict=True) if each != seat]
    if seat.table.status == Status.RUNNING:
        listing.question, scores, listing.picture = summarize(seat.table, seat, seats)
        listing.facts = [scores, *facts] if scores else facts
    return listing


def of_public(table: Table, seats: Sequence[Seat], address: str, calls: str = "") -> Listing:
    facts = [" · ".join([*boards()[table.game].describe_options(table.read_options()), terms.pace(table.pace_hours)])]
    if table.rated:
        facts.append(gettext("Rated game"))
    if table.status == Status.OPEN:
        facts.append(_filled(table, seats))
        if table.min_reliability and not calls:
            facts.append(terms.reliability(table.min_reliability))
    return Listing(TableSummary.of(table), address, _names(seats), facts, calls, faces=_faces(seats))


def _filled(table: Table, seats: Sequence[Seat]) -> str:
    return terms.free_seats(table.size - len(seats))


def _call_before_start(seat: Seat, seats: Sequence[Seat]) -> str:
    table = seat.table
    if seat in starting.unconfirmed(table, seats):
        return gettext("Are you still there?")
    is_ready = len(seats) == table.size and not table.roll_call_until
    return gettext("Ready to start") if is_ready and table.host_id == seat.user_id else ""


def _shown_deadline(seat: Seat) -> datetime | None:
    table, clock = seat.table, timing.clock_of(seat)
    # A table with no clock times only its windows for offers.
    is_timed = table.pace_hours or (clock and clock.allowance == table.window_minutes * 60)
    return seat.deadline if is_timed and not (table.guided or table.hold) else None


def _time_left(seat: Seat) -> str:
    if (deadline := _shown_deadline(seat)) is None:
        return ""
    left = deadline - timezone.now()
    return span(left) if left.total_seconds() > 0 else gettext("Time is up")


def _deadline(seat: Seat) -> list[str]:
    assert seat.waiting_since is not None
    if seat.table.hold:
        return [seat.table.get_hold_display()]
    if seat.deadline is None or _shown_deadline(seat) is None:
        return [gettext("Waiting since %(time)s") % {"time": moment(seat.waiting_since)}]
    if seat.deadline <= timezone.now():
        return [gettext("Overdue since %(time)s") % {"time": moment(seat.deadline)}]
    return [gettext("Due %(soon)s: %(time)s") % {"soon": relative(seat.deadline), "time": moment(seat.deadline)}]


def progress(table: Table, seats: Sequence[Seat]) -> list[str]:
    if table.hold:
        return [table.get_hold_display()]
    asked = [seat for seat in seats if seat.prompt]
    return [gettext("Waiting for %(players)s") % {"players": _names(asked)}] if asked else []


def _outcome(seat: Seat, seats: Sequence[Seat]) -> list[str]:
    table = seat.table
    assert table.ended_at is not None
    return [verdict.sentence(table, seats, log.reader_at(seats, seat.number)), day(table.ended_at)]
