"""The page that makes the first owner, and the owner's page."""

from collections.abc import Iterator
from functools import wraps
from typing import Any, NamedTuple

from django.conf import settings
from django.contrib import auth, messages
from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_http_methods, require_POST

from accounts import zones
from accounts.access import View, player
from accounts.models import User
from games.notices import channels, linking
from jaliz_site import environment
from jaliz_site.ops.doctor import channels as channel_checks
from jaliz_site.ops.doctor import mail, storage, workers
from jaliz_site.ops.doctor.finding import Finding
from jaliz_site.ops.owner import setup_link
from jaliz_site.ops.owner.forms import SetupForm, SiteForm, TestMailForm

TESTED_CHANNELS = ("push", "telegram", "bale")


class Row(NamedTuple):
    """A part of the site, as the owner's page lists it."""

    title: str
    finding: Finding
    test: str = ""
    """What its test button sends, if it has one."""


def owner_required(view: View) -> View:
    @wraps(view)
    def checked(request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        if not player(request).is_superuser:
            raise Http404
        return view(request, *args, **kwargs)

    return login_required(checked)


@never_cache
@sensitive_post_parameters("password1")
@require_http_methods(["GET", "HEAD", "POST"])
def setup(request: HttpRequest, secret: str) -> HttpResponse:
    if not setup_link.is_valid(secret):
        return render(request, "owner/dead_link.html", {"needs_owner": setup_link.is_needed()}, status=404)
    # A public site starts by invitation. Any other keeps what it has had so far.
    form = SetupForm(request.POST if request.method == "POST" else None, signup="invitation" if settings.DOMAIN else "")
    if not (form.is_valid() and setup_link.use()):
        return render(request, "owner/setup.html", {"form": form})
    form.save()
    owner = User.objects.create_superuser(
        form.cleaned_data["username"],
        password=form.cleaned_data["password1"],
        language=request.LANGUAGE_CODE,
        time_zone=zones.of_browser(request) or "",
    )
    auth.login(request, owner)
    messages.success(request, _("The site is yours. Open a table, and send its link to your friends."))
    return redirect("home")


@owner_required
@require_http_methods(["GET", "HEAD", "POST"])
def owner_page(request: HttpRequest) -> HttpResponse:
    form = SiteForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        form.save()
        messages.success(request, _("The site’s name and who may join are saved."))
        return redirect("owner")
    context = {
        "version": environment.version(),
        "rows": list(_rows()),
        "form": form,
        "mail_form": TestMailForm(initial={"address": player(request).email}),
        "settings_file": environment.settings_file(),
    }
    return render(request, "owner/page.html", context)


def _rows() -> Iterator[Row]:
    """Only checks that ask no other server, so that the page opens at once."""
    yield Row(_("Backup"), storage.check_backup())
    yield Row(_("Disk"), storage.check_disk())
    yield Row(_("Bots and deadlines"), workers.check_keeping_up())
    yield Row(_("Mail"), mail.check_backlog(), "" if settings.MAIL_IS_LOCAL else "mail")
    for key in TESTED_CHANNELS:
        service = channels.SERVICES[key]
        yield Row(str(service.name), channel_checks.check_traffic(service), key if key in settings.CHANNELS else "")


@owner_required
@require_POST
def run_test(request: HttpRequest) -> HttpResponse:
    part, form = request.POST.get("part", ""), TestMailForm(request.POST)
    if part == "mail" and form.is_valid():
        _report(request, mail.check_server(form.cleaned_data["address"]))
    elif part == "mail":
        messages.error(request, str(form.errors["address"][0]))
    elif part in TESTED_CHANNELS and part in settings.CHANNELS:
        return _test_channel(request, part)
    return redirect("owner")


def _test_channel(request: HttpRequest, key: str) -> HttpResponse:
    if fault := channel_checks.check_setup(channels.SERVICES[key]):
        _report(request, fault)
        return redirect("owner")
    if not (own := list(linking.channels_of(player(request)).filter(service=key))):
        messages.info(request, _("The site's side is ready. Link yourself here, and a test message will follow."))
        return redirect("channels")
    for channel in own:
        linking.send_test(channel, player(request))
    messages.success(request, _("A test message is on its way to you."))
    return redirect("owner")


def _report(request: HttpRequest, finding: Finding) -> None:
    (messages.error if finding.remedy else messages.success)(request, f"{finding.seen} {finding.remedy}".strip())
