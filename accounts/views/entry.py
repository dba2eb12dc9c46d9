"""Sign-in, sign-up and password pages: django-allauth's, with our guests, invitations and limits."""

from typing import Any

from allauth.account import views as allauth
from django.conf import settings
from django.db import IntegrityError
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse_lazy
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts import limits, reauthentication, sessions, sign_in_codes, signup
from accounts.access import has_account, player
from accounts.models import FOR_GOOD, NAME_TAKEN


class ForNewcomers:
    """A mixin that redirects a player who already has an account. A guest may stay."""

    def has_no_need(self, request: HttpRequest) -> bool:
        return has_account(request)

    def dispatch(self: Any, request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
        if self.has_no_need(request):
            return redirect(self.get_next_url() or settings.LOGIN_REDIRECT_URL)
        return super().dispatch(request, *args, **kwargs)  # type: ignore[misc]


class SignIn(ForNewcomers, allauth.LoginView):
    def has_no_need(self, request: HttpRequest) -> bool:
        """Whether to redirect away. A name-only user may stay, since they may have had an account all along."""
        return has_account(request) and not player(request).name_only

    def get_initial(self) -> dict[str, str]:
        return {"login": self.request.GET.get("login", "")}

    def form_valid(self, form: Any) -> Any:
        if not form.wants_code:
            reauthentication.note_password(self.request, form.user)
            return super().form_valid(form)
        try:
            sign_in_codes.send(self.request, form.cleaned_data["login"], self.get_next_url() or "")
        except limits.LimitReached as reached:
            return _refused(self, form, reached)
        return redirect("account_enter_code")


class SignUp(ForNewcomers, allauth.SignupView):
    def form_valid(self, form: Any) -> Any:
        try:
            limits.spend("sign_up", self.request)
        except limits.LimitReached as reached:
            return _refused(self, form, reached)
        try:
            return super().form_valid(form)
        except signup.InvitationSpent:
            return self.closed()
        except IntegrityError:
            # Somebody took the name after the form was checked; often the same person, by a double click.
            form.add_error("username", NAME_TAKEN)
            return self.form_invalid(form)

    def closed(self) -> HttpResponse:
        context = {"by_invitation": settings.SIGNUP == "invitation"}
        return render(self.request, "account/signup_closed.html", context, status=403)


class ResetPassword(allauth.PasswordResetView):
    def form_valid(self, form: Any) -> Any:
        try:
            limits.spend("reset", self.request)
            limits.spend("account_mail", form.cleaned_data["email"])
        except limits.LimitReached as reached:
            return _refused(self, form, reached)
        return super().form_valid(form)


class ChooseNewPassword(allauth.PasswordResetFromKeyView):
    success_url = reverse_lazy("home")

    def form_valid(self, form: Any) -> Any:
        reauthentication.note_password(self.request, form.user)
        return super().form_valid(form)

    def logout(self) -> None:
        """Do nothing. allauth would sign somebody out on a GET, which a link must never do."""


class ChangePassword(allauth.PasswordChangeView):
    def dispatch(self, request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
        if player(request).name_only:
            return redirect("account_set_password")
        if not player(request).has_usable_password():
            return redirect("account_reset_password")
        return super().dispatch(request, *args, **kwargs)


class ConfirmAddress(allauth.ConfirmEmailView):
    def logout_other_user(self, confirmation: Any) -> None:
        """Do nothing. allauth would sign somebody out on a GET, which a link must never do."""

    def post(self, *args: Any, **kwargs: Any) -> Any:
        try:
            return super().post(*args, **kwargs)
        except Http404:
            # A second click on the button, or a link that expired while the page was open.
            return self.get(*args, **kwargs)


def _refused(view: Any, form: Any, reached: limits.LimitReached) -> Any:
    """Re-render the bound form with the rate-limit error, as a 429 with Retry-After."""
    form.add_error(None, reached.message)
    response = view.render_to_response(view.get_context_data(form=form), status=429)
    response["Retry-After"] = reached.seconds
    return response


@require_safe
def follow_signup_link(request: HttpRequest, token: str) -> HttpResponse:
    signup.follow_link(request, token)
    return redirect("account_signup")


@require_safe
@never_cache
def suspended(request: HttpRequest) -> HttpResponse:
    user = sessions.suspended_user(request)
    if user is None or user.suspended_until is None:
        return redirect("account_login")
    context = {"player": user, "for_good": user.suspended_until.year >= FOR_GOOD.year}
    with timezone.override(user.zone):
        return render(request, "accounts/suspended.html", context)
