"""A list of channels as a page shows it, without their addresses."""

from datetime import datetime
from typing import Any, NamedTuple

from django.conf import settings
from django.db.models import Exists, OuterRef, QuerySet
from django.utils.translation import gettext as _

from games.models import Channel, Delivery
from games.notices import channel_words
from games.notices.channels import SERVICES
from games.notices.channels.contract import OffReason
from games.notices.forms import kinds_for


class ChannelSummary(NamedTuple):
    """What a template knows of a channel."""

    pk: int
    service: str
    label: str
    state: str
    """One of "off", "failing", "sending" and "working"."""
    trouble: str
    sent_at: datetime | None
    can_be_tested: bool
    kinds: list[tuple[str, Any, bool]]


def summaries(channels: QuerySet[Channel]) -> list[ChannelSummary]:
    greeting = Delivery.objects.filter(channel=OuterRef("pk"), is_asked_for=True)
    listed = channels.filter(service__in=settings.CHANNELS).annotate(is_sending=Exists(greeting)).order_by("pk")
    return [_summary(channel, channel.is_sending) for channel in listed]


def _summary(channel: Channel, is_sending: bool) -> ChannelSummary:
    state, trouble = "sending" if is_sending else "working", ""
    if channel.off_reason:
        state, trouble = "off", channel_words.why_off(channel.service, channel.off_reason)
    elif channel.last_error:
        state, trouble = "failing", _("The last message did not get through. We keep trying.")
    return ChannelSummary(
        channel.pk,
        str(SERVICES[channel.service].name),
        channel.label,
        state,
        trouble,
        channel.sent_at,
        bool(channel.address) and channel.off_reason != OffReason.REVOKED,
        [(kind, label, kind not in channel.kinds_off) for kind, label in kinds_for(channel)],
    )
