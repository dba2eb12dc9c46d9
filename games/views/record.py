"""Downloading the record of a game that is over."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.utils.http import content_disposition_header
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games.records import writing
from games.views.visit import Visit, sign_in_to_find


@require_safe
@never_cache
@sign_in_to_find
def record(request: HttpRequest, code: str) -> HttpResponse:
    visit = Visit.to(request, code)
    table = visit.table
    if not table.is_over:
        messages.error(request, _("A game's record can be downloaded once the game is over."))
        return HttpResponseRedirect(visit.url)
    response = HttpResponse(writing.write(table), content_type="application/json")
    response["Content-Disposition"] = str(content_disposition_header(True, f"{table.game}-{table.code[:6]}.json"))
    return response
