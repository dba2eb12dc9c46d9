"""Slack's incoming webhooks."""

import html
import re

from django.utils.translation import gettext_lazy as _

from games.models import Channel
from games.notices.channels.contract import ChannelMessage, OffReason, Request, Response, clipped, unlinked
from games.notices.channels.webhook import Webhook

MOST_BYTES = 3000


class Slack(Webhook):
    key = "slack"
    name = _("Slack")
    path = re.compile(r"/services/\w+/\w+/\w+")

    def request(self, channel: Channel, message: ChannelMessage) -> Request:
        text = html.escape(clipped(unlinked(message.text), MOST_BYTES), quote=False)
        body = {"text": f"{text}\n{message.link}", "mrkdwn": False, "unfurl_links": False, "unfurl_media": False}
        return Request.of_json(channel.address, body)

    def why_gone(self, response: Response) -> OffReason | None:
        """Slack answers with a bare code, such as `channel_is_archived`."""
        statuses = {403: OffReason.REFUSED, 404: OffReason.GONE, 410: OffReason.GONE}
        return statuses.get(response.status) if re.fullmatch(rb"[a-z]+(_[a-z]+)+\s*", response.body) else None
