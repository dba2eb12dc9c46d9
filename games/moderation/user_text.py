"""Moderating what players wrote at a table: its chat and its title."""

from games.boards.codes import Remark
from games.models import Message
from games.rules.contract import Refusal
from games.tables import chat
from games.tables.locked_table import LockedTable
from games.tables.moderating import ModeratorRefusalCode


def hide_message(locked: LockedTable, message_id: int, hidden: bool, reason: str) -> Message:
    message = locked.table.messages.select_related("user").filter(pk=message_id, hidden=not hidden).first()
    if message is None:
        raise Refusal(ModeratorRefusalCode.ALREADY_SO)
    message.hidden = hidden
    message.save(update_fields=["hidden"])
    chat.mark_chat_changed(locked)
    if hidden:
        locked.remark(Remark.MESSAGE_HIDDEN, reason=reason)
    return message


def lock_chat(locked: LockedTable, is_locked: bool, reason: str) -> None:
    if locked.table.chat_locked == is_locked:
        raise Refusal(ModeratorRefusalCode.ALREADY_SO)
    locked.table.chat_locked = is_locked
    chat.mark_chat_changed(locked)
    locked.remark(Remark.CHAT_LOCKED if is_locked else Remark.CHAT_UNLOCKED, tell=True, reason=reason)


def remove_title(locked: LockedTable) -> str:
    title, locked.table.title = locked.table.title, ""
    if not title:
        raise Refusal(ModeratorRefusalCode.ALREADY_SO)
    locked.mark_changed()
    return title
