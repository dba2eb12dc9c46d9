"""What each account mail says. The text is lazy, to be read in the recipient's language.

None of it quotes the player's name: anybody can sign up with a stranger's address, and must not get to write to them.
"""

from dataclasses import dataclass
from typing import TYPE_CHECKING

from django.conf import settings
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise


@dataclass(frozen=True)
class Wording:
    subject: "StrOrPromise"
    opening: "StrOrPromise"
    button: "StrOrPromise" = ""
    link: str = ""
    closing: "StrOrPromise" = ""


def confirm_address(link: str) -> Wording:
    return Wording(
        _("Confirm your email address for Jaliz"),
        _("Confirm that this address is yours, and we will write to you when a game is waiting for your move."),
        _("Confirm my address"),
        link,
        _("The link works for three days. If you did not ask for it, you can ignore this mail."),
    )


def reset_password(link: str) -> Wording:
    return Wording(
        _("Choose a new password for Jaliz"),
        _("Somebody, probably you, asked to reset the password of the account with this address."),
        _("Choose a new password"),
        link,
        _("The link works once, for three days. If you did not ask for it, your password stays as it is."),
    )


def password_changed() -> Wording:
    return Wording(
        _("Your Jaliz password was changed"),
        _("Your password has just been changed. If that was not you, reset it now."),
        _("Reset my password"),
        settings.SITE_URL + reverse("account_reset_password"),
    )


def address_changed() -> Wording:
    return Wording(
        _("Your Jaliz account has a new email address"),
        _("Your account now uses another address, so this is the last mail that we will send here."),
        closing=_("If you did not make this change, please tell the people who run the site."),
    )


def trial() -> Wording:
    return Wording(
        _("A test mail from Jaliz"),
        _("Our mail reaches you. If this landed among your spam, mark it as wanted so that you do not miss a turn."),
        _("Choose which mail I get"),
        settings.SITE_URL + reverse("account_settings") + "#mail",
    )
