"""The django-allauth account adapter: applies this site's names, guests, rate limits and mail."""

from typing import Any

from allauth.account.adapter import DefaultAccountAdapter
from allauth.account.models import EmailConfirmationHMAC
from django.conf import settings
from django.contrib import auth, messages
from django.core.exceptions import ValidationError
from django.http import HttpRequest
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from accounts import limits, merging, names, reauthentication, sessions, signup
from accounts.access import is_own_path
from accounts.mail import outbox, wording
from accounts.models import User

_NO_MATCH = _("That password does not match that name or address.")
# allauth's other messages only repeat what the next page shows.
_MESSAGES = {
    "account/messages/email_confirmed.txt": _("Your email address is confirmed. We will write when it is your turn."),
    "account/messages/email_confirmation_failed.txt": _("Another account has already confirmed this address."),
    "account/messages/password_changed.txt": _("Your password is changed, and your other devices are signed out."),
    "account/messages/logged_out.txt": _("You are signed out."),
}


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
        return ["accounts.two_step.CodeStage", "accounts.merge_stage.MergeStage"]

    def login(self, request: HttpRequest, user: User) -> None:
        if user.is_suspended:
            raise sessions.Suspended(user)
        before = User.objects.filter(pk=request.user.pk or 0).exclude(pk=user.pk).first()
        if before:
            password_typed = request.session.get(reauthentication.SESSION_KEY)
            auth.logout(request)  # Which also stops their notifications in this browser.
            if password_typed:
                request.session[reauthentication.SESSION_KEY] = password_typed
        super().login(request, user)
        if before and merging.is_wanted(request, before):
            merging.merge(request, before, user)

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
        # The mail may be opened in another browser, so the link itself says which page was wanted.
        wanted = context["request"].POST.get("next", "")
        query = {"next": wanted} if is_own_path(wanted) else None
        path = reverse("account_reset_password_from_key", args=[context["uid"], context["key"]], query=query)
        outbox.post(user, email, wording.reset_password(settings.SITE_URL + path))

    def send_notification_mail(
        self, template_prefix: str, user: User, context: dict[str, Any] | None = None, email: str | None = None
    ) -> None:
        if template_prefix == "account/email/email_changed" and email:
            outbox.post(user, email, wording.address_changed())
        elif template_prefix == "account/email/password_changed" and user.gets_mail:
            outbox.post(user, user.email, wording.password_changed())
