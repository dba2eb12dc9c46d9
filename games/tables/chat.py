"""A table's chat."""

from accounts import limits, names
from accounts.models import User
from accounts.text import clean
from games.boards.codes import RefusalCode
from games.boards.phrases import OFFERED, PHRASES
from games.models import Block, Message, Notice
from games.models.chat import LONGEST_MESSAGE
from games.rules.contract import Refusal
from games.tables.locked_table import LockedTable
from games.tables.locking import lock_table


def say(table: int | str, user: User, typed: str, *, once: str = "") -> None:
    """Add a line, and notify the players that it names with @. May raise `limits.LimitReached`."""
    text = clean(typed[: 4 * LONGEST_MESSAGE])
    if not text:
        raise Refusal(RefusalCode.EMPTY_MESSAGE)
    if len(text) > LONGEST_MESSAGE or len(typed) > 4 * LONGEST_MESSAGE:
        raise Refusal(RefusalCode.LONG_MESSAGE, most=LONGEST_MESSAGE)
    seated = User.objects.filter(**{"seats__table__code" if isinstance(table, str) else "seats__table": table})
    mentioned = {named.pk for named in names.mentioned(text, seated)} if "@" in text else set()
    with lock_table(table) as locked:
        message = add_message(locked, user, text, once=once)
        if message is None:
            return
        deaf = {user.pk, *Block.objects.filter(user=user).values_list("by_id", flat=True)}
        for seat in locked.people():
            if seat.user_id in mentioned - deaf:
                locked.notify(seat, Notice.Kind.MENTION, message=message.pk)


def say_phrase(table: int | str, user: User, key: str, *, once: str = "") -> None:
    """Add a ready phrase, which notifies nobody. May raise `limits.LimitReached`."""
    if key not in OFFERED:
        raise Refusal(RefusalCode.BAD_FORM)
    with lock_table(table) as locked:
        add_message(locked, user, str(PHRASES[key]), phrase=key, once=once)


def add_message(locked: LockedTable, user: User, text: str, *, phrase: str = "", once: str = "") -> Message | None:
    """Store a message if the player may write here now. None if its one-time id has been used."""
    locked.seat_of(user)
    if user.is_muted:
        raise Refusal(RefusalCode.MUTED)
    if locked.table.chat_locked:
        raise Refusal(RefusalCode.CHAT_LOCKED)
    if once and locked.table.messages.filter(once=once).exists():
        return None
    limits.spend("chat", user)
    mark_chat_changed(locked)
    return Message.objects.create(table=locked.table, user=user, text=text, phrase=phrase, at=locked.now, once=once)


def mark_chat_changed(locked: LockedTable) -> None:
    locked.table.chat_version += 1
    locked.mark_changed()
