"""Whether a notice is still worth sending, and from when."""

from collections.abc import Sequence
from datetime import datetime, timedelta

from accounts.models import User
from games.boards.codes import Remark
from games.models import Control, Message, Notice, Origin, Status
from games.notices.recipient import Recipient
from games.tables import starting
from games.tables.locked_table import MAIL_WAIT, PRESENT_FOR

Kind = Notice.Kind

QUESTIONS = (Kind.TURN, Kind.OFFERS, Kind.EVENT, Kind.REMINDER)

# News waits a little for more, or for a question to travel with. Every other kind goes at once.
GATHERS: dict[str, timedelta] = {
    Kind.STARTED: timedelta(minutes=1),
    Kind.MOVED: timedelta(minutes=1),
    Kind.TABLE: timedelta(minutes=1),
    Kind.MENTION: timedelta(minutes=2),
    # An order may fire on every turn, and its whole point is that its owner need not look.
    Kind.ORDER: timedelta(hours=12),
}


def is_wanted(notice: Notice, user: User, recipient: Recipient | None) -> bool:
    """Whether to mail it."""
    if notice.kind == Kind.ACCOUNT:  # It has an account mail of its own, which cannot be turned off.
        return False
    return user.gets_mail and notice.kind not in user.mail_off and is_worth_telling(notice, user, recipient)


def is_worth_telling(notice: Notice, user: User, recipient: Recipient | None) -> bool:
    """Whether to send it at all, by mail or to any channel."""
    if notice.kind in (Kind.CHANNEL, Kind.ACCOUNT):
        return not notice.read_at
    if notice.kind == Kind.LEAGUE:
        return not notice.read_at and not user.is_suspended
    if notice.kind == Kind.MODERATOR:
        return True
    return (
        not user.is_suspended
        and recipient is not None
        and not (recipient.seat and recipient.seat.muted)
        and still_holds(notice, recipient)
    )


def still_holds(notice: Notice, recipient: Recipient) -> bool:
    table, seat = recipient.table, recipient.seat
    if notice.read_at and notice.kind in GATHERS:
        return False
    if notice.kind == Kind.MENTION:
        return mention(notice) is not None
    if notice.epoch != table.epoch:
        return False
    if notice.kind == Kind.REMINDER and not table.pace_hours:
        return False
    if notice.kind in QUESTIONS:
        # A table that resumes asks its questions again.
        is_moving = table.status == Status.RUNNING and not table.hold
        return is_moving and seat is not None and seat.control == Control.PERSON and seat.prompt == notice.prompt
    if notice.kind == Kind.INVITED:
        return table.invitations.filter(user=recipient.user).exists()
    if notice.kind == Kind.STARTED:
        return seat is not None and not table.moves.filter(actor=seat.number, origin=Origin.PERSON).exists()
    return notice.kind != Kind.TABLE or remark_holds(notice, recipient)


def remark_holds(notice: Notice, recipient: Recipient) -> bool:
    """Whether a table's news is still true. Some asks for something, and is overtaken once that is done."""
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
        case Remark.AWAY:
            return about is not None and about.control == Control.AWAY
    return True


def mention(notice: Notice) -> Message | None:
    """The message that named the player, unless it has since been hidden or its writer blocked."""
    shown = Message.objects.filter(hidden=False).exclude(user__blocked_by__by=notice.user_id)
    return shown.select_related("user").filter(pk=notice.details["message"]).first()


def ready_at(notices: Sequence[Notice], recipient: Recipient | None, now: datetime) -> datetime:
    """When one mail with all of these should go. News never hurries a question that is waiting for its player."""
    present_at = recipient.seat.present_at if recipient and recipient.seat else None
    leading = [notice for notice in notices if notice.kind not in GATHERS] or notices
    return min(max(notice.due_at or now, waits_until(notice, present_at)) for notice in leading)


def waits_until(notice: Notice, present_at: datetime | None) -> datetime:
    gathered = notice.created_at + GATHERS.get(notice.kind, timedelta())
    if present_at is None:
        return gathered
    if present_at < notice.created_at:
        # They were here, but may have left: an open tab will have reported in again by then.
        return max(gathered, present_at + PRESENT_FOR)
    # Counted from the notice, so a tab left open all night delays the mail only once.
    return max(gathered, notice.created_at + MAIL_WAIT)
