"""Two-step sign-in: the page that asks for a code, and the page that turns it on and off."""

from allauth.account.stages import LoginStageController
from django.contrib import auth, messages
from django.db import IntegrityError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_http_methods

from accounts import limits, qr, sessions, two_step
from accounts.access import account_required, player
from accounts.forms.security import CodeForm, PasswordAndCodeForm, TurnOnForm
from accounts.mail import outbox, wording
from accounts.models import User

_SECRET = "two_step_secret"
_SHOW_CODES = "show_recovery_codes"


@never_cache
@sensitive_post_parameters("code")
@require_http_methods(["GET", "HEAD", "POST"])
def ask_for_code(request: HttpRequest) -> HttpResponse:
    stage = LoginStageController.enter(request, two_step.CodeStage.key)
    if stage is None:
        return redirect("account_login")
    form = CodeForm(stage.login.user, request.POST if request.method == "POST" else None)
    if form.is_valid():
        return stage.exit()
    return render(request, "accounts/code.html", {"form": form})


@account_required
@sensitive_post_parameters("password", "code")
@require_http_methods(["GET", "HEAD", "POST"])
def manage(request: HttpRequest) -> HttpResponse:
    user = player(request)
    if user.name_only:
        messages.info(request, _("Two-step sign-in needs a password first."))
        return redirect("account_set_password")
    return _change(request, user) if two_step.is_on(user) else _set_up(request, user)


def _set_up(request: HttpRequest, user: User) -> HttpResponse:
    # It stays the same until it is used, since a phone may reload the page on the way back from the app.
    secret = request.session.setdefault(_SECRET, two_step.new_secret())
    form = TurnOnForm(user, secret, request.POST if request.method == "POST" else None)
    if form.is_valid():
        limits.spend("security_change", user)
        try:
            two_step.turn_on(user, secret, form.cleaned_data["code"])
        except IntegrityError:  # Another tab was quicker.
            return redirect("account_two_step")
        sessions.end_all(user)
        auth.update_session_auth_hash(request, user)
        del request.session[_SECRET]
        request.session[_SHOW_CODES] = True
        _tell(user, is_on=True)
        messages.success(request, _("Two-step sign-in is on, and your other devices are signed out."))
        return redirect("account_two_step")
    address = two_step.app_address(user, secret)
    key = " ".join(secret[start : start + 4] for start in range(0, len(secret), 4))
    context = {"form": form, "app_address": address, "qr": qr.picture(address), "key": key}
    return render(request, "accounts/two_step_off.html", context)


def _change(request: HttpRequest, user: User) -> HttpResponse:
    form = PasswordAndCodeForm(user, request.POST if request.method == "POST" else None)
    if form.is_valid():
        limits.spend("security_change", user)
        if "turn_off" in request.POST:
            two_step.turn_off(user)
            _tell(user, is_on=False)
            messages.success(request, _("Two-step sign-in is now off."))
            return redirect("account_settings")
        two_step.renew_recovery_codes(user)
        request.session[_SHOW_CODES] = True
        return redirect("account_two_step")
    codes = two_step.recovery_codes(user)
    shown = codes if request.session.pop(_SHOW_CODES, False) else []
    return render(request, "accounts/two_step_on.html", {"form": form, "codes": shown, "codes_left": len(codes)})


def _tell(user: User, *, is_on: bool) -> None:
    if user.gets_mail:
        outbox.post(user, user.email, wording.two_step_changed(is_on=is_on))
