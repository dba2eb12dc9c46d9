"""What a club's chat groups are told, and who may link one."""

from typing import Any

from django.dispatch import receiver
from django.urls import reverse
from django.utils.translation import gettext

from accounts.models import User
from games.leagues import clubs, news
from games.leagues.standings import standings
from games.models import Channel, Club, Season, Table
from games.notices import groups, messages
from games.notices.league import headline, sentences
from jaliz_site import wording

LEADERS_TOLD = 3


def announce_table(table: Table) -> None:
    """Tell a club's chat groups of a table that waits for players."""

    def write() -> groups.ChannelMessage:
        title = messages.spectator_of(table, table.seats_in_order()).title
        return groups.ChannelMessage(gettext("A table is open"), title, [], table.get_absolute_url())

    if table.club_id:
        groups.announce("club", table.club_id, write, while_open=table)


@receiver(news.season_moved_on)
def announce_season(season: Season, details: dict[str, Any], **_: Any) -> None:
    def write() -> groups.ChannelMessage:
        lines = sentences(details) + (_leaders(season) if "winners" in details else [])
        return groups.ChannelMessage(headline(details), wording.name(season.name), lines, season.get_absolute_url())

    groups.announce("club", season.club_id, write)


def _leaders(season: Season) -> list[str]:
    return [
        gettext("%(place)s. %(name)s: %(score)s")
        % {"place": wording.number(line.place), "name": wording.name(line.user), "score": wording.number(line.points)}
        for line in standings(season)[:LEADERS_TOLD]
    ]


@receiver(clubs.organizers_changed)
def unlink_groups_of_former_organizers(club: Club, **_: Any) -> None:
    linked = Channel.objects.filter(group=Channel.group_key("club", club.pk))
    linked.exclude(user__in=club.members.filter(is_organizer=True).values("user")).delete()


def _club(user: User, club_id: int) -> groups.Group | None:
    club = Club.objects.filter(pk=club_id, members__user=user, members__is_organizer=True).first()
    return groups.Group(wording.name(club.name), reverse("club_settings", args=[club.code])) if club else None


groups.register("club", _club)
