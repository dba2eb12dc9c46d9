"""The list of clubs, private ones too, and a page for each."""

from typing import Any

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from games.models import Club
from games.moderation.actions import catalog
from games.moderation.actions.clubs import SEASONS_OFFERED
from games.moderation.admin.section import Filter, PlayerFilter, Section, buttons, withheld
from jaliz_site import wording


class NameFilter(Filter):
    title, parameter_name = _("The club’s name"), "name"

    def narrow(self, rows: QuerySet[Any], value: str) -> QuerySet[Any]:
        return rows.filter(name__icontains=value)


class MemberFilter(PlayerFilter):
    column = "members__user"


@admin.register(Club)
class Clubs(Section):
    heading = _("Clubs")
    row_template = "admin/rows/club.html"
    cards = True
    list_per_page = 10
    moderator_actions = catalog.ON_CLUB
    list_filter = [NameFilter, MemberFilter]

    def label(self, row: Club) -> str:
        return wording.name(row.name)

    def describe(self, request: HttpRequest, row: Club) -> dict[str, Any]:
        return {
            "club": row,
            "member_count": row.members.count(),
            "organizers": [member.user for member in row.members.filter(is_organizer=True).select_related("user")],
            "seasons": row.seasons.order_by("-pk").values_list("name", flat=True)[:SEASONS_OFFERED],
            "withheld": withheld(request, self.moderator_actions, row),
            "actions": buttons(request, self.moderator_actions, row),
        }
