"""What a moderator tells one player. What they do to a table is a remark in its log instead."""

from collections.abc import Mapping
from datetime import datetime
from enum import StrEnum
from typing import Any

from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from accounts.models import User
from games.models import Notice, Table
from games.notices.words import Link
from jaliz_site import wording


class Ruling(StrEnum):
    MESSAGE = "message"
    WARNED = "warned"
    MUTED = "muted"  # until
    UNMUTED = "unmuted"
    RENAMED = "renamed"  # name
    SUSPENDED = "suspended"  # until
    SUSPENDED_FOR_GOOD = "suspended_for_good"
    REINSTATED = "reinstated"
    SUSPENSION_OVER = "suspension_over"
    LIFTED = "lifted"
    SEAT_TAKEN = "seat_taken"
    MESSAGE_HIDDEN = "message_hidden"
    MESSAGE_SHOWN = "message_shown"
    TITLE_REMOVED = "title_removed"
    CLUB_CHANGED = "club_changed"  # name
    CLUB_CLOSED = "club_closed"  # name
    APPOINTED = "appointed"
    DISMISSED = "dismissed"
    REPORT_UPHELD = "report_upheld"
    REPORT_DISMISSED = "report_dismissed"
    APPEAL_GRANTED = "appeal_granted"
    APPEAL_REFUSED = "appeal_refused"


_HEADLINES = {
    Ruling.MESSAGE: _("From a moderator"),
    Ruling.WARNED: _("You have been warned"),
    Ruling.MUTED: _("You are muted"),
    Ruling.UNMUTED: _("You are no longer muted"),
    Ruling.RENAMED: _("Your name was changed"),
    Ruling.SUSPENDED: _("Your account is suspended"),
    Ruling.SUSPENDED_FOR_GOOD: _("Your account is suspended"),
    Ruling.REINSTATED: _("Your suspension is over"),
    Ruling.SUSPENSION_OVER: _("Your suspension is over"),
    Ruling.LIFTED: _("A decision against you is lifted"),
    Ruling.SEAT_TAKEN: _("Your seat was handed on"),
    Ruling.MESSAGE_HIDDEN: _("Your message was hidden"),
    Ruling.MESSAGE_SHOWN: _("Your message is shown again"),
    Ruling.TITLE_REMOVED: _("Your table’s title was removed"),
    Ruling.CLUB_CHANGED: _("Your club was changed"),
    Ruling.CLUB_CLOSED: _("Your club was closed"),
    Ruling.APPOINTED: _("You are a moderator"),
    Ruling.DISMISSED: _("You are no longer a moderator"),
    Ruling.REPORT_UPHELD: _("Your report was acted on"),
    Ruling.REPORT_DISMISSED: _("Your report needs no action"),
    Ruling.APPEAL_GRANTED: _("Your appeal is granted"),
    Ruling.APPEAL_REFUSED: _("Your appeal is refused"),
}

_SENTENCES = {
    Ruling.SUSPENSION_OVER: _("Your suspension has run out, and you can sign in again."),
    Ruling.MESSAGE: _("A moderator has written to you."),
    Ruling.WARNED: _("A moderator has given you a warning."),
    Ruling.MUTED: _("A moderator has muted you until %(until)s."),
    Ruling.UNMUTED: _("You are no longer muted."),
    Ruling.RENAMED: _("A moderator has changed your name to %(name)s."),
    Ruling.SUSPENDED: _("A moderator has suspended your account until %(until)s."),
    Ruling.SUSPENDED_FOR_GOOD: _("A moderator has suspended your account for good."),
    Ruling.REINSTATED: _("Your suspension is lifted, and you can sign in again."),
    Ruling.LIFTED: _("A moderator has lifted a decision against you."),
    Ruling.SEAT_TAKEN: _("A moderator has handed your seat at this table to a bot or to another player."),
    Ruling.MESSAGE_HIDDEN: _("A moderator has hidden a message of yours."),
    Ruling.MESSAGE_SHOWN: _("A hidden message of yours is shown again."),
    Ruling.TITLE_REMOVED: _("A moderator has removed this table's title."),
    Ruling.CLUB_CHANGED: _("A moderator has changed the texts or the organizers of the club %(name)s."),
    Ruling.CLUB_CLOSED: _("A moderator has closed the club %(name)s."),
    Ruling.APPOINTED: _("You are a moderator. The menu has a link to the moderators' pages."),
    Ruling.DISMISSED: _("You are not a moderator any more."),
    Ruling.REPORT_UPHELD: _("A moderator has read your report and acted on it. Thank you."),
    Ruling.REPORT_DISMISSED: _("A moderator has read your report, and found that no action is needed."),
    Ruling.APPEAL_GRANTED: _("A moderator has read your appeal and granted it."),
    Ruling.APPEAL_REFUSED: _("A moderator has read your appeal, and the decision stands."),
}


def tell(
    user: User,
    ruling: Ruling,
    reason: str,
    *,
    table: Table | None = None,
    until: datetime | None = None,
    name: str = "",
) -> Notice:
    details = {"ruling": ruling, "reason": reason, "until": until and until.isoformat(), "name": name}
    return Notice.objects.create(
        user=user, table=table, kind=Notice.Kind.MODERATOR, details=details, due_at=timezone.now()
    )


def headline(details: Mapping[str, Any]) -> str:
    """What happened, in a few words for a mail's subject."""
    return str(_HEADLINES[Ruling(details.get("ruling", Ruling.MESSAGE))])


def sentences(details: Mapping[str, Any]) -> list[str]:
    until = wording.moment(datetime.fromisoformat(details["until"])) if details.get("until") else ""
    sentence = str(_SENTENCES[Ruling(details.get("ruling", Ruling.MESSAGE))])
    said = [sentence % {"until": until, "name": wording.name(details.get("name", ""))}]
    if reason := details.get("reason"):
        said.append(gettext("In the moderator’s words: %(reason)s") % {"reason": wording.name(reason)})
    return said


def link(details: Mapping[str, Any]) -> Link | None:
    """Where to take the ruling further."""
    match details.get("ruling"):
        case Ruling.WARNED | Ruling.MUTED | Ruling.RENAMED | Ruling.SUSPENDED | Ruling.SUSPENDED_FOR_GOOD:
            return Link(reverse("appeal"), gettext("Appeal"))
        case Ruling.REPORT_UPHELD | Ruling.REPORT_DISMISSED:
            return Link(reverse("my_reports"), gettext("My reports"))
    return None
