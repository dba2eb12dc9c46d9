"""Whether a notice is still worth sending, and from when. Mail and every channel ask here."""

from collections.abc import Sequence
from datetime import datetime, timedelta

from accounts.models import User
from games.models import Notice
from games.notices.kinds import KINDS, SWITCHES
from games.notices.recipient import Recipient
from games.tables.locked_table import MAIL_WAIT, PRESENT_FOR


def is_wanted(notice: Notice, user: User, recipient: Recipient | None) -> bool:
    """Whether to mail the notice, given the user's mail settings and whether it is still current."""
    is_on = notice.kind in SWITCHES and notice.kind not in user.mail_off
    seat = recipient.seat if recipient else None
    is_table_off = seat is not None and seat.mail_off and notice.kind != Notice.Kind.MODERATOR
    return user.gets_mail and is_on and not is_table_off and is_worth_telling(notice, user, recipient)


def is_worth_telling(notice: Notice, user: User, recipient: Recipient | None) -> bool:
    """Whether to send it at all, by mail or to any channel."""
    declared = KINDS[notice.kind]
    is_silenced = user.is_suspended or bool(recipient and recipient.seat and recipient.seat.notices_off)
    return (declared.always_arrives or not is_silenced) and declared.is_current(notice, recipient)


def ready_at(notices: Sequence[Notice], recipient: Recipient | None, now: datetime) -> datetime:
    """When to send one mail with all these notices. If some are questions, other news does not bring it forward."""
    present_at = recipient.seat.present_at if recipient and recipient.seat else None
    leading = [notice for notice in notices if KINDS[notice.kind].wait is None] or notices
    return min(max(notice.due_at or now, waits_until(notice, present_at)) for notice in leading)


def waits_until(notice: Notice, present_at: datetime | None) -> datetime:
    earliest = notice.created_at + (KINDS[notice.kind].wait or timedelta())
    if present_at is None:
        return earliest
    if present_at < notice.created_at:
        # They were here, but may have left: an open tab will have reported in again by then.
        return max(earliest, present_at + PRESENT_FOR)
    # Counted from the notice, so a tab left open all night delays the mail only once.
    return max(earliest, notice.created_at + MAIL_WAIT)
