"""What each account mail says. The text is lazy, to be read in the recipient's language.

None of it quotes the player's name: anybody can sign up with a stranger's address, and must not get to write to them.
"""

from dataclasses import dataclass
from typing import TYPE_CHECKING

from django.conf import settings
from django.urls import reverse
from django.utils.functional import lazy
from django.utils.translation import gettext_lazy as _

from jaliz_site import identity

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise


@dataclass(frozen=True)
class Wording:
    subject: "StrOrPromise"
    opening: "StrOrPromise"
    button: "StrOrPromise" = ""
    link: str = ""
    closing: "StrOrPromise" = ""
    stop_link: str = ""
    """Where somebody without an account can ask for no more such mail."""


CODE_WARNING = _("It works for 15 minutes. Give it to nobody. If you did not ask for it, you can ignore it.")


def _with_site_name(sentence: "StrOrPromise", **facts: str) -> str:
    return str(sentence) % {"site": identity.site_name(), **facts}


_filled = lazy(_with_site_name, str)


def confirm_address(link: str) -> Wording:
    return Wording(
        _filled(_("Confirm your email address for %(site)s")),
        _("Confirm that this address is yours, and we will write to you when a game is waiting for your move."),
        _("Confirm my address"),
        link,
        _("The link works for three days. If you did not ask for it, you can ignore this mail."),
    )


def address_in_use() -> Wording:
    return Wording(
        _filled(_("You already have an account on %(site)s")),
        _("Somebody, probably you, gave this address for a new account. Yours is still here: sign in with it."),
        _("Sign in"),
        settings.SITE_URL + reverse("account_login"),
        _("If that was not you, you can ignore this mail. Nothing has changed."),
    )


def sign_in_code(code: str) -> Wording:
    return Wording(
        _filled(_("%(code)s is your code for %(site)s"), code=code),
        _filled(_("Type this code on the sign-in page: %(code)s"), code=code),
        closing=CODE_WARNING,
    )


def reset_password(link: str) -> Wording:
    return Wording(
        _filled(_("Choose a new password for %(site)s")),
        _("Somebody, probably you, asked to reset the password of the account with this address."),
        _("Choose a new password"),
        link,
        _("The link works once, for three days. If you did not ask for it, your password stays as it is."),
    )


def password_changed() -> Wording:
    return Wording(
        _filled(_("Your %(site)s password was changed")),
        _("Your password has just been changed. If that was not you, reset it now."),
        _("Reset my password"),
        settings.SITE_URL + reverse("account_reset_password"),
    )


def address_changed() -> Wording:
    return Wording(
        _filled(_("Your %(site)s account has a new email address")),
        _("Your account now uses another address, so this is the last mail that we will send here."),
        closing=_("If you did not make this change, please tell the people who run the site."),
    )


def trial() -> Wording:
    return Wording(
        _filled(_("A test mail from %(site)s")),
        _("Our mail reaches you. If this landed among your spam, mark it as wanted so that you do not miss a turn."),
        _("Choose which mail I get"),
        settings.SITE_URL + reverse("mail_switches"),
    )


def _security_notice(subject: "StrOrPromise", opening: "StrOrPromise") -> Wording:
    return Wording(
        _filled(subject),
        opening,
        _("Reset my password"),
        settings.SITE_URL + reverse("account_reset_password"),
        _("If that was not you, reset your password now. That signs out every other device."),
    )


def device_link_made() -> Wording:
    return _security_notice(
        _("A sign-in link was made for your %(site)s account"),
        _("A link that signs in another device has just been made for your account."),
    )


def two_step_changed(*, is_on: bool) -> Wording:
    return _security_notice(
        _("The way you sign in to %(site)s has changed"),
        _("Two-step sign-in is now on.") if is_on else _("Two-step sign-in is now off."),
    )
