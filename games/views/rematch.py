"""Asking for a rematch."""

from django.contrib import messages
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.views.decorators.http import require_POST

from accounts.limits import LimitReached
from games.lobby import rematch
from games.models import Table
from games.pages.viewer import TableViewer
from games.rules.contract import Refusal
from games.ui.refusals import explain


@require_POST
def play_again(request: HttpRequest, code: str) -> HttpResponse:
    if not request.user.is_authenticated:
        return redirect_to_login(Table(code=code).get_absolute_url())
    viewer = TableViewer.to(request, code)
    try:
        return HttpResponseRedirect(rematch.ask(code, request.user).get_absolute_url(), status=303)
    except Refusal as refusal:
        messages.error(request, explain(refusal, viewer.table.game))
    except LimitReached as limit:
        messages.error(request, limit.message)
    return HttpResponseRedirect(viewer.url, status=303)
