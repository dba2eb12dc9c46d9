"""The sentences of the notices about a table or an account. `kinds` says which function words which kind."""

from typing import NamedTuple

from django.utils.translation import gettext as _

from accounts.models import SignInLink, User
from games.bots.contract import OrderNote
from games.models import Ending, Message, Notice
from games.notices.recipient import Recipient
from games.tables.history import remarks
from games.tables.results import verdict
from jaliz_site import wording


class Link(NamedTuple):
    path: str
    label: str


def game_over(notice: Notice, recipient: Recipient) -> list[str]:
    table = recipient.table
    if not table.ending:  # It has been rolled back since.
        return [_("The game is over.")]
    how = _("The game is over.") if table.ending == Ending.PLAYED else table.get_ending_display()
    result = verdict.sentence(table, recipient.seats, recipient.reader)
    said = [how, *remarks.reason_given(notice.details), *([result] if result != how else [])]
    if recipient.user.pk and recipient.seat is None and table.is_competitive and table.ending != Ending.VOID:
        said.append(_("You did not play it to the end, so it counts as your last place."))
    return said


def remark(notice: Notice, recipient: Recipient) -> list[str]:
    details = notice.details
    return remarks.sentences(details["remark"], details["seat"], details, recipient.reader_of(notice))


def nudge(notice: Notice, recipient: Recipient) -> list[str]:
    name = wording.name(User.objects.name_of(notice.details["by"]))
    return [_("%(name)s nudges you: the game is waiting for you.") % {"name": name}]


def order_note(notice: Notice, recipient: Recipient) -> list[str]:
    return [recipient.board.order_note(OrderNote(notice.details["code"], notice.details["details"]))]


def sign_in_link(notice: Notice, recipient: None) -> list[str]:
    if notice.details["purpose"] == SignInLink.Purpose.RECOVERY:
        made = _("The site’s operator has made a link that recovers your account.")
    else:
        made = _("A link that signs in another device was made for your account.")
    return [made, _("If you did not ask for it, sign out everywhere.")]


def mentioning_message(notice: Notice) -> Message | None:
    """The message that named the player, unless it has since been hidden or its writer blocked."""
    shown = Message.objects.filter(hidden=False).exclude(user__blocked_by__by=notice.user_id)
    return shown.select_related("user").filter(pk=notice.details["message"]).first()


def mention(notice: Notice, recipient: Recipient) -> list[str]:
    message = mentioning_message(notice)
    if message is None:
        return [_("Somebody named you in a message that is now hidden.")]
    said = {"name": wording.name(message.user.name), "message": wording.chat_line(message.text)}
    return [_("%(name)s writes: %(message)s") % said]


def invitation(notice: Notice, recipient: Recipient) -> list[str]:
    is_pending = recipient.table.invitations.filter(user=recipient.user).exists()
    sentence = _("%(name)s invites you to play.") if is_pending else _("%(name)s invited you to play.")
    return [sentence % {"name": wording.name(User.objects.name_of(notice.details["by"]))}]
