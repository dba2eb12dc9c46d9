"""A table's chat."""

from accounts import limits, names
from accounts.models import User
from accounts.text import clean
from games.models import Block, Message, Notice
from games.models.chat import LONGEST_MESSAGE
from games.play.codes import Why
from games.play.sitting import Sitting, sitting
from games.rules.contract import Refusal


def say(table: int | str, user: User, typed: str, *, once: str = "") -> None:
    """Add a line, and notify the players that it names with @. May raise `limits.LimitReached`."""
    text = clean(typed[: 4 * LONGEST_MESSAGE])
    if not text:
        raise Refusal(Why.EMPTY_MESSAGE)
    if len(text) > LONGEST_MESSAGE or len(typed) > 4 * LONGEST_MESSAGE:
        raise Refusal(Why.LONG_MESSAGE, most=LONGEST_MESSAGE)
    if user.is_muted:
        raise Refusal(Why.MUTED)
    with sitting(table) as at:
        at.seat_of(user)
        if at.table.chat_locked:
            raise Refusal(Why.CHAT_LOCKED)
        if once and at.table.messages.filter(once=once).exists():
            return
        limits.spend("chat", user)
        message = Message.objects.create(table=at.table, user=user, text=text, at=at.now, once=once)
        changed(at)
        deaf = {user.pk, *Block.objects.filter(user=user).values_list("by_id", flat=True)}
        for named in names.mentioned(text, [seat.user for seat in at.people() if seat.user]):
            if named.pk not in deaf:
                at.notify(at.seat_of(named), Notice.Kind.MENTION, message=message.pk)


def changed(at: Sitting) -> None:
    at.table.chat_version += 1
    at.show()
