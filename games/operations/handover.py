"""Handing a seat to a bot or to another person."""

from accounts.models import User
from games.lobby import admission
from games.models import Control, Hold, Insider, Seat
from games.operations import resigning
from games.operations.moderating import ModeratorRefusalCode
from games.play import timing
from games.play.codes import RefusalCode, Remark
from games.play.locked_table import LockedTable
from games.rules.contract import Refusal


def hand_to_bot(locked: LockedTable, seat: Seat, reason: str) -> None:
    """As if its player had resigned: the seat keeps their name and record."""
    locked.require_running()
    if not seat.is_kept:
        raise Refusal(ModeratorRefusalCode.ALREADY_SO)
    resigning.hand_to_bot(locked, seat)
    locked.remark(Remark.HANDED_TO_BOT, seat, tell=True, reason=reason)


def hand_over(locked: LockedTable, seat: Seat, person: User, moderator: User, reason: str) -> User | None:
    """Give a seat to a person, or back to the one who left it. Returns whoever has lost it."""
    locked.require_running()
    if person.pk == moderator.pk:
        raise Refusal(ModeratorRefusalCode.SEAT_FOR_SELF)
    former, was_kept, returns = seat.user, seat.is_kept, seat.user_id == person.pk
    if returns and was_kept:
        raise Refusal(RefusalCode.SEATED)
    seat.user, seat.control = None, Control.BOT
    admission.check_may_sit(locked, person)
    if not returns:
        if former:
            record = {"held_seat": True, "on_time": seat.on_time, "late": seat.late}
            Insider.objects.update_or_create(table=locked.table, user=former, defaults=record)
        seat.on_time = seat.late = seat.seen_move = 0
        seat.muted, seat.present_at, seat.skipped_at = False, None, None
        seat.coached = not person.seats.filter(table__game=locked.table.game, rank__gt=0).exists()
    if former and locked.table.host_id == former.pk:
        locked.table.host = person
    seat.user, seat.control, seat.confirmed_at = person, Control.PERSON, locked.now
    seat.orders, seat.vote, seat.misses = "", "", 0
    reset_prompt(seat)
    if locked.table.hold == Hold.ASLEEP:
        locked.set_hold(None)
    locked.table.active_at = locked.now
    if returns:
        locked.remark(Remark.HANDED_BACK, seat, tell=True, reason=reason)
    else:
        # `was` lets a later reader of the log tell whose the earlier moves were.
        locked.remark(Remark.HANDED_OVER, seat, tell=True, reason=reason, was=former.pk if former else 0)
    return former if was_kept else None


def reset_prompt(seat: Seat) -> None:
    """The sitting's end then gives the seat's prompt a new clock and a new notice."""
    seat.prompt, seat.bot_actions = "", 0
    timing.set_clock(seat, None)
