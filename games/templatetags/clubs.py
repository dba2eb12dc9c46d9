"""What other pages show of clubs, seasons and searches for a game."""

from typing import Any

from django import template
from django.utils import timezone

from accounts.models import User
from games.boards import boards
from games.lobby import finding
from games.models import Member, Pairing, Season
from games.tables.summaries import TableSummary

register = template.Library()


@register.inclusion_tag("leagues/clubs/of_table.html")
def club_of_table(table: TableSummary, user: Any, link_class: str = "") -> dict[str, Any]:
    """Links from a table to its club and season, for a member."""
    member = (
        Member.objects.filter(club=table.club_id, user=user.pk).select_related("club").first()
        if table.club_id
        else None
    )
    pairings = Pairing.objects.filter(table=table.pk).select_related("round__season").defer("round__season__plan")
    pairing = pairings.first() if table.season_id else None
    may_organize = (
        member and member.is_organizer and not table.is_over and not user.seats.filter(table=table.pk).exists()
    )
    return {
        "link_class": link_class,
        "may_organize": may_organize,
        "table": table,
        "member": member,
        "round": pairing and pairing.round,
    }


@register.inclusion_tag("leagues/clubs/on_home.html")
def clubs_on_home(user: User) -> dict[str, Any]:
    """A player's searches for a game, and the seasons of their clubs that they have yet to enter."""
    if user.is_guest:
        return {"is_guest": True}
    seasons = Season.objects.filter(club__members__user=user, stage=Season.Stage.ENTERING).exclude(entrants__user=user)
    return {
        "searches": [
            (boards()[search.game], search.bots_at and search.bots_at <= timezone.now())
            for search in user.searches.all()
        ],
        "has_strangers": finding.has_strangers(user),
        "seasons": seasons.select_related("club").order_by("-pk")[:3],
    }
