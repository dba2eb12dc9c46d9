"""The settings pages, and the language switch that every page has."""

from datetime import timedelta

from django.conf import settings
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import translation
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from accounts.access import is_own_path, player
from accounts.forms.preferences import MOST_QUIET_HOURS, PreferencesForm, QuietHoursForm
from accounts.models import User
from jaliz_site.wording import span

_A_YEAR = 365 * 24 * 60 * 60


@login_required
@require_http_methods(["GET", "HEAD", "POST"])
def preferences(request: HttpRequest) -> HttpResponse:
    user = player(request)
    form = PreferencesForm(user, request.POST if request.method == "POST" else None)
    if form.is_valid():
        form.save()
        with translation.override(user.translation_code):
            saved = _("Your settings are saved.")
            messages.success(request, f"{saved} {_about_quiet_hours(user)}")
        return _remember(user.language, redirect("account_settings"))
    return render(request, "accounts/settings.html", {"form": form})


@login_required
@require_safe
def more(request: HttpRequest) -> HttpResponse:
    return render(request, "accounts/more_settings.html")


@login_required
@require_http_methods(["GET", "HEAD", "POST"])
def quiet_hours(request: HttpRequest) -> HttpResponse:
    user = player(request)
    form = QuietHoursForm(request.POST if request.method == "POST" else None, initial={"quiet_hours": user.quiet_hours})
    if form.is_valid():
        user.quiet_hours = sorted(form.cleaned_data["quiet_hours"])
        user.save(update_fields=["quiet_hours"])
        messages.success(request, _about_quiet_hours(user))
        return redirect("account_settings")
    return render(request, "accounts/quiet_hours.html", {"form": form, "most_quiet_hours": MOST_QUIET_HOURS})


def _about_quiet_hours(user: User) -> str:
    if not user.quiet_hours:
        return _("Your clocks run day and night.")
    return _("Your clocks stop for %(time)s each day.") % {"time": span(timedelta(hours=len(user.quiet_hours)))}


@login_required
@require_POST
def set_keys(request: HttpRequest) -> HttpResponse:
    user = player(request)
    user.keys_enabled = request.POST.get("keys") == "on"
    user.save(update_fields=["keys_enabled"])
    messages.success(
        request, _("Keyboard shortcuts are on.") if user.keys_enabled else _("Keyboard shortcuts are off.")
    )
    return redirect("account_more")


@require_POST
def set_language(request: HttpRequest) -> HttpResponse:
    language = request.POST.get("language", "")
    if language not in dict(settings.LANGUAGES):
        return back(request)
    if isinstance(request.user, User):
        User.objects.filter(pk=request.user.pk).update(language=language)
    return _remember(language, back(request))


@require_POST
@login_required
def dismiss_banner(request: HttpRequest) -> HttpResponse:
    """Put away the reminder to confirm an address or add a password, until the next sign-in on this device."""
    request.session["banner_dismissed"] = True
    return back(request)


def back(request: HttpRequest, otherwise: str = "") -> HttpResponse:
    """Redirect to the page that a form was sent from, if that is one of ours."""
    url = request.POST.get("next", "")
    return HttpResponseRedirect(url if is_own_path(url) else otherwise or reverse("home"))


def _remember(language: str, response: HttpResponse) -> HttpResponse:
    """Set the language cookie, so that the choice also applies when signed out."""
    secure = settings.SESSION_COOKIE_SECURE
    response.set_cookie(settings.LANGUAGE_COOKIE_NAME, language, _A_YEAR, secure=secure, httponly=True, samesite="Lax")
    return response
