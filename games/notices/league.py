"""News of a season, or of a search for a game, in words."""

from collections.abc import Mapping
from typing import Any

from django.urls import reverse
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from accounts.models import User
from games.boards import boards
from games.leagues.news import News
from games.leagues.standings import champions
from games.lobby import finding
from games.models import Club, Season
from games.notices.words import Link
from jaliz_site import wording

_HEADLINES = {
    News.ANNOUNCED.value: _("A new season"),
    News.CANNOT_START.value: _("The season cannot start"),
    News.STARTED.value: _("The season has started"),
    News.ROUND.value: _("A new round"),
    News.BYE.value: _("You have a bye"),
    News.FINAL.value: _("The final"),
    News.FINISHED.value: _("The season is over"),
    News.CANCELLED.value: _("The season is called off"),
    News.RESULT_CHANGED.value: _("The season’s result has changed"),
    News.CORRECTED.value: _("The season’s plan has changed"),
    News.REMOVED.value: _("You are no longer in the club"),
    finding.BOTS_OFFERED: _("Play with bots?"),
    finding.GIVEN_UP: _("No game was found"),
}

_SENTENCES = {
    News.ANNOUNCED.value: _("The season %(season)s of the club %(club)s is open for entries."),
    News.CANNOT_START.value: _(
        "The season %(season)s could not start by itself, since its entrants do not fill its tables. "
        "It waits for an organizer."
    ),
    News.STARTED.value: _("The season %(season)s has started."),
    News.ROUND.value: _("Round %(round)s of the season %(season)s has opened."),
    News.BYE.value: _("You have a bye in round %(round)s of the season %(season)s."),
    News.FINAL.value: _("The rounds of the season %(season)s are over, and its final has started."),
    News.FINISHED.value: _("The season %(season)s is over."),
    News.RESULT_CHANGED.value: _("The result of a game has changed, and with it the standings of %(season)s."),
    News.CORRECTED.value: _("An organizer has changed the name, the clock or the start of the season %(season)s."),
    News.REMOVED.value: _("An organizer has removed you from the club %(club)s. Your games under way go on."),
    News.CANCELLED.value: _("The season %(season)s is called off."),
    finding.BOTS_OFFERED: _("Too few players have come for your game of %(game)s. Bots can take the free seats."),
    finding.GIVEN_UP: _("A week has brought too few players for your game of %(game)s, so the search has stopped."),
}


def headline(details: Mapping[str, Any]) -> str:
    return str(_HEADLINES[details["news"]])


def sentences(details: Mapping[str, Any]) -> list[str]:
    filled = {key: wording.number(details[key]) for key in ("round", "place") if key in details}
    if "game" in details:
        filled["game"] = str(boards()[details["game"]].name)
    elif "club" in details:
        filled["club"] = wording.name(Club.objects.values_list("name", flat=True).get(pk=details["club"]))
    else:
        season, club = Season.objects.values_list("name", "club__name").get(pk=details["season"])
        filled |= {"season": wording.name(season), "club": wording.name(club)}
    said = [str(_SENTENCES[details["news"]]) % filled]
    if "winners" in details:
        said.append(champions([wording.name(User.objects.name_of(user_id)) for user_id in details["winners"]]))
    return [*said, gettext("Your place: %(place)s.") % filled] if "place" in details else said


def link(details: Mapping[str, Any]) -> Link | None:
    if "club" in details:
        return None
    if "game" in details:
        return Link(reverse("find_game"), gettext("Find me a game"))
    code = Season.objects.values_list("code", flat=True).get(pk=details["season"])
    return Link(reverse("season", args=[code]), gettext("Go to the season"))
