"""The settings page, and the language switch that every page has."""

from django.conf import settings
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import translation
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_POST

from accounts.access import is_own_path, player
from accounts.forms.preferences import MOST_QUIET_HOURS, PreferencesForm
from accounts.models import User

_A_YEAR = 365 * 24 * 60 * 60


@login_required
@require_http_methods(["GET", "HEAD", "POST"])
def preferences(request: HttpRequest) -> HttpResponse:
    form = PreferencesForm(player(request), request.POST if request.method == "POST" else None)
    if form.is_valid():
        form.save()
        language = form.cleaned_data["language"]
        with translation.override(language):
            messages.success(request, _("Your settings are saved."))
        return _remember(language, redirect("account_settings"))
    context = {"form": form, "most_quiet_hours": MOST_QUIET_HOURS, "mail_is_local": settings.MAIL_IS_LOCAL}
    return render(request, "accounts/settings.html", context)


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
    """Keep the language in a cookie too, for when its player is signed out."""
    secure = settings.SESSION_COOKIE_SECURE
    response.set_cookie(settings.LANGUAGE_COOKIE_NAME, language, _A_YEAR, secure=secure, httponly=True, samesite="Lax")
    return response
