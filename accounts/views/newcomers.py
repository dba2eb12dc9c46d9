"""The pages of somebody who joined by a name alone: how to be told of a turn, and a first password."""

from django.conf import settings
from django.contrib import auth, messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_http_methods

from accounts import addresses, limits, reauthentication, sign_in_codes
from accounts.access import account_required, player, wanted_page
from accounts.forms.account import ChangeAddressForm
from accounts.forms.security import NewPasswordForm
from accounts.mail import availability, outbox, wording
from accounts.views.address import say_link_sent
from jaliz_site.wording import name


@account_required
@require_http_methods(["GET", "HEAD", "POST"])
def welcome(request: HttpRequest) -> HttpResponse:
    user, next_page = player(request), wanted_page(request)
    offers_push = "push" in settings.CHANNELS
    if not user.name_only or not (offers_push or availability.is_sent() or sign_in_codes.chat_apps()):
        return redirect(next_page)
    form = ChangeAddressForm(user, request.POST if request.method == "POST" else None)
    if form.is_valid():
        try:
            addresses.change(request, user, form.cleaned_data["email"])
        except limits.LimitReached as reached:
            form.add_error(None, reached.message)
        else:
            say_link_sent(request, form.cleaned_data["email"])
            return redirect(next_page)
    return render(request, "accounts/welcome.html", {"form": form, "next_page": next_page, "offers_push": offers_push})


@account_required
@sensitive_post_parameters("password1")
@require_http_methods(["GET", "HEAD", "POST"])
def set_password(request: HttpRequest) -> HttpResponse:
    user = player(request)
    if not user.name_only:
        return redirect("account_change_password")
    if user.borrowed_name:  # A password goes with a name to sign in by.
        return redirect(reverse("account_rename", query={"next": request.get_full_path()}))
    form = NewPasswordForm(user, request.POST if request.method == "POST" else None)
    if form.is_valid():
        user.set_password(form.cleaned_data["password1"])
        user.save(update_fields=["password"])
        auth.update_session_auth_hash(request, user)
        reauthentication.note_password(request, user)
        if user.gets_mail:
            outbox.post(user, user.email, wording.password_changed())
        sentence = _("Your password is saved. On any other device, sign in with it and the name %(name)s.")
        messages.success(request, sentence % {"name": name(user.name)})
        return redirect(wanted_page(request))
    return render(request, "accounts/set_password.html", {"form": form})
