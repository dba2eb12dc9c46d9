"""Notices on the site. Questions are not among them: "my games" shows those."""

from collections.abc import Iterable
from datetime import datetime, timedelta
from typing import NamedTuple

from django.db.models import Prefetch, QuerySet
from django.utils import timezone

from accounts.models import User
from games.models import Notice, Seat, Table
from games.notices import kinds, words
from games.notices.kinds import COUNTED, KINDS, QUESTIONS, Kind
from games.notices.recipient import Recipient
from jaliz_site import disk

PAGE = 40
KEPT_FOR = timedelta(days=30)
_TIDIED_AT_ONCE = 5000


class Item(NamedTuple):
    """A notice in its reader's words."""

    pk: int
    kind: str
    created_at: datetime
    sentences: list[str]
    is_new: bool
    title: str = ""
    address: str = ""
    step: words.Link | None = None


def unread(user: User) -> QuerySet[Notice]:
    return Notice.objects.filter(user=user, read_at=None, kind__in=COUNTED)


def latest(user: User, before: int | None = None, most: int | None = PAGE) -> list[Item]:
    """A page of a player's notices, newest first."""
    notices = user.notices.exclude(kind__in=QUESTIONS).order_by("-pk")
    if before:
        notices = notices.filter(pk__lt=before)
    tables = Table.objects.listed().prefetch_related(Prefetch("seats", Seat.objects.select_related("user")))
    items = []
    for notice in notices.prefetch_related(Prefetch("table", tables))[:most]:
        recipient = Recipient(user, notice.table, list(notice.table.seats.all())) if notice.table else None
        items.append(_item(notice, recipient))
    return items


def unread_at(user: User, table: Table, seats: list[Seat]) -> list[Item]:
    """A player's unread notices of one table, oldest first. Those that its log or chat shows have no sentences."""
    recipient = Recipient(user, table, seats)
    notices = unread(user).filter(table=table).order_by("pk")[:PAGE]
    return [
        Item(
            notice.pk,
            notice.kind,
            notice.created_at,
            kinds.sentences(notice, recipient) if KINDS[notice.kind].is_shown_at_table else [],
            True,
        )
        for notice in notices
    ]


def mark_read(items: Iterable[Item]) -> None:
    if new := [item.pk for item in items if item.is_new]:
        with disk.unless_full():
            Notice.objects.filter(pk__in=new).update(read_at=timezone.now())


def _item(notice: Notice, recipient: Recipient | None) -> Item:
    return Item(
        notice.pk,
        notice.kind,
        notice.created_at,
        kinds.sentences(notice, recipient),
        is_new=not notice.read_at and notice.kind in COUNTED,
        title=recipient.title if recipient else "",
        address=recipient.address if recipient else "",
        step=kinds.first_link([notice]),
    )


def tidy() -> None:
    """Delete old notices, but for those still to be mailed and a moderator's that nobody has read."""
    # Ids rise with time, so the old rows are found from the primary key's end without reading the rest.
    cutoff = timezone.now() - KEPT_FOR
    first_kept = Notice.objects.filter(created_at__gte=cutoff).order_by("pk").values_list("pk", flat=True).first()
    old = Notice.objects.filter(created_at__lt=cutoff, due_at=None).exclude(kind=Kind.MODERATOR, read_at=None)
    if first_kept:
        old = old.filter(pk__lt=first_kept)
    while ids := list(old.values_list("pk", flat=True)[:_TIDIED_AT_ONCE]):
        Notice.objects.filter(pk__in=ids).delete()
