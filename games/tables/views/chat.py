"""A table's chat as one reader sees it."""

from datetime import datetime
from typing import NamedTuple

from accounts.faces import Face
from games.boards.phrases import PHRASES
from games.models import Block, Message
from games.tables.viewer import TableViewer

MOST_LINES = 50


class ChatLine(NamedTuple):
    """A message of the chat. A hidden one has no text."""

    pk: int
    user_id: int
    name: str
    face: Face
    text: str
    at: datetime
    hidden: bool
    has_profile: bool = False


class ChatPage(NamedTuple):
    lines: list[ChatLine]
    """Oldest first."""
    has_earlier: bool = False


def is_shown(viewer: TableViewer) -> bool:
    """Whether the table has a chat: one person among bots has nobody to write to."""
    has_chat = bool(viewer.table.chat_version) or sum(seat.user_id is not None for seat in viewer.seats) > 1
    return has_chat and viewer.reads_chat


def page(viewer: TableViewer, before: int | None = None) -> ChatPage:
    """The last messages, or the last before that one, without those of anybody whom the reader has blocked."""
    if not viewer.table.chat_version or not viewer.reads_chat:
        return ChatPage([])
    messages = Message.objects.filter(table_id=viewer.table.pk).select_related("user").order_by("-id")
    if viewer.user:
        messages = messages.exclude(user__in=Block.objects.filter(by=viewer.user).values("user"))
    newest = list((messages.filter(pk__lt=before) if before else messages)[: MOST_LINES + 1])
    faces = {seat.user_id: viewer.reader.face(seat.number) for seat in viewer.seats}
    lines = [_line(message, faces.get(message.user_id, message.user.face)) for message in reversed(newest[:MOST_LINES])]
    return ChatPage(lines, has_earlier=len(newest) > MOST_LINES)


def _line(message: Message, face: Face) -> ChatLine:
    text = "" if message.hidden else str(PHRASES.get(message.phrase, message.text))
    has_profile = not (message.user.is_guest or message.user.deleted_at)
    return ChatLine(message.pk, message.user_id, message.user.name, face, text, message.at, message.hidden, has_profile)
