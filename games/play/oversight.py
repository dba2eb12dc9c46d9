"""What a moderator can do at a table. Each operation runs inside `overseeing`, and has a reason for the players."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import timedelta
from enum import StrEnum
from typing import Any

import msgspec
from django.db.models import Q

from accounts.models import User
from games.models import Control, Ending, Hold, Insider, Message, Origin, Seat, Status, Table
from games.play import absence, admission, chat, lobby, replay, schedule
from games.play.codes import Remark, Why
from games.play.sitting import Sitting, sitting
from games.rules.contract import SPECTATOR, Refusal


class Barred(StrEnum):
    """Refusal codes that only a moderator meets."""

    OWN_TABLE = "moderator_own_table"
    SEAT_FOR_SELF = "moderator_seat_for_self"
    ALREADY_SO = "moderator_already_so"
    MOVED_ON = "moderator_moved_on"
    UNREADABLE = "moderator_unreadable"


def held_seat(user: User, column: str = "pk") -> Q:
    """Selects the rows whose `column` is a table where the user sits or once sat."""
    now = Seat.objects.filter(user=user).values("table_id")
    once = Insider.objects.filter(user=user, held_seat=True).values("table_id")
    return Q(**{f"{column}__in": now}) | Q(**{f"{column}__in": once})


def is_own_table(table: Table, user: User) -> bool:
    return table.seats.filter(user=user).exists() or table.insiders.filter(user=user, held_seat=True).exists()


def is_readable(table: Table) -> bool:
    try:
        table.read_state()
    except msgspec.DecodeError:
        return False
    return True


@contextmanager
def overseeing(table: int | str, moderator: User) -> Iterator[Sitting]:
    """A sitting for somebody who has no stake in the game."""
    try:
        with sitting(table) as at:
            if is_own_table(at.table, moderator):
                raise Refusal(Barred.OWN_TABLE)
            yield at
    except msgspec.DecodeError:
        raise Refusal(Barred.UNREADABLE) from None


def pause(at: Sitting, reason: str) -> None:
    at.require_running()
    if at.table.hold == Hold.MODERATOR:
        raise Refusal(Why.PAUSED)
    _renew_unstopped_clocks(at)
    at.set_hold(Hold.MODERATOR)
    at.remark(Remark.HELD, tell=True, reason=reason)


def resume(at: Sitting, reason: str) -> None:
    """Lift any hold. The workers start afresh on a table that was set aside."""
    at.require_running()
    if not at.table.hold:
        raise Refusal(Why.NOT_PAUSED)
    _renew_unstopped_clocks(at)
    forget_failures(at)
    at.set_hold(None)
    at.remark(Remark.RELEASED, tell=True, reason=reason)


def _renew_unstopped_clocks(at: Sitting) -> None:
    """A table that was too broken for a sitting was set aside with its clocks running, through no player's fault."""
    for seat in at.seats if at.table.hold else ():
        if seat.deadline:
            schedule.set_clock(seat, None)


def forget_failures(at: Sitting) -> None:
    at.table.failures, at.table.last_error = 0, ""


def _require_awaited(at: Sitting, seat: Seat) -> None:
    at.require_running()
    if not seat.clock:
        raise Refusal(Why.NOT_WAITING)


def extend(at: Sitting, seat: Seat, extra: timedelta, reason: str) -> None:
    """Add time to a seat's clock; to one that has run out, counted from now."""
    _require_awaited(at, seat)
    schedule.add_time(at, seat, extra)
    at.remark(Remark.EXTENDED, seat, tell=True, seconds=int(extra.total_seconds()), reason=reason)


def force_move(at: Sitting, seat: Seat, reason: str) -> None:
    """Make the cautious move. It counts against the player only if their time had run out."""
    _require_awaited(at, seat)
    if at.table.is_paused:
        raise Refusal(Why.PAUSED)
    schedule.credit_stops(at)
    if seat.deadline and seat.deadline <= at.now and at.prompts()[seat.number].required:
        seat.misses += 1
        seat.late += 1
    at.remark(Remark.MOVE_FORCED, seat, tell=True, reason=reason)
    absence.move_for(at, seat, Origin.MODERATOR)


def excuse(at: Sitting, seat: Seat, reason: str) -> None:
    """Strike one miss from a player's record, and give them back a seat that a bot took over for it."""
    if not seat.late:
        raise Refusal(Barred.ALREADY_SO)
    seat.late -= 1
    seat.misses = max(seat.misses - 1, 0)
    if seat.control == Control.AWAY:
        seat.control = Control.PERSON
    at.remark(Remark.EXCUSED, seat, tell=True, reason=reason)


