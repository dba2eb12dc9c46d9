"""The trades and gifts between two players across their games, from what any spectator was told."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime

from accounts.models import User
from games.boards import boards
from games.boards.codes import Remark
from games.models import Origin, Table
from games.rules.contract import SPECTATOR
from games.tables import moderating
from games.tables.history import log

MOST_TABLES = 30


@dataclass(frozen=True)
class Exchange:
    move: int
    at: datetime
    giver: int | None
    """A user's id, or None for a bot; so is `taker`."""
    taker: int | None
    given: list[str]
    paid: list[str]
    by_bot: bool
    """A bot closed it, standing in for one of them."""


@dataclass(frozen=True)
class DealCounts:
    """What one player handed over, to the other one or to everybody else."""

    deals: int
    gifts: int
    given: int
    received: int


@dataclass(frozen=True)
class Comparison:
    tables: list[tuple[Table, list[Exchange]]]
    """The deals between the two, newest table first."""
    tallies: list[tuple[User, DealCounts, DealCounts]]
    """Each player's dealings with the other, and to measure those by, with the rest of the same tables."""


def compare(one: User, other: User) -> Comparison:
    shared = Table.objects.listed().filter(moderating.held_seat(one), moderating.held_seat(other))
    tables = [
        (table, list(_exchanges(table))) for table in shared.exclude(started_at=None).order_by("-pk")[:MOST_TABLES]
    ]
    pair = {one.pk, other.pk}
    between = [(table, [each for each in deals if {each.giver, each.taker} == pair]) for table, deals in tables]
    mutual = [each for _table, deals in between for each in deals]
    rest = [each for _table, deals in tables for each in deals if {each.giver, each.taker} != pair]
    return Comparison(between, [(user, _count(user, mutual), _count(user, rest)) for user in (one, other)])


def _exchanges(table: Table) -> Iterator[Exchange]:
    rules, board = table.played.rules, boards()[table.game]
    entries = list(table.moves.filter(undone=False).order_by("-number"))
    holders: dict[int, int | None] = dict(table.seats.values_list("number", "user_id"))
    # Newest first, so that each hand-over gives the seat's earlier moves back to whoever made them.
    for entry in entries:
        if entry.remark in (Remark.HANDED_OVER, Remark.SUBSTITUTED):
            holders[entry.actor] = (entry.details or {}).get("was") or None
        for deal in filter(None, map(rules.deal, log.told(table, entry, SPECTATOR))):
            given, paid = [board.goods(code) for code in deal.given], [board.goods(code) for code in deal.paid]
            by_bot = entry.origin == Origin.BOT
            yield Exchange(entry.number, entry.at, holders[deal.giver], holders[deal.taker], given, paid, by_bot)


def _count(user: User, exchanges: list[Exchange]) -> DealCounts:
    sides = [(each.given, each.paid) for each in exchanges if each.giver == user.pk]
    sides += [(each.paid, each.given) for each in exchanges if each.taker == user.pk]
    return DealCounts(
        deals=len(sides),
        gifts=sum(not received for _given, received in sides),
        given=sum(len(given) for given, _received in sides),
        received=sum(len(received) for _given, received in sides),
    )
