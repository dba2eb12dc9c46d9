"""The notices page, and the ways to get less mail."""

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_http_methods, require_safe

from accounts.access import player
from accounts.mail.switches import Switch
from games.models import Seat
from games.notices import inbox, unsubscribe
from jaliz_site.integers import whole_number


@login_required
@require_safe
@never_cache
def notices(request: HttpRequest) -> HttpResponse:
    items = inbox.latest(player(request), whole_number(request.GET.get("before")))
    inbox.mark_read(items)
    older = items[-1].pk if len(items) == inbox.PAGE else None
    return render(request, "notices/list.html", {"items": items, "older": older})


@csrf_exempt  # The signed link is the proof, and a mail program's one-click POST has no token (RFC 8058).
@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def stop_mail(request: HttpRequest, token: str) -> HttpResponse:
    subscription = unsubscribe.read(token)
    if subscription is None:
        return render(request, "notices/unsubscribe.html", status=404)
    seat, stopped = subscription.seat, ""
    if request.method == "POST":
        stopped = request.POST.get("stop", "")
        if stopped == "table":
            Seat.objects.filter(user=subscription.user, table_id=subscription.table_id).update(muted=True)
        elif stopped == "kind":
            unsubscribe.switch_off(subscription.user, [subscription.switch])
        else:
            stopped = "all"
            unsubscribe.switch_off(subscription.user, Switch.values)
    context = {"switch": subscription.switch.label, "has_seat": seat is not None, "stopped": stopped}
    return render(request, "notices/unsubscribe.html", context)
