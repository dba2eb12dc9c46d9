"""The page on which somebody stops invitations to their email address."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods

from accounts import opt_outs
from accounts.models import InvitationOptOut


@require_http_methods(["GET", "HEAD", "POST"])
def stop_invitations(request: HttpRequest, token: str) -> HttpResponse:
    if (digest := opt_outs.digest_in(token)) is None:
        raise Http404
    stored = InvitationOptOut.objects.filter(digest=digest)
    if request.method != "POST":
        return render(request, "accounts/stop_invitations.html", {"is_stopped": stored.exists()})
    if "allow" in request.POST:
        stored.delete()
    else:
        InvitationOptOut.objects.get_or_create(digest=digest)
    return redirect("stop_invitations", token)
