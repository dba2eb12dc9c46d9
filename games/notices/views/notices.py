"""The notices page, and the ways to get less mail."""

from django.conf import settings
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import translation
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_http_methods, require_safe

from accounts.access import account_required, player
from accounts.models import User
from games.models import Seat, Table
from games.notices import inbox, unsubscribe
from games.notices.forms import MailSwitchesForm
from games.notices.kinds import SWITCHES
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


@account_required
@require_http_methods(["GET", "HEAD", "POST"])
def mail_switches(request: HttpRequest) -> HttpResponse:
    user = player(request)
    initial = {"mail_on": [kind for kind in SWITCHES if kind not in user.mail_off]}
    form = MailSwitchesForm(request.POST if request.method == "POST" else None, initial=initial)
    if not form.is_valid():
        return render(request, "notices/mail_switches.html", {"form": form})
    off = [kind for kind in SWITCHES if kind not in form.cleaned_data["mail_on"]]
    User.objects.filter(pk=user.pk).update(mail_off=off)
    messages.success(request, _("From now on you get mail about what is ticked, and nothing else."))
    return redirect("mail_switches")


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
        "switch": SWITCHES[subscription.kind],
        "has_seat": subscription.seat is not None,
        "stopped": stopped,
    }
    return render(request, "notices/unsubscribe.html", context)


def _stop(subscription: unsubscribe.Subscription, which: str) -> str:
    """Stop the mail about the table, or of this kind, or else all. Returns which of those it was."""
    if which == "table":
        Seat.objects.filter(user=subscription.user, table_id=subscription.table_id).update(mail_off=True)
        return which
    unsubscribe.switch_off(subscription.user, [subscription.kind] if which == "kind" else list(SWITCHES))
    return which if which == "kind" else "all"
