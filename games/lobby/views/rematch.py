"""Asking for a rematch."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.views.decorators.http import require_POST

from accounts.models import User
from games.lobby import rematch
from games.models import Table
from games.tables.viewer import TableViewer
from games.tables.views.dispatch import ActionPage


class ResultPage(ActionPage[Table]):
    """Redirects to the rematch, or back to the result page with the error."""

    def done(self, outcome: Table) -> HttpResponse:
        return HttpResponseRedirect(outcome.get_absolute_url(), status=303)

    def refused(self, reason: str, status: int) -> HttpResponse:
        messages.error(self.request, reason)
        return HttpResponseRedirect(self.address, status=303)


@require_POST
@ResultPage.action
def play_again(request: HttpRequest, code: str, user: User) -> Table:
    return rematch.ask(TableViewer.to(request, code).table.pk, user)
