"""The status of a running table, apart from its cards: who is awaited and by when, and the open votes."""

from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Any

from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.faces import Face
from games.models import Seat, Vote
from games.rules.contract import TABLE
from games.tables.clocks import timing
from games.tables.summaries import SeatSummary
from games.tables.viewer import TableViewer
from jaliz_site import wording

URGENT = timedelta(hours=3)


@dataclass(frozen=True)
class Wait:
    seat: SeatSummary
    sentence: str
    may_give_time: bool
    may_ask_for_move: bool


@dataclass(frozen=True)
class TimeLeft:
    sentence: str
    short: str
    face: Face | None
    """Whose clock it is, if not the reader's."""
    is_urgent: bool


def tag(seat: Seat) -> str:
    return seat.absence or (_("On holiday") if seat.on_holiday else "")


def clocks(viewer: TableViewer) -> dict[str, Any]:
    """The reader's own deadline and the others', in whole sentences and in short."""
    every = _waits(viewer)
    timing = [wait.sentence for wait in every if wait.seat.number == viewer.reader.seat]
    in_line = {viewer.seats[prompt.actor].bot_plays for prompt in viewer.prompts if prompt.people_first}
    if in_line == {True, False}:
        timing.append(_("Bots answer after the people have."))
    return {
        "timing": " ".join(timing),
        "is_overdue": any(wait.may_ask_for_move for wait in every),
        "waits": [wait for wait in every if wait.seat.number != viewer.reader.seat],
        "time_left": _time_left(viewer, [viewer.seats[wait.seat.number] for wait in every]),
    }


def _time_left(viewer: TableViewer, timed: list[Seat]) -> TimeLeft | None:
    """One clock in a few words, for the bar: the reader's own, or else the one that runs out first."""
    deadlines = sorted((seat is not viewer.seat, seat.deadline, seat.number) for seat in timed if seat.deadline)
    if not deadlines:
        return None
    is_another, deadline, number = deadlines[0]
    left = deadline - timezone.now()
    if left > timedelta():
        words = _("%(name)s has %(time)s") if is_another else _("You have %(time)s")
    else:
        words = _("%(name)s is out of time") if is_another else _("You are out of time")
    words %= {"name": viewer.reader.names[number], "time": wording.span(left)}
    short = wording.span(left) if left > timedelta() else _("Time is up")
    return TimeLeft(words, short, viewer.reader.face(number) if is_another else None, not is_another and left < URGENT)


def _waits(viewer: TableViewer) -> list[Wait]:
    """The people whose clocks are worth showing."""
    table, found = viewer.table, []
    for prompt in viewer.prompts:
        seat = None if prompt.actor == TABLE else viewer.seats[prompt.actor]
        if seat is None or seat.deadline is None:
            continue
        is_opponent = viewer.plays and seat is not viewer.seat
        overdue = seat.deadline <= timezone.now()
        may_ask = is_opponent and overdue and not timing.is_automatic(table, prompt)
        timed = timing.is_timed(table, prompt)
        if timed or may_ask:
            sentence = _sentence(viewer, seat, seat.deadline, overdue)
            found.append(Wait(SeatSummary.of(seat), sentence, is_opponent and timed, may_ask))
    return found


def _sentence(viewer: TableViewer, seat: Seat, deadline: datetime, overdue: bool) -> str:
    if seat is viewer.seat:
        sentence = _("Your time ran out on %(when)s.") if overdue else _("You have until %(when)s.")
    elif overdue:
        sentence = _("The time for %(name)s ran out on %(when)s.")
    elif seat.on_holiday:
        sentence = _("%(name)s is on holiday, and has until %(when)s.")
    else:
        sentence = _("%(name)s has until %(when)s.")
    return sentence % {"name": viewer.reader.names[seat.number], "when": wording.moment(deadline)}


def wishes(viewer: TableViewer) -> list[tuple[Vote, str]]:
    """Each open vote to pause or cancel, with a sentence naming who has voted for it."""
    found = []
    for wish in Vote if any(seat.vote for seat in viewer.seats) else ():
        if names := [viewer.reader.names[seat.number] for seat in viewer.seats if seat.vote == wish]:
            sentence = (
                _("Pause the game? Asked by %(names)s.")
                if wish == Vote.PAUSE
                else _("For cancelling the game: %(names)s.")
            )
            found.append((wish, sentence % {"names": wording.listed(names)}))
    return found
