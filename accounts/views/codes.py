"""The page on which a sign-in code is typed."""

from allauth.account.utils import perform_login
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_http_methods

from accounts import sign_in_codes
from accounts.forms.entry import SentCodeForm


@never_cache
@sensitive_post_parameters("code")
@require_http_methods(["GET", "HEAD", "POST"])
def enter_code(request: HttpRequest) -> HttpResponse:
    if (asked := sign_in_codes.asked_for(request)) is None:
        return redirect("account_login")
    login, next_page = asked
    ask_again = reverse("account_login", query={"login": login} | ({"next": next_page} if next_page else {}))
    form = SentCodeForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        try:
            user = sign_in_codes.redeem(request, form.cleaned_data["code"])
        except sign_in_codes.Expired:
            messages.error(request, _("That code no longer works. Ask for a new one."))
            return redirect(ask_again)
        if user:
            return perform_login(request, user, redirect_url=next_page or None)
        form.add_error("code", _("That is not the code. Use the newest one that we sent."))
    return render(request, "accounts/enter_code.html", {"form": form, "login": login, "ask_again": ask_again})
