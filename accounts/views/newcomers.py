"""The pages of somebody who joined by a name alone: how to be told of a turn, and a first password."""

from django.conf import settings
from django.contrib import auth, messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_http_methods

from accounts import addresses, limits
from accounts.access import account_required, is_own_path, player
from accounts.forms.account import ChangeAddressForm
from accounts.forms.security import NewPasswordForm
from accounts.mail import outbox, wording
from accounts.views.address import say_link_sent
from jaliz_site.wording import name


def _next_page(request: HttpRequest, otherwise: str) -> str:
    wanted = request.GET.get("next", "")
    return wanted if is_own_path(wanted) else reverse(otherwise)


@account_required
@require_http_methods(["GET", "HEAD", "POST"])
def welcome(request: HttpRequest) -> HttpResponse:
    user, next_page = player(request), _next_page(request, "home")
    if not user.name_only:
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
    context = {"form": form, "next_page": next_page, "mail_is_local": settings.MAIL_IS_LOCAL}
    return render(request, "accounts/welcome.html", context)


@account_required
@sensitive_post_parameters("password1")
@require_http_methods(["GET", "HEAD", "POST"])
def set_password(request: HttpRequest) -> HttpResponse:
    user = player(request)
    if not user.name_only:
        return redirect("account_change_password")
    form = NewPasswordForm(user, request.POST if request.method == "POST" else None)
    if form.is_valid():
        user.set_password(form.cleaned_data["password1"])
        user.save(update_fields=["password"])
        auth.update_session_auth_hash(request, user)
        if user.gets_mail:
            outbox.post(user, user.email, wording.password_changed())
        sentence = _("Your password is saved. On any other device, sign in with it and the name %(name)s.")
        messages.success(request, sentence % {"name": name(user.name)})
        return redirect(_next_page(request, "home"))
    return render(request, "accounts/set_password.html", {"form": form})
