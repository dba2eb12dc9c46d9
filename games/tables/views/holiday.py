"""Going on holiday, and coming home."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext
from django.views.decorators.http import require_http_methods, require_POST

from accounts.access import player
from games.rules.contract import Refusal
from games.tables.clocks import holidays
from games.tables.clocks.forms import HolidayForm
from games.tables.refusals import explain


@require_http_methods(["GET", "HEAD", "POST"])
@login_required
def holiday(request: HttpRequest) -> HttpResponse:
    user = player(request)
    form = HolidayForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        try:
            holidays.begin(user, form.cleaned_data["days"])
        except Refusal as refusal:
            form.add_error("days", explain(refusal))
        else:
            messages.success(request, gettext("Your clocks have stopped. Enjoy your holiday!"))
            return redirect("holiday")
    context = {
        "form": form,
        "days_left": holidays.days_left(user),
        "allowance": holidays.ALLOWANCE,
        "automatic": holidays.AUTOMATIC,
    }
    return render(request, "tables/holiday.html", context, status=400 if form.errors else 200)


@require_POST
@login_required
def end_holiday(request: HttpRequest) -> HttpResponse:
    holidays.end(player(request))
    messages.success(request, gettext("Welcome back. Your clocks are running again."))
    return redirect("home")


@require_POST
@login_required
def automatic_holiday(request: HttpRequest) -> HttpResponse:
    user = player(request)
    user.auto_holiday = "automatic" in request.POST
    user.save(update_fields=["auto_holiday"])
    messages.success(request, gettext("Your choice is saved."))
    return redirect("holiday")
