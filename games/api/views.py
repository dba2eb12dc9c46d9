"""The settings pages on which a player creates and revokes API tokens, and manages bot accounts."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django import forms
from django.conf import settings
from django.contrib import messages
from django.db import IntegrityError, transaction
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import get_object_or_404, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_safe

from accounts import limits, personal
from accounts.access import View, account_required, player
from accounts.forms.account import OwnerForm
from accounts.models import NAME_TAKEN, User
from games.api import bot_accounts, tokens
from games.api.forms import BotAccountForm, TokenForm
from jaliz_site.wording import name

NEW_TOKEN = "new_token"
"""The cookie that carries a new token to the page that shows it, so that the database never holds its text."""


@account_required
@require_safe
def overview(request: HttpRequest) -> HttpResponse:
    user = player(request)
    owned = list(tokens.owned_by(user).select_related("user").order_by("pk"))
    new = request.COOKIES.get(NEW_TOKEN, "")
    context = {
        "tokens": owned,
        "bots": bot_accounts.owned_by(user),
        "new_token": new if new and tokens.find(new) in owned else "",
        "site_url": settings.SITE_URL,
    }
    response = render(request, "api/settings.html", context)
    if new:
        response.delete_cookie(NEW_TOKEN, request.path)
    return response


def _behind_the_password(view: View) -> View:
    @account_required
    @require_http_methods(["GET", "HEAD", "POST"])
    @wraps(view)
    def guarded(request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        return view(request, *args, **kwargs) if player(request).is_full_account else _to_overview()

    return guarded


@_behind_the_password
def make_token(request: HttpRequest) -> HttpResponse:
    def make(chosen: dict[str, Any]) -> str:
        return tokens.make(chosen["account"], chosen["label"], can_play=chosen["scope"] == "play")

    return _making(request, TokenForm, make, _("Make a token"))


@_behind_the_password
def make_bot(request: HttpRequest) -> HttpResponse:
    def make(chosen: dict[str, Any]) -> str:
        try:
            with transaction.atomic():
                return tokens.make(bot_accounts.make(player(request), chosen["name"]), "", can_play=True)
        except IntegrityError:
            raise forms.ValidationError(NAME_TAKEN) from None

    return _making(request, BotAccountForm, make, _("Make a bot account"))


def _making(
    request: HttpRequest, kind: type[OwnerForm], make: Callable[[dict[str, Any]], str], title: str
) -> HttpResponse:
    user = player(request)
    form = kind(user, request.POST if request.method == "POST" else None)
    if form.is_valid():
        limits.spend("token", user)
        try:
            token = make(form.cleaned_data)
        except forms.ValidationError as error:
            form.add_error(None, error)
        else:
            response = _to_overview()
            secure = settings.SESSION_COOKIE_SECURE
            response.set_cookie(
                NEW_TOKEN, token, 60, path=response["Location"], secure=secure, httponly=True, samesite="Strict"
            )
            return response
    return render(request, "api/form.html", {"form": form, "title": title})


@_behind_the_password
def revoke_token(request: HttpRequest, token_id: int) -> HttpResponse:
    token = get_object_or_404(tokens.owned_by(player(request)), pk=token_id)
    said = _("Any program that uses the token %(label)s stops at once.") % {
        "label": name(token.label or token.user.name)
    }
    return _ending(request, token.delete, _("Revoke this token"), said, _("The token no longer works."))


@_behind_the_password
def delete_bot(request: HttpRequest, user_id: int) -> HttpResponse:
    bot: User = get_object_or_404(bot_accounts.owned_by(player(request)), pk=user_id)
    said = _("%(name)s leaves all its games, and its tokens stop. This cannot be undone.") % {"name": name(bot.name)}
    return _ending(
        request, lambda: personal.erase(bot), _("Delete this bot account"), said, _("The bot account is deleted.")
    )


def _ending(request: HttpRequest, end: Callable[[], object], title: str, warning: str, done: str) -> HttpResponse:
    form = OwnerForm(player(request), request.POST if request.method == "POST" else None)
    if form.is_valid():
        end()
        messages.success(request, done)
        return _to_overview()
    return render(request, "api/form.html", {"form": form, "title": title, "warning": warning})


def _to_overview() -> HttpResponse:
    return HttpResponseRedirect(reverse("api_settings"), status=303)
