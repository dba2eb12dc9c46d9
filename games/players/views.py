"""The account pages that concern a player's games: changing one's name, and merging a newcomer into an account."""

from allauth.account.stages import LoginStageController
from django.contrib import messages
from django.db import IntegrityError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods

from accounts import limits, merging, reauthentication
from accounts.access import account_required, player, wanted_page
from accounts.merge_stage import MergeStage
from accounts.models import NAME_TAKEN
from games.notices.channel_list import summaries
from games.notices.recipient import Recipient
from games.players import renaming
from games.players.forms import RenameForm
from games.players.merging import spare_seats
from games.tables.seats import ways_in
from jaliz_site import wording


@account_required
@require_http_methods(["GET", "HEAD", "POST"])
def rename(request: HttpRequest) -> HttpResponse:
    user = player(request)
    form = RenameForm(user, request.POST if request.method == "POST" else None)
    if form.is_valid():
        try:
            renaming.rename(user, form.cleaned_data["name"])
        except limits.LimitReached:
            form.add_error("name", _("You can change your name twice in a month."))
        except IntegrityError:
            user.refresh_from_db()
            form.add_error("name", NAME_TAKEN)
        else:
            messages.success(request, _("You are now called %(name)s.") % {"name": wording.name(user.name)})
            return redirect(wanted_page(request, "account_more"))
    return render(request, "players/rename.html", {"form": form})


@account_required
@require_http_methods(["GET", "HEAD", "POST"])
def merge(request: HttpRequest) -> HttpResponse:
    """Ask a newcomer who is signing in to another account whether both are them, and say what would come along."""
    stage = LoginStageController.enter(request, MergeStage.key)
    if stage is None:
        return redirect("home")
    source, user, answer = player(request), stage.login.user, request.POST.get("answer")
    if answer == "stay":
        stage.abort()
        return redirect("home")
    if answer in ("merge", "switch"):
        if answer == "merge":
            merging.agree(request)
        return stage.exit()
    address = merging.address_to_bring(request, source, user)
    context = {
        "newcomer": source.name,
        "account": user.name,
        "address": address and address.email,
        "chats": summaries(ways_in.private_chats(source)) if reauthentication.is_fresh(request, user) else [],
        "spare_seats": [
            (Recipient(source, seat.table, seat.table.seats_in_order()).title, seat.table.started_at is not None)
            for seat in spare_seats(source, user)
        ],
        "has_way_back_in": ways_in.has_way_back_in(source),
    }
    return render(request, "players/merge.html", context)
