"""Taking a game back to an earlier move. Nothing is erased: later moves are marked undone, and a new epoch begins."""

from typing import Any

from django.db.models import Max, QuerySet

from games.models import Move, Table
from games.play import oversight, replay
from games.play.codes import Remark, Why
from games.play.oversight import Barred
from games.play.sitting import Sitting
from games.rules.codec import codec
from games.rules.contract import Refusal


def standing_moves(table: Table) -> QuerySet[Move]:
    """The entries that made the game what it is."""
    return Move.objects.filter(table_id=table.pk, undone=False, remark="")


def last_move(table: Table) -> int:
    return standing_moves(table).order_by("-number").values_list("number", flat=True).first() or 0


def points(table: Table) -> list[int]:
    """The moves that the game can go back to, oldest first: the last of each batch, since a batch is one step.

    The game's last move is one only where the stored state is broken, which going "back" to it mends.
    """
    ends = sorted(standing_moves(table).values("batch").annotate(end=Max("number")).values_list("end", flat=True))
    return ends[:-1] if oversight.is_readable(table) else ends


def state_at(table: Table, number: int) -> Any:
    if number not in points(table):
        raise Refusal(Why.NO_SUCH_MOVE)
    try:
        return replay.state_at(table, number)
    except Refusal:
        raise Refusal(Why.NO_SUCH_MOVE) from None


def shows_cards(table: Table, move: Move) -> bool:
    """Whether somebody learned a hidden card by the move."""
    rules = table.played.rules
    return any(map(rules.shows_cards, codec(rules).happenings(move.happenings)))


def roll_back(at: Sitting, number: int, seen: int, reason: str) -> None:
    """`seen` is the last move that the moderator's preview knew of: no later one is undone unawares."""
    at.require_running()
    table = at.table
    if seen != last_move(table):
        raise Refusal(Barred.MOVED_ON)
    at.restore(state_at(table, number))
    standing_moves(table).filter(number__gt=number).update(undone=True)
    table.epoch += 1
    oversight.forget_failures(at)
    for seat in at.seats:
        seat.vote = ""
        oversight.ask_afresh(seat)
        at.leave_bot_orders(seat)
    at.remark(Remark.ROLLED_BACK, tell=True, move=number, reason=reason)
