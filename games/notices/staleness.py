"""Predicates for whether a notice is still current, which `kinds` assigns to each kind."""

from games.boards.codes import Remark
from games.models import Channel, Notice, Origin, Status
from games.notices.recipient import Recipient
from games.tables import starting
from games.tables.mending import requests


def is_unread(notice: Notice, recipient: Recipient | None) -> bool:
    return not notice.read_at


def channel_still_fails(notice: Notice, recipient: None) -> bool:
    """One that was switched off has recovered once it is on again, and one that stayed on once a message arrives."""
    is_on = Channel.objects.filter(pk=notice.details.get("channel"), off_reason="")
    recovered = is_on if notice.details.get("reason") else is_on.filter(failing_since=None)
    return not notice.read_at and not recovered.exists()


def is_same_epoch(notice: Notice, recipient: Recipient) -> bool:
    """False once the game has been rolled back."""
    return notice.epoch == recipient.table.epoch


def is_fresh_news(notice: Notice, recipient: Recipient) -> bool:
    return not notice.read_at and is_same_epoch(notice, recipient)


def is_unanswered(notice: Notice, recipient: Recipient) -> bool:
    table, seat = recipient.table, recipient.seat
    # A table that resumes asks its questions again.
    is_moving = table.status == Status.RUNNING and not table.hold and is_same_epoch(notice, recipient)
    return is_moving and seat is not None and not seat.bot_plays and seat.prompt == notice.prompt


def has_not_played_yet(notice: Notice, recipient: Recipient) -> bool:
    if recipient.seat is None or not is_fresh_news(notice, recipient):
        return False
    return not recipient.table.moves.filter(actor=recipient.seat.number, origin=Origin.PERSON).exists()


def remark_holds(notice: Notice, recipient: Recipient) -> bool:
    """Whether a notice about a table is still current. One that asks for something is stale once that is done."""
    if not is_fresh_news(notice, recipient):
        return False
    table = recipient.table
    about = next((seat for seat in recipient.seats if seat.number == notice.details["seat"]), None)
    match notice.details["remark"]:
        case Remark.FULL:
            return table.status == Status.OPEN and len(recipient.seats) == table.size
        case Remark.ROLL_CALL:
            return table.status == Status.OPEN and recipient.seat in starting.unconfirmed(table, recipient.seats)
        case Remark.NEW_HOST:
            return table.status == Status.OPEN
        case Remark.WANTS_PAUSE | Remark.WANTS_CANCEL:
            return bool(about and about.vote and recipient.seat and recipient.seat.vote != about.vote)
        case Remark.ROUND_ENDING:
            return not table.is_over
        case Remark.NUDGED:
            return about is not None and about.prompt == notice.prompt
        case Remark.ASKS_TO_GO_BACK | Remark.ASKS_FOR_BOT | Remark.ASKS_FOR_FRIEND | Remark.SEAT_CLAIMED:
            asking = (each for each in requests.standing(table, recipient.seats) if each.is_open)
            return any(each.request.pk == notice.details["request"] for each in asking)
        case Remark.AWAY | Remark.GIVEN_TO_BOT | Remark.OFFERED_TO_FRIEND:
            return about is not None and about.is_away
    return True
