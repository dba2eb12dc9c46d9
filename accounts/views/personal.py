"""Download my data, and delete my account."""

from django.contrib import auth, messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse, StreamingHttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_http_methods, require_POST

from accounts import limits, personal
from accounts.access import player
from accounts.forms.account import OwnerForm


@login_required
@require_POST
@never_cache
def download(request: HttpRequest) -> StreamingHttpResponse:
    user = player(request)
    limits.spend("export", user)
    return StreamingHttpResponse(
        personal.export_json(user),
        content_type="application/json",
        headers={"Content-Disposition": 'attachment; filename="jaliz-my-data.json"'},
    )


@login_required
@sensitive_post_parameters("password")
@require_http_methods(["GET", "HEAD", "POST"])
def delete(request: HttpRequest) -> HttpResponse:
    user = player(request)
    form = OwnerForm(user, request.POST if request.method == "POST" else None)
    if form.is_valid():
        personal.erase(user)
        auth.logout(request)
        messages.success(request, _("Your account is deleted. Thank you for playing."))
        return redirect("home")
    return render(request, "accounts/delete.html", {"form": form})