def hand_to_bot(at: Sitting, seat: Seat, reason: str) -> None:
    """As if its player had resigned: the seat keeps their name and record."""
    at.require_running()
    if not seat.is_kept:
        raise Refusal(Barred.ALREADY_SO)
    absence.hand_to_bot(at, seat)
    at.remark(Remark.HANDED_TO_BOT, seat, tell=True, reason=reason)


def hand_over(at: Sitting, seat: Seat, person: User, moderator: User, reason: str) -> User | None:
    """Give a seat to a person, or back to the one who left it. Returns whoever has lost it."""
    at.require_running()
    if person.pk == moderator.pk:
        raise Refusal(Barred.SEAT_FOR_SELF)
    former, was_kept, returns = seat.user, seat.is_kept, seat.user_id == person.pk
    if returns and was_kept:
        raise Refusal(Why.SEATED)
    seat.user, seat.control = None, Control.BOT
    admission.check_may_sit(at, person)
    if not returns:
        if former:
            record = {"held_seat": True, "on_time": seat.on_time, "late": seat.late}
            Insider.objects.update_or_create(table=at.table, user=former, defaults=record)
        seat.on_time = seat.late = seat.seen_move = 0
        seat.muted, seat.present_at, seat.skipped_at = False, None, None
        seat.coached = not person.seats.filter(table__game=at.table.game, rank__gt=0).exists()
    if former and at.table.host_id == former.pk:
        at.table.host = person
    seat.user, seat.control, seat.confirmed_at = person, Control.PERSON, at.now
    seat.orders, seat.vote, seat.misses = "", "", 0
    ask_afresh(seat)
    if at.table.hold == Hold.ASLEEP:
        at.set_hold(None)
    at.table.active_at = at.now
    if returns:
        at.remark(Remark.HANDED_BACK, seat, tell=True, reason=reason)
    else:
        # `was` lets a later reader of the log tell whose the earlier moves were.
        at.remark(Remark.HANDED_OVER, seat, tell=True, reason=reason, was=former.pk if former else 0)
    return former if was_kept else None


def ask_afresh(seat: Seat) -> None:
    """The sitting's end then gives the seat's prompt a new clock and a new notice."""
    seat.prompt, seat.bot_actions = "", 0
    schedule.set_clock(seat, None)


def end_as_it_stands(at: Sitting, reason: str) -> None:
    at.require_running()
    forget_failures(at)
    at.end(Ending.AS_IT_STOOD, reason=reason)


def void(at: Sitting, reason: str) -> None:
    """Close a table without a result, or strike out the result that it has. This needs no readable state."""
    table = at.table
    if table.status == Status.CLOSED:
        raise Refusal(Why.OVER)
    if table.started_at and not is_readable(table):
        # Its players' pages still need a board to show: the last one that the log can give.
        with suppress(Exception):
            for _entry, state in replay.states(table):
                at.restore(state)
    table.result = ""
    for seat in at.seats:
        seat.rank = seat.score = None
    forget_failures(at)
    lobby.close(at, Ending.VOID, reason=reason)


def hide_message(at: Sitting, message_id: int, hidden: bool, reason: str) -> Message:
    message = at.table.messages.select_related("user").filter(pk=message_id, hidden=not hidden).first()
    if message is None:
        raise Refusal(Barred.ALREADY_SO)
    message.hidden = hidden
    message.save(update_fields=["hidden"])
    chat.changed(at)
    if hidden:
        at.remark(Remark.MESSAGE_HIDDEN, reason=reason)
    return message


def lock_chat(at: Sitting, locked: bool, reason: str) -> None:
    if at.table.chat_locked == locked:
        raise Refusal(Barred.ALREADY_SO)
    at.table.chat_locked = locked
    chat.changed(at)
    at.remark(Remark.CHAT_LOCKED if locked else Remark.CHAT_UNLOCKED, tell=True, reason=reason)


def remove_title(at: Sitting) -> str:
    title, at.table.title = at.table.title, ""
    if not title:
        raise Refusal(Barred.ALREADY_SO)
    at.show()
    return title


def look(at: Sitting, moderator: User, reason: str) -> Any:
    """The view with every player's hidden cards. Whoever has had it can never sit at this table."""
    at.require_running()
    Insider.objects.get_or_create(table=at.table, user=moderator)
    at.remark(Remark.CARDS_SEEN, tell=True, reason=reason)
    return at.rules.open_view(at.state, SPECTATOR)
