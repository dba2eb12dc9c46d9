"""Builds a channel's next message. Drops stale deliveries, and postpones early ones and those in quiet hours."""

from datetime import datetime, timedelta
from typing import NamedTuple

import msgspec
from django.db.models import QuerySet
from django.utils import timezone, translation
from msgspec.structs import replace

from accounts.models import User
from games.models import Channel, Delivery, Notice, Seat, Status
from games.notices import messages, quiet, relevance
from games.notices.channels import SERVICES
from games.notices.channels.contract import ChannelMessage
from games.notices.kinds import KINDS, Kind
from games.notices.recipient import Recipient

LOOK_AGAIN = timedelta(hours=1)
"""The longest that a message is postponed before a recheck, since a player may change their quiet hours."""


class Outgoing(NamedTuple):
    """A composed message, and the deliveries that it covers."""

    message: ChannelMessage
    deliveries: list[Delivery]


def prepare(channel: Channel, first: Delivery) -> Outgoing | None:
    """Compose one message from a due delivery and the channel's other queued notices about the same table."""
    owner = channel.user
    language = owner.reads if channel.group else owner.translation_code
    with translation.override(language), timezone.override(owner.zone):
        if first.notice is None:
            found = _already_worded(channel, first)
        else:
            alike = channel.deliveries.filter(notice__isnull=False, notice__table=first.notice.table_id)
            deliveries = list(alike.select_related("notice__user").order_by("notice"))
            found = (_for_group if channel.group else _for_player)(channel, first.notice, deliveries)
    if found is None or channel.group:
        return found
    waiting = Seat.objects.waiting_for(owner.pk).count()
    return found._replace(message=replace(found.message, waiting=waiting, language=owner.reads))


def rows(deliveries: list[Delivery]) -> QuerySet[Delivery]:
    return Delivery.objects.filter(pk__in=[delivery.pk for delivery in deliveries])


def _already_worded(channel: Channel, delivery: Delivery) -> Outgoing | None:
    if delivery.while_open and delivery.while_open.status != Status.OPEN:
        delivery.delete()
        return None
    found = Outgoing(msgspec.convert(delivery.message, ChannelMessage), [delivery])
    return found if delivery.is_asked_for else _when_awake(channel, found, [channel.user], [])


def _for_player(channel: Channel, first: Notice, deliveries: list[Delivery]) -> Outgoing | None:
    user, table, now = channel.user, first.table, timezone.now()
    recipient = Recipient(user, table, table.seats_in_order()) if table else None
    wanted = _keep(
        {
            each: each.notice
            for each in deliveries
            if each.notice
            and each.notice.kind not in channel.kinds_off
            and relevance.is_worth_telling(each.notice, user, recipient)
        },
        deliveries,
    )
    if not wanted:
        return None
    notices = list(wanted.values())
    for notice in notices:
        notice.due_at = now  # What is stored there is about mail.
    if (ready_at := relevance.ready_at(notices, recipient, now)) > now:
        rows(list(wanted)).update(due_at=ready_at)
        return None
    message = messages.for_player(user, notices, recipient, is_private=SERVICES[channel.service].is_private)
    return _when_awake(channel, Outgoing(message, list(wanted)), [user], [])


def _for_group(channel: Channel, first: Notice, deliveries: list[Delivery]) -> Outgoing | None:
    table, now = first.table, timezone.now()
    assert table is not None
    seats = table.seats_in_order()
    if channel.group.startswith("table-") and all(seat.user_id != channel.user_id for seat in seats):
        # Somebody who has left a table must not go on hearing of it.
        channel.delete()
        return None
    wanted = _keep(
        {
            each: each.notice
            for each in deliveries
            if each.notice
            and each.notice.kind not in channel.kinds_off
            and KINDS[each.notice.kind].is_current(each.notice, Recipient(each.notice.user, table, seats))
        },
        deliveries,
    )
    ready = {}
    for delivery, notice in wanted.items():
        if (moment := _group_hears_at(notice, seats, now)) > now:
            rows([delivery]).update(due_at=min(moment, now + LOOK_AGAIN))
        else:
            ready[delivery] = notice
    if not ready:
        return None
    called = [notice.user for notice in ready.values() if notice.kind != Kind.OVER]
    others = [channel.user, *(seat.user for seat in seats if seat.user and seat.has_player)]
    message = messages.for_group(table, seats, list(ready.values()))
    return _when_awake(channel, Outgoing(message, list(ready)), called, others)


def _group_hears_at(notice: Notice, seats: list[Seat], now: datetime) -> datetime:
    """When to post a player's notice to the group: as for a personal one, not while at the table or in quiet hours."""
    if notice.kind == Kind.OVER:
        return now
    present_at = next((seat.present_at for seat in seats if seat.user_id == notice.user_id), None)
    return max(relevance.waits_until(notice, present_at), quiet.all_awake_at([notice.user], now) or now)


def _keep(wanted: dict[Delivery, Notice], deliveries: list[Delivery]) -> dict[Delivery, Notice]:
    rows([delivery for delivery in deliveries if delivery not in wanted]).delete()
    return wanted


def _when_awake(channel: Channel, found: Outgoing, readers: list[User], others: list[User]) -> Outgoing | None:
    """Postpone a message during its `readers`' quiet hours. During only the `others`', send it silently if possible."""
    now = timezone.now()
    moment = quiet.all_awake_at(readers, now) or now
    if moment == now and (everybody := quiet.all_awake_at(readers + others, now)) != now:
        if SERVICES[channel.service].can_be_silent:
            return found._replace(message=replace(found.message, silent=True))
        moment = everybody or now
    if moment == now:
        return found
    rows(found.deliveries).update(due_at=min(moment, now + LOOK_AGAIN))
    return None
