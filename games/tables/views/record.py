"""Downloading the record of a game that is over."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.utils.http import content_disposition_header
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games.tables.records import writing
from games.tables.viewer import TableViewer
from games.tables.views.access import sign_in_to_find


@require_safe
@never_cache
@sign_in_to_find
def record(request: HttpRequest, code: str) -> HttpResponse:
    viewer = TableViewer.to(request, code)
    table = viewer.table
    if not table.is_over:
        messages.error(request, _("A game's record can be downloaded once the game is over."))
        return HttpResponseRedirect(viewer.url)
    response = HttpResponse(writing.write(table), content_type="application/json")
    response["Content-Disposition"] = str(content_disposition_header(True, f"{table.game}-{table.code[:6]}.json"))
    return response
