"""The player's email address: change it, confirm it, try it."""

from allauth.account.models import EmailAddress
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_http_methods, require_POST

from accounts import addresses, limits
from accounts.access import account_required, player
from accounts.forms.account import ChangeAddressForm
from accounts.mail import availability, outbox, wording
from accounts.views.preferences import back
from jaliz_site.wording import name


@account_required
@sensitive_post_parameters("password")
@require_http_methods(["GET", "HEAD", "POST"])
def change(request: HttpRequest) -> HttpResponse:
    user = player(request)
    if not (availability.is_usable() or user.email):
        return redirect("account_settings")
    form = ChangeAddressForm(user, request.POST if request.method == "POST" else None)
    if form.is_valid():
        try:
            addresses.change(request, user, form.cleaned_data["email"])
        except limits.LimitReached as reached:
            form.add_error(None, reached.message)
        else:
            say_link_sent(request, form.cleaned_data["email"])
            return redirect("account_email")
    return render(request, "accounts/address.html", {"form": form})


@account_required
@require_POST
def keep(request: HttpRequest) -> HttpResponse:
    user = player(request)
    EmailAddress.objects.filter(user=user, verified=False).exclude(email=user.email).delete()
    messages.success(request, _("We have forgotten the address that you had not confirmed."))
    return redirect("account_email")


@account_required
@require_POST
def send_link(request: HttpRequest) -> HttpResponse:
    try:
        if address := addresses.send_confirmation(request, player(request)):
            say_link_sent(request, address)
    except limits.LimitReached as reached:
        messages.error(request, reached.message)
    return back(request, reverse("account_email"))


@account_required
@require_POST
def send_test(request: HttpRequest) -> HttpResponse:
    user = player(request)
    if not user.email:
        return redirect("account_email")
    try:
        limits.spend("account_mail", user)
    except limits.LimitReached as reached:
        messages.error(request, reached.message)
    else:
        outbox.post(user, user.email, wording.trial())
        messages.success(request, _("A test mail is on its way to %(address)s.") % {"address": name(user.email)})
    return back(request, reverse("account_email"))


def say_link_sent(request: HttpRequest, address: str) -> None:
    sentence = _("We are sending a link to %(address)s. Open it to confirm the address.")
    messages.success(request, sentence % {"address": name(address)})
