"""A game's result in words. Every page, notice and picture that tells a result takes it from here."""

from collections.abc import Sequence
from typing import NamedTuple

from django.utils.translation import gettext as _

from accounts.models import User
from games.boards.contract import Reader
from games.models import Ending, Seat, Status, Table
from games.tables.results import places
from games.tables.seats import holders
from jaliz_site import wording


class Row(NamedTuple):
    """One seat's line of a result."""

    seat: int
    place: int
    name: str
    score: int
    why_placed: str


def sentence(table: Table, seats: Sequence[Seat], reader: Reader) -> str:
    """Who won a game that is over, or why nobody did."""
    if table.status == Status.FINISHED:
        return who_won(places.winners(seats), reader)
    if table.ending in (Ending.AS_IT_STOOD, Ending.LAST_DAY):
        return _("It is too early to name a winner, so the game has no result.")
    return table.get_ending_display()


def who_won(winners: Sequence[int], reader: Reader) -> str:
    others = [reader.names[seat] for seat in winners if seat != reader.seat]
    if not winners:
        return _("Nobody wins, since nobody stayed to the end.")
    if reader.seat in winners:
        return _("You share the win with %(names)s!") % {"names": wording.listed(others)} if others else _("You win!")
    if len(others) == 1:
        return _("%(name)s wins.") % {"name": others[0]}
    return _("The win is shared by %(names)s.") % {"names": wording.listed(others)}


def rows(table: Table, seats: Sequence[Seat]) -> list[Row]:
    """The best first; none for a game with no result."""
    placed = sorted((seat for seat in seats if seat.place), key=lambda seat: seat.place or 0)
    return [Row(seat.number, seat.place or 0, seat.name, seat.score or 0, why_placed(table, seat)) for seat in placed]


def of_player(table: Table, seat: Seat | None) -> str:
    """One player's result in a finished game, as text. `seat` is None if they were replaced."""
    if seat is None:
        return _("Replaced, which counts as last place") if table.is_competitive else _("Replaced during the game")
    if table.is_competitive and seat.number in places.replaced(table):
        return _("Played as a substitute")
    if seat.place is None:
        return seat.absence or table.get_ending_display()
    figures = {"rank": seat.place, "size": table.size, "score": seat.score or 0}
    said = _("Place %(rank)s of %(size)s, with a score of %(score)s")
    said %= {name: wording.number(figure) for name, figure in figures.items()}
    return " · ".join(filter(None, [said, why_placed(table, seat)]))


def why_placed(table: Table, seat: Seat) -> str:
    """Why a seat is placed lower than its score would have it, if it is."""
    first_holder = next(
        (each.user_id for each in holders.handovers(table) if each.seat == seat.number and each.user_id), 0
    )
    if first_holder and table.is_competitive:
        return _("Substitute: the last place is for %(name)s") % {
            "name": wording.name(User.objects.name_of(first_holder))
        }
    if seat.has_left:
        return seat.absence
    if seat.is_away and table.is_competitive:
        return _("Last, for being away")
    return _("Out after round %(round)s") % {"round": wording.number(seat.out_after)} if seat.out_after else ""
