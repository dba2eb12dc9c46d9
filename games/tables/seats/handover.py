"""Handing a seat to a bot or to another person."""

from contextlib import suppress

import msgspec

from accounts.models import User
from games.boards.codes import RefusalCode, Remark
from games.models import CardViewer, Departure, Seat, Status
from games.rules.contract import Refusal
from games.tables import admission
from games.tables.locked_table import LockedTable
from games.tables.locking import lock_table
from games.tables.moderating import ModeratorRefusalCode
from games.tables.seats import control, holders, resigning
from games.tables.seats.holders import Handover


def hand_to_bot(locked: LockedTable, seat: Seat, reason: str) -> None:
    """A moderator's removal of a player. The seat keeps their name and record."""
    locked.require_running()
    if not seat.has_player:
        raise Refusal(ModeratorRefusalCode.ALREADY_SO)
    control.hand_to_bot(locked, seat, Departure.REMOVED, reason=reason)


def hand_over(locked: LockedTable, seat: Seat, person: User, moderator: User, reason: str) -> User | None:
    """Give a seat to a person, or back to the one who left it. Returns whoever has lost it."""
    locked.require_running()
    if moderator.pk in (person.pk, person.bot_owner_id):
        raise Refusal(ModeratorRefusalCode.SEAT_FOR_SELF)
    return give_seat(locked, seat, person, Remark.HANDED_OVER, reason=reason)


def give_seat(locked: LockedTable, seat: Seat, person: User, remark: Remark, **details: int | str) -> User | None:
    """Put a person in a seat of a running game, and log that as `remark`. Returns whoever has lost the seat."""
    table, former, returns = locked.table, seat.user, seat.user_id == person.pk
    if returns and seat.has_player:
        raise Refusal(RefusalCode.SEATED)
    control.empty(seat)
    admission.check_may_sit(locked, person)
    control.seat_person(locked, seat, person)
    if returns:
        locked.remark(Remark.HANDED_BACK, seat, tell=True, **details)
        return None
    if former:
        record = {"held_seat": True, "on_time": seat.on_time, "late": seat.late}
        CardViewer.objects.update_or_create(table=table, user=former, defaults=record)
        if table.host_id == former.pk:
            table.host = person
    seat.on_time = seat.late = seat.seen_move = 0
    seat.notices_off, seat.mail_off, seat.present_at, seat.skipped_at = False, False, None, None
    seat.coached = not person.seats.filter(table__game=table.game, rank__gt=0).exists()
    locked.remark(remark, seat, tell=True, was=former.pk if former else 0, **details)
    holders.record(table, Handover(table.last_move, seat.number, former.pk if former else None, seat.bot_name))
    return former if former and not former.deleted_at else None


def return_kept_seats(user: User, reason: str = "") -> None:
    """Give a player whose suspension has ended the seats that were kept for them. `reason` is a moderator's."""
    for table_id in (
        resigning.own_seats(user).exclude(kept_until=None).order_by("table_id").values_list("table_id", flat=True)
    ):
        # A table that cannot be read is a moderator's to mend, and must not keep the player from the others.
        with suppress(msgspec.DecodeError), lock_table(table_id) as locked:
            for seat in locked.seats:
                if seat.user_id == user.pk and seat.kept_until and locked.table.status == Status.RUNNING:
                    control.seat_person(locked, seat, user)
                    locked.remark(
                        Remark.HANDED_BACK if reason else Remark.SEAT_RETURNED, seat, tell=True, reason=reason
                    )
