"""A table's chat as one reader sees it."""

from datetime import datetime
from typing import NamedTuple

from games.models import Block, Message
from games.pages.viewer import TableViewer

MOST_LINES = 50


class ChatLine(NamedTuple):
    """A message of the chat. A hidden one has no text."""

    pk: int
    user_id: int
    name: str
    text: str
    at: datetime
    hidden: bool


def lines(viewer: TableViewer) -> list[ChatLine]:
    """The last lines, oldest first, without those of anybody whom the reader has blocked."""
    if not viewer.table.chat_version:
        return []
    messages = Message.objects.filter(table_id=viewer.table.pk).select_related("user").order_by("-id")
    if viewer.user:
        messages = messages.exclude(user__in=Block.objects.filter(by=viewer.user).values("user"))
    return [
        ChatLine(each.pk, each.user_id, each.user.name, "" if each.hidden else each.text, each.at, each.hidden)
        for each in reversed(messages[:MOST_LINES])
    ]
