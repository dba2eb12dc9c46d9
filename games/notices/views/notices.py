"""The notices page, and the ways to get less mail."""

from django.conf import settings
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import translation
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_http_methods, require_safe

from accounts.access import player
from accounts.mail.switches import Switch
from games.models import Seat, Table
from games.notices import inbox, unsubscribe
from games.notices.recipient import Recipient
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
    stopped = _stop(subscription, request.POST.get("stop", "")) if request.method == "POST" else ""
    vars(request)["page_address"] = request.path
    user, table = subscription.user, Table.objects.listed().filter(pk=subscription.table_id).first()
    # The mail's language, unless this browser's reader has chosen one.
    if settings.LANGUAGE_COOKIE_NAME not in request.COOKIES:
        translation.activate(user.translation_code)
    context = {
        "account": user.name,
        "table_title": Recipient(user, table, table.seats_in_order()).title if table else "",
        "switch": subscription.switch.label,
        "has_seat": subscription.seat is not None,
        "stopped": stopped,
    }
    return render(request, "notices/unsubscribe.html", context)


def _stop(subscription: unsubscribe.Subscription, which: str) -> str:
    """Stop the mail about the table, or of this kind, or else all. Returns which of those it was."""
    if which == "table":
        Seat.objects.filter(user=subscription.user, table_id=subscription.table_id).update(muted=True)
        return which
    unsubscribe.switch_off(subscription.user, [subscription.switch] if which == "kind" else Switch.values)
    return which if which == "kind" else "all"
