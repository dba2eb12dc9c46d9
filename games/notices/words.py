"""A notice in the reader's words, for mail and for the notices page alike."""

from typing import NamedTuple

from django.urls import reverse
from django.utils.translation import gettext as _

from accounts.models import SignInLink, User
from games.boards.codes import Remark
from games.bots.contract import OrderNote
from games.models import Ending, Notice
from games.notices import channel_words, league, moderator, owed
from games.notices.moderator import Ruling
from games.notices.owed import Kind
from games.notices.recipient import Recipient
from games.tables.history import remarks
from games.tables.results import places, verdict
from jaliz_site import wording


def news(notice: Notice, recipient: Recipient | None) -> list[str]:
    """Whole sentences for any notice but a question, which only its board can word."""
    details = notice.details
    if notice.kind == Kind.ACCOUNT:
        return _sign_in_link(details["purpose"])
    if notice.kind == Kind.CHANNEL:
        return channel_words.sentences(details)
    if notice.kind == Kind.LEAGUE:
        return league.sentences(details)
    if notice.kind == Kind.MODERATOR or recipient is None:
        return moderator.sentences(details)
    match notice.kind:
        case Kind.MOVED:
            return [_("Your time ran out, so a cautious move was made for you.")]
        case Kind.INVITED:
            return [_invitation(notice, recipient)]
        case Kind.STARTED:
            return [_("The game has started.")]
        case Kind.OVER if recipient.table.ending in ("", Ending.PLAYED):
            return [_("The game is over."), *_winners(recipient)]
        case Kind.OVER:
            ending = {**details, "ending": recipient.table.ending}
            return [*remarks.sentences(Remark.ENDED, -1, ending, recipient.reader), *_winners(recipient)]
        case Kind.MENTION:
            return [_mention(notice)]
        case Kind.ORDER:
            return [recipient.board.order_note(OrderNote(details["code"], details["details"]))]
        case Kind.TABLE:
            return remarks.sentences(details["remark"], details["seat"], details, recipient.reader_of(notice))
    raise ValueError(f"No words for a notice of kind {notice.kind}")


class Step(NamedTuple):
    path: str
    label: str


def next_step(notice: Notice) -> Step | None:
    """Where to take a moderator's ruling further."""
    if notice.kind == Kind.ACCOUNT:
        return Step(reverse("account_sign_out_everywhere"), _("Sign out everywhere"))
    if notice.kind == Kind.CHANNEL:
        return Step(notice.details["page"], _("Link it again"))
    if notice.kind == Kind.LEAGUE:
        return Step(*league.step(notice.details))
    match notice.details.get("ruling"):
        case Ruling.WARNED | Ruling.MUTED | Ruling.RENAMED | Ruling.SUSPENDED | Ruling.SUSPENDED_FOR_GOOD:
            return Step(reverse("appeal"), _("Appeal"))
        case Ruling.REPORT_UPHELD | Ruling.REPORT_DISMISSED:
            return Step(reverse("my_reports"), _("My reports"))
    return None


def _sign_in_link(purpose: str) -> list[str]:
    if purpose == SignInLink.Purpose.RECOVERY:
        made = _("The site’s operator has made a link that recovers your account.")
    else:
        made = _("A link that signs in another device was made for your account.")
    return [made, _("If you did not ask for it, sign out everywhere.")]


def _mention(notice: Notice) -> str:
    message = owed.mention(notice)
    if message is None:
        return _("Somebody named you in a message that is now hidden.")
    return _("%(name)s writes: %(message)s") % {
        "name": wording.name(message.user.name),
        "message": wording.chat_line(message.text),
    }


def _invitation(notice: Notice, recipient: Recipient) -> str:
    is_pending = recipient.table.invitations.filter(user=recipient.user).exists()
    sentence = _("%(name)s invites you to play.") if is_pending else _("%(name)s invited you to play.")
    return sentence % {"name": wording.name(User.objects.name_of(notice.details["by"]))}


def _winners(recipient: Recipient) -> list[str]:
    winners = places.winners(recipient.seats)
    return [verdict.who_won(winners, recipient.reader)] if winners else []
