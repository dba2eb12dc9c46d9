"""Where django-allauth's flows meet our names, guests, limits and mail."""

from typing import Any

from allauth.account.adapter import DefaultAccountAdapter
from allauth.account.models import EmailConfirmationHMAC
from django.conf import settings
from django.contrib import auth, messages
from django.core.exceptions import ValidationError
from django.http import HttpRequest
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from accounts import guests, limits, names, sessions, signup
from accounts.access import is_own_path
from accounts.mail import outbox, wording
from accounts.models import User

BRINGS_GAMES = "brings_games_to"
"""In a newcomer's session: the account whose password they have typed, and which may take over their seats."""

_NO_MATCH = _("That name or address and that password do not go together.")
# allauth's other messages only repeat what the next page shows.
_MESSAGES = {
    "account/messages/email_confirmed.txt": _("Your email address is confirmed. We will write when it is your turn."),
    "account/messages/email_confirmation_failed.txt": _("Another account has already confirmed this address."),
    "account/messages/password_changed.txt": _("Your password is changed, and your other devices are signed out."),
    "account/messages/logged_out.txt": _("You are signed out."),
}


def brings_games(request: HttpRequest, before: User, user: User) -> bool:
    """Whether whoever is signed in keeps their games on signing in as `user`.

    A link that somebody else sent must not hand them a newcomer's cards. So a newcomer must have named the account in
    this browser, with its password or by asking for a new one.
    """
    return before.is_guest or (before.name_only and request.session.get(BRINGS_GAMES) == user.pk)


class Adapter(DefaultAccountAdapter):
    """django-allauth's adapter, with this site's names, limits, messages and mail."""

    error_messages = DefaultAccountAdapter.error_messages | {
        "username_password_mismatch": _NO_MATCH,
        "email_password_mismatch": _NO_MATCH,
    }

    def is_open_for_signup(self, request: HttpRequest) -> bool:
        return signup.is_open(request)

    def clean_username(self, username: str, shallow: bool = False) -> str:
        return names.checked(username)

    def authenticate(self, request: HttpRequest, **credentials: Any) -> Any:
        try:
            return auth.authenticate(request, **credentials)
        except limits.LimitReached as reached:
            raise ValidationError(reached.message) from None

    def get_login_stages(self) -> list[str]:
        return ["accounts.two_step.CodeStage"]

    def login(self, request: HttpRequest, user: User) -> None:
        if user.is_suspended:
            raise sessions.Suspended(user)
        before = User.objects.filter(pk=request.user.pk or 0).exclude(pk=user.pk).first()
        has_games_to_bring = before and brings_games(request, before, user)
        if before:
            auth.logout(request)  # Which also stops their notifications in this browser.
        super().login(request, user)
        if has_games_to_bring:
            guests.signed_in.send(User, request=request, guest=before, user=user)

    def set_password(self, user: User, password: str) -> None:
        user.set_password(password)
        user.save(update_fields=["password"])

    def is_safe_url(self, url: str) -> bool:
        return is_own_path(url)

    def get_client_ip(self, request: HttpRequest) -> str:
        return limits.network_address(request)

    def get_password_change_redirect_url(self, request: HttpRequest) -> str:
        return reverse("account_settings")

    def add_message(
        self, request: HttpRequest, level: int, message_template: str | None = None, *args: Any, **kwargs: Any
    ) -> None:
        if message_template in _MESSAGES:
            messages.add_message(request, level, str(_MESSAGES[message_template]))

    # Links in mail are built on SITE_URL, never on the Host header that a request came with.

    def send_confirmation_mail(
        self, request: HttpRequest, emailconfirmation: EmailConfirmationHMAC, signup: bool
    ) -> None:
        address = emailconfirmation.email_address
        link = settings.SITE_URL + reverse("account_confirm_email", args=[emailconfirmation.key])
        outbox.post(address.user, address.email, wording.confirm_address(link))

    def send_password_reset_mail(self, user: User, email: str, context: dict[str, Any]) -> None:
        path = reverse("account_reset_password_from_key", args=[context["uid"], context["key"]])
        outbox.post(user, email, wording.reset_password(settings.SITE_URL + path))

    def send_notification_mail(
        self, template_prefix: str, user: User, context: dict[str, Any] | None = None, email: str | None = None
    ) -> None:
        if template_prefix == "account/email/email_changed" and email:
            outbox.post(user, email, wording.address_changed())
        elif template_prefix == "account/email/password_changed" and user.gets_mail:
            outbox.post(user, user.email, wording.password_changed())
