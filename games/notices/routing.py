"""Fan-out: creates a delivery of each new notice for every channel that wants it. A move only stores the notice."""

from collections import defaultdict
from collections.abc import Sequence

from django.conf import settings
from django.db import transaction
from django.db.models import Q

from games.models import Channel, Delivery, Notice, Table
from games.notices.kinds import GROUP_SWITCHES, Kind

BATCH = 200


def first_unrouted(_most: int) -> list[int]:
    return list(Notice.objects.filter(is_unrouted=True).values_list("pk", flat=True)[:1])


def route_new() -> int:
    """Returns how many notices it routed."""
    waiting = Notice.objects.filter(is_unrouted=True)
    if not waiting.exists():
        return 0
    with transaction.atomic():
        notices = list(waiting.select_for_update(skip_locked=True, no_key=True).order_by("pk")[:BATCH])
        Delivery.objects.bulk_create(_deliveries(notices))
        Notice.objects.filter(pk__in=[notice.pk for notice in notices]).update(is_unrouted=False)
    return len(notices)


def _deliveries(notices: Sequence[Notice]) -> list[Delivery]:
    personal = Q(group="", user__in={notice.user_id for notice in notices})
    in_clubs = Table.objects.filter(pk__in={notice.table_id for notice in notices}, club__isnull=False)
    clubs = {table_id: Channel.group_key("club", club_id) for table_id, club_id in in_clubs.values_list("pk", "club")}
    of_tables = Q(group__in={*clubs.values(), *(_group(notice) for notice in notices if notice.table_id)})
    listening: dict[int | str, list[Channel]] = defaultdict(list)
    for channel in Channel.objects.filter(personal | of_tables, off_reason="", service__in=settings.CHANNELS):
        listening[channel.group or channel.user_id].append(channel)
    found = []
    for notice in notices:
        channels, groups = (
            listening[notice.user_id],
            listening[_group(notice)] + listening[clubs.get(notice.table_id or 0, "")],
        )
        if groups and notice.kind in GROUP_SWITCHES and not _repeats_a_result(notice):
            channels = channels + groups
        found += [Delivery(channel=each, notice=notice) for each in channels if _takes(each, notice)]
    return found


def _takes(channel: Channel, notice: Notice) -> bool:
    """A channel is not told of its own failure, which would be over by the time that the message arrived."""
    is_about_itself = notice.kind == Kind.CHANNEL and notice.details["channel"] == channel.pk
    return notice.kind not in channel.kinds_off and not is_about_itself


def _group(notice: Notice) -> str:
    return Channel.group_key("table", notice.table_id or 0)


def _repeats_a_result(notice: Notice) -> bool:
    """Every player has a notice of the result, and their group hears only the first."""
    alike = Notice.objects.filter(table=notice.table_id, kind=Kind.OVER, created_at=notice.created_at, move=notice.move)
    return notice.kind == Kind.OVER and alike.filter(pk__lt=notice.pk).exists()
