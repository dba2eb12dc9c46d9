"""Signing in by a link, making one for another device, and signing out everywhere."""

from allauth.account.models import EmailAddress
from allauth.account.utils import perform_login
from django.contrib import auth, messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_http_methods

from accounts import limits, qr, reauthentication, sessions, sign_in_links, two_step
from accounts.access import account_required, player, wanted_page
from accounts.forms.account import OwnerForm
from accounts.forms.security import CodeForm, NewPasswordForm
from accounts.mail import outbox, wording
from accounts.models import User
from accounts.sign_in_links import Purpose

_LINK_SHOWN = "device_link"


@account_required
@sensitive_post_parameters("password")
@require_http_methods(["GET", "HEAD", "POST"])
def other_device(request: HttpRequest) -> HttpResponse:
    """Make a link for another device, and show it for as long as it works."""
    user = player(request)
    if "withdraw" in request.POST:
        user.sign_in_links.filter(purpose=Purpose.DEVICE).delete()
        messages.success(request, _("The sign-in link no longer works."))
        return redirect("account_other_device")
    form = OwnerForm(user, request.POST if request.method == "POST" else None)
    if form.is_valid():
        limits.spend("device_link", user)
        request.session[_LINK_SHOWN] = sign_in_links.make(user, Purpose.DEVICE)
        if user.gets_mail:
            outbox.post(user, user.email, wording.device_link_made())
        return redirect("account_other_device")
    secret = request.session.get(_LINK_SHOWN, "")
    if not form.is_bound and (link := sign_in_links.find(secret, Purpose.DEVICE)):
        address = sign_in_links.address(secret)
        context = {"address": address, "qr": qr.picture(address), "until": link.expires_at}
        return render(request, "accounts/other_device.html", context)
    return render(request, "accounts/other_device.html", {"form": form})


@never_cache
@sensitive_post_parameters("password1", "code")
@require_http_methods(["GET", "HEAD", "POST"])
def follow_link(request: HttpRequest, secret: str) -> HttpResponse:
    """The page of a sign-in link. Only its button signs in: cameras and chat apps open links by themselves."""
    link = sign_in_links.find(secret, Purpose.DEVICE, Purpose.RECOVERY)
    if link is None:
        return _dead_link(request)
    user, is_recovery = link.user, link.purpose == Purpose.RECOVERY
    form = (NewPasswordForm if is_recovery else CodeForm)(user, request.POST if request.method == "POST" else None)
    if form.is_valid():
        if is_recovery:
            user.set_password(form.cleaned_data["password1"])  # Hashing is slow, so it comes before the transaction.
        try:
            with transaction.atomic():
                sign_in_links.use(link)
                if is_recovery:
                    _recover(user)
        except sign_in_links.Spent:
            return _dead_link(request)
        except sign_in_links.Refused as refusal:
            form.add_error(None, str(refusal))
        else:
            if is_recovery:
                reauthentication.note_password(request, user)
            if "code" in form.cleaned_data:
                two_step.mark_passed(request, user)
            return perform_login(request, user)
    context = {"form": form, "owner": user.name, "is_recovery": is_recovery, "is_owner": request.user.pk == user.pk}
    return render(request, "accounts/sign_in_link.html", context)


def _dead_link(request: HttpRequest) -> HttpResponse:
    return render(request, "accounts/dead_sign_in_link.html", status=404)


def _recover(user: User) -> None:
    if not user.address_verified:
        # Whoever else had the account may have typed it, and could reset the password through it.
        user.email = ""
        EmailAddress.objects.filter(user=user).delete()
    user.save(update_fields=["password", "email"])
    sessions.revoke_access(user)
    limits.forget("password", user)


@account_required
@sensitive_post_parameters("password")
@require_http_methods(["GET", "HEAD", "POST"])
def sign_out_everywhere(request: HttpRequest) -> HttpResponse:
    user = player(request)
    form = OwnerForm(user, request.POST if request.method == "POST" else None)
    if form.is_valid():
        sessions.revoke_access(user)
        # A newcomer has no other way back in.
        auth.update_session_auth_hash(request, user)
        messages.success(request, _("You are signed out everywhere but here."))
        return redirect("account_settings")
    return render(request, "accounts/sign_out_everywhere.html", {"form": form})


@account_required
@sensitive_post_parameters("password")
@require_http_methods(["GET", "HEAD", "POST"])
def confirm_password(request: HttpRequest) -> HttpResponse:
    """Ask for the password before a chat is linked, since a chat receives sign-in codes."""
    user = player(request)
    form = OwnerForm(user, request.POST if request.method == "POST" else None)
    if form.is_valid():
        reauthentication.note_password(request, user)
        return redirect(wanted_page(request))
    return render(request, "accounts/confirm_password.html", {"form": form})
