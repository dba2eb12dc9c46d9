"""Players, and the deals between two of them."""

from typing import Any

from django import forms
from django.contrib import admin
from django.db.models import Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.template.response import TemplateResponse
from django.urls import URLPattern, path, reverse
from django.utils import timezone
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_safe

from accounts import spelling
from accounts.access import player
from accounts.models import User
from games.models import Table
from games.moderation import attention, cases, deals, rights
from games.moderation.actions import catalog
from games.moderation.admin.section import Filter, Section, buttons, withheld
from games.moderation.fields import PlayerField
from games.tables import admission
from jaliz_site import wording
from jaliz_site.integers import whole_number

SHOWN = 10


class AccountStatusFilter(Filter):
    title, parameter_name = _("Account"), "standing"
    options = [("muted", _("Muted")), ("suspended", _("Suspended")), ("staff", _("Moderators"))]

    def narrow(self, rows: QuerySet[User], value: str) -> QuerySet[User]:
        return rows.filter(is_staff=True) if value == "staff" else rows.filter(**{f"{value}_until__gt": timezone.now()})


class OtherPlayerForm(forms.Form):
    other = PlayerField(label=_("The other player's name"))


@admin.register(User)
class Players(Section):
    heading = _("Players")
    row_template, page_template = "admin/rows/player.html", "admin/player.html"
    moderator_actions = catalog.ON_PLAYER
    list_filter = [AccountStatusFilter]
    search_fields = ["username"]
    search_help_text = _("Part of a name, or a whole email address.")

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[User], search_term: str
    ) -> tuple[QuerySet[User], bool]:
        if not (typed := search_term.strip()[:254]):
            return queryset, False
        matches = Q(everyday_key__contains=spelling.everyday_key(typed).removeprefix("@")) | Q(email=typed.lower())
        return queryset.filter(matches), False

    def get_urls(self) -> list[URLPattern]:
        view = self.admin_site.admin_view(require_safe(self.deals_view))
        return [path("<int:pk>/deals/", view, name=self.route("deals")), *super().get_urls()]

    def label(self, row: User) -> str:
        return wording.name(row.name)

    def after_action(self, row: User) -> str:
        # Deleting a guest leaves no page to go back to.
        return reverse("admin:accounts_user_changelist") if row.is_guest else super().after_action(row)

    def page(self, request: HttpRequest, row: User) -> dict[str, Any]:
        moderator, reliability = player(request), admission.reliability(row)
        recent = list(row.seats.order_by("-table_id").values_list("table_id", flat=True)[:SHOWN])
        return {
            "person": row,
            "role_sees_cards": rights.role_of(row) == rights.Role.SEES_CARDS,
            "withheld": withheld(request, catalog.ON_PLAYER, row),
            "actions": buttons(request, catalog.ON_PLAYER, row),
            "reliability": "" if reliability is None else wording.percent(reliability / 100),
            "sanctions": row.sanctions.select_related("by", "appeal").order_by("-pk")[:50],
            "reports": cases.reports_for(moderator).filter(player=row).order_by("-pk")[:SHOWN],
            "tables": attention.with_players(Table.objects.filter(pk__in=recent)).order_by("-pk"),
            "deals_form": OtherPlayerForm(),
        }

    def deals_view(self, request: HttpRequest, pk: int) -> HttpResponse:
        """The page of a player's deals with another, who is `?with=` their id or `?other=` their name."""
        one = self.find(request, pk)
        form = OtherPlayerForm(request.GET if "other" in request.GET else None)
        other = User.objects.filter(pk=whole_number(request.GET.get("with", "")) or 0).first()
        if form.is_valid():
            other = form.cleaned_data["other"]
        context = {**self.admin_site.each_context(request), "person": one, "deals_form": form}
        context["title"] = gettext("Deals of %(name)s") % {"name": wording.name(one.name)}
        if other and other != one:
            pair = {"one": wording.name(one.name), "other": wording.name(other.name)}
            context["title"] = gettext("Deals between %(one)s and %(other)s") % pair
            context |= {"other": other, "comparison": deals.compare(one, other)}
        return TemplateResponse(request, "admin/deals.html", context)
