"""What a channel's owner is told when it is switched off."""

from collections.abc import Mapping
from typing import Any

from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from games.notices.channels import SERVICES
from games.notices.channels.contract import OffReason
from games.notices.channels.telegram import Telegram
from jaliz_site import wording

_WHY = {
    OffReason.GONE: _("Its address no longer exists."),
    OffReason.REFUSED: _("It refuses our messages."),
    OffReason.NEEDS_THREAD: _("It belongs to a forum. Add ?thread_id= and a thread’s number to its address."),
    OffReason.REDIRECTS: _("Its address sends us on to another, which we do not follow."),
    OffReason.PRIVATE: _("Its address leads into a private network."),
    OffReason.SILENT: _("It has taken no message for a week."),
    OffReason.REVOKED: _("It was unlinked when all your other devices were signed out. Link it again if it is yours."),
}


def why_off(service: str, reason: str) -> str:
    if service == "push" and reason == OffReason.GONE:
        return gettext("That browser has stopped taking notifications.")
    if isinstance(SERVICES[service], Telegram) and reason == OffReason.REFUSED:
        return gettext("Our bot was blocked, or removed from the group.")
    return str(_WHY[OffReason(reason)])


def sentences(details: Mapping[str, Any]) -> list[str]:
    name = f"{SERVICES[details['service']].name} {wording.name(details['label'])}"
    if not details["reason"]:
        return [gettext("For a day, no message has got through to %(channel)s. We keep trying.") % {"channel": name}]
    said = gettext("We have stopped sending notices here: %(channel)s.") % {"channel": name}
    return [said, why_off(details["service"], details["reason"])]
