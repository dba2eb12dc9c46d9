"""The page on which a player links their channels or a group's, and the forms that act on one."""

import hashlib
from typing import Any

from django.conf import settings
from django.contrib import messages
from django.db import transaction
from django.db.models import QuerySet
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseRedirect, JsonResponse
from django.middleware.csrf import get_token
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST

from accounts.access import account_required, is_own_path, player
from games.models import Channel
from games.notices import channels, groups, linking
from games.notices.channel_list import summaries
from games.notices.channels import push
from games.notices.channels.contract import OffReason
from games.notices.forms import SubscriptionForm, WebhookForm, device_name, kinds_for
from jaliz_site.htmx import is_htmx


@account_required
@require_http_methods(["GET", "HEAD", "POST"])
def own_channels(request: HttpRequest) -> HttpResponse:
    return _page(request, "", None)


@account_required
@require_http_methods(["GET", "HEAD", "POST"])
def group_channels(request: HttpRequest, kind: str, pk: int) -> HttpResponse:
    key = Channel.group_key(kind, pk)
    if (group := groups.find(player(request), key)) is None:
        raise Http404
    return _page(request, key, group)


def _page(request: HttpRequest, key: str, group: groups.Group | None) -> HttpResponse:
    user, webhooks = player(request), channels.webhooks()
    form = WebhookForm(request.POST if request.method == "POST" and webhooks else None)
    if form.is_valid():
        address = form.cleaned_data["address"]
        try:
            linking.link(user, form.service.key, address, form.service.label(address), key)
        except linking.TooMany as refusal:
            form.add_error("address", str(refusal))
        else:
            messages.success(request, _("Linked. A first message is on its way."))
            return HttpResponseRedirect(request.get_full_path(), status=303)
    linked = summaries(linking.channels_of(user, key))
    seen = hashlib.sha256(ascii([(each.pk, each.state) for each in linked]).encode()).hexdigest()[:12]
    context = {"linked": linked, "seen": seen, "this_device": request.session.get(linking.THIS_DEVICE)}
    if is_htmx(request):
        # The open page asks whether a chat has been linked, or a test has arrived.
        is_same = request.GET.get("seen") == seen
        return HttpResponse(status=204) if is_same else render(request, "notices/channels/linked.html", context)
    back = request.GET.get("next", "")
    context |= {
        "form": form,
        "group": group,
        "group_key": key,
        "webhooks": [service.key for service in webhooks],
        "back": group.page if group else back if is_own_path(back) else "",
        "any_service": any(name != "push" or not group for name in settings.CHANNELS),
    }
    return render(request, "notices/channels/page.html", context)


@account_required
@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def subscribe(request: HttpRequest) -> HttpResponse:
    """Give a browser the site's public key, and take the subscription that it makes with it."""
    if "push" not in settings.CHANNELS:
        raise Http404
    if request.method != "POST":
        return JsonResponse({"key": push.public_key(), "csrf": get_token(request), **_of_this_device(request)})
    if "renew" in request.POST:
        return _renew(request)
    form, user = SubscriptionForm(request.POST), player(request)
    if not form.is_valid():
        return _refusal(str(next(iter(form.errors.values()))[0]))
    endpoint, label = form.cleaned_data["endpoint"], device_name(request.headers.get("User-Agent", ""))
    try:
        with transaction.atomic():
            # A browser has one subscription, and it is for whoever is signed in there now.
            Channel.objects.filter(service="push", address=endpoint).exclude(user=user).delete()
            user.channels.filter(pk=request.session.get(linking.THIS_DEVICE, 0)).exclude(address=endpoint).delete()
            channel = linking.link(user, "push", endpoint, label, keys=form.keys)
    except linking.TooMany as refusal:
        return _refusal(str(refusal))
    request.session[linking.THIS_DEVICE] = channel.pk
    return HttpResponse(status=204) if is_htmx(request) else _back(request, channel)


def _this_device(request: HttpRequest) -> QuerySet[Channel]:
    found = player(request).channels.filter(pk=request.session.get(linking.THIS_DEVICE, 0))
    return found.exclude(off_reason=OffReason.REVOKED)


def _of_this_device(request: HttpRequest) -> dict[str, Any]:
    """This browser's push state, from which it decides whether to resubscribe. `digest` hashes the endpoint URL."""
    if (channel := _this_device(request).first()) is None:
        request.session.pop(linking.THIS_DEVICE, None)
        return {"wanted": False}
    return {"wanted": True, "digest": channel.address and hashlib.sha256(channel.address.encode()).hexdigest()}


def _renew(request: HttpRequest) -> HttpResponse:
    """Replace a subscription that has ended. With no new one, forget the device, so that push is offered again."""
    if (form := SubscriptionForm(request.POST)).is_valid():
        healthy = {"off_reason": "", "last_error": "", "failing_since": None}
        _this_device(request).update(address=form.cleaned_data["endpoint"], keys=form.keys, **healthy)
    else:
        _this_device(request).delete()
        request.session.pop(linking.THIS_DEVICE, None)
    return HttpResponse(status=204)


def _refusal(reason: str) -> HttpResponse:
    return HttpResponse(reason, "text/plain; charset=utf-8", status=400)


@account_required
@require_POST
def send_test(request: HttpRequest, channel_id: int) -> HttpResponse:
    channel = _own(request, channel_id)
    if channel.address and channel.off_reason != OffReason.REVOKED:
        linking.send_test(channel, player(request))
        messages.success(request, _("A test message is on its way."))
    return _back(request, channel)


@account_required
@require_POST
def choose_kinds(request: HttpRequest, channel_id: int) -> HttpResponse:
    channel, wanted = _own(request, channel_id), request.POST.getlist("kinds")
    off = [kind for kind, _label in kinds_for(channel) if kind not in wanted]
    Channel.objects.filter(pk=channel.pk).update(kinds_off=off)
    messages.success(request, _("From now on only what is ticked is sent there."))
    return _back(request, channel)


@account_required
@require_POST
def unlink(request: HttpRequest, channel_id: int) -> HttpResponse:
    channel = _own(request, channel_id)
    channel.delete()
    messages.success(request, _("Unlinked. Nothing more will be sent there."))
    return _back(request, channel)


def _own(request: HttpRequest, channel_id: int) -> Channel:
    """A channel that the player linked, or one of a group that they may link."""
    user, channel = player(request), Channel.objects.filter(pk=channel_id).first()
    if channel is None or not (channel.user_id == user.pk or groups.find(user, channel.group)):
        raise Http404
    return channel


def _back(request: HttpRequest, channel: Channel) -> HttpResponse:
    key = channel.group if groups.find(player(request), channel.group) else ""
    return HttpResponseRedirect(groups.settings_page(key), status=303)
