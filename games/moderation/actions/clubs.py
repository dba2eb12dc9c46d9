"""Moderating a club: its texts, its organizers, and closing it."""

from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.db.models import F, Value
from django.db.models.functions import Concat, Substr
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from accounts.models import User
from games.leagues import clubs
from games.models import Club
from games.models.club import LONGEST_CLUB_NAME, LONGEST_DESCRIPTION
from games.models.season import LONGEST_SEASON_NAME
from games.moderation import rights
from games.moderation.actions.base import Action
from games.moderation.fields import PlayerField, TextField
from games.moderation.models import Report
from games.notices.moderator import Ruling, tell
from games.tables import admission

SEASONS_OFFERED = 20


class ClubAction(Action[Club]):
    permission = rights.OVERSEE
    reason_help = _("The club’s organizers read this.")

    @classmethod
    def bar(cls, moderator: User, target: Club) -> str:
        is_member = admission.is_member(target.pk, moderator.pk)
        return gettext("You are a member of this club, so another moderator must act here.") if is_member else ""

    @classmethod
    def suits(cls, target: Club) -> bool:
        return target.closed_at is None

    def answers(self, report: Report) -> bool:
        return report.club_id == self.target.pk

    def tell_organizers(self, ruling: Ruling, reason: str) -> None:
        self.entry.details |= {"club": self.target.pk, "text": self.target.name}
        for member in self.target.members.filter(is_organizer=True).select_related("user"):
            tell(member.user, ruling, reason, name=self.target.name)


class Rewrite(ClubAction):
    code, title = "rewrite_club", _("Change the club’s texts")
    done = _("The club has its new texts.")
    explanation = _("A season’s new name also goes to its tables.")

    name = TextField(label=_("The club’s name"), most=LONGEST_CLUB_NAME)
    description = TextField(
        label=_("A few words about it (optional)"), most=LONGEST_DESCRIPTION, lines=True, required=False
    )
    unlist = forms.BooleanField(label=_("Take it off the list of clubs"), required=False)

    def prepare(self) -> None:
        self.initial: dict[str, Any] = {
            "name": self.target.name,
            "description": self.target.description,
            **self.initial,
        }
        self.seasons = {f"season_{each.pk}": each for each in self.target.seasons.order_by("-pk")[:SEASONS_OFFERED]}
        for key, season in self.seasons.items():
            label = gettext("The season’s name")
            self.fields[key] = TextField(label=label, most=LONGEST_SEASON_NAME, initial=season.name, required=False)
        self.fields["reason"] = self.fields.pop("reason")

    def perform(self, reason: str) -> None:
        chosen = self.cleaned_data
        with clubs.lock_club(self.target) as club:
            club.name, club.description = chosen["name"], chosen["description"]
            club.listed = club.listed and not chosen["unlist"]
            club.save()
            for key, season in self.seasons.items():
                if chosen[key] not in ("", season.name):
                    club.seasons.filter(pk=season.pk).update(name=chosen[key])
                    title = Concat(Value(chosen[key]), Substr("title", len(season.name) + 1))
                    season.tables.filter(title__startswith=season.name).update(title=title, version=F("version") + 1)
            self.tell_organizers(Ruling.CLUB_CHANGED, reason)


class AppointOrganizer(ClubAction):
    code, title = "appoint_organizer", _("Make an organizer")
    done = _("The club has a new organizer.")
    explanation = _("For a club whose organizers have gone, or misuse their powers.")

    person = PlayerField(label=_("The member’s name"))
    alone = forms.BooleanField(label=_("The present organizers become ordinary members"), required=False)

    def perform(self, reason: str) -> None:
        person = self.entry.player = self.cleaned_data["person"]
        with clubs.lock_club(self.target) as club:
            if not club.members.filter(user=person).update(is_organizer=True):
                raise ValidationError(gettext("That player is not a member of this club."))
            self.tell_organizers(Ruling.CLUB_CHANGED, reason)
            if self.cleaned_data["alone"]:
                club.members.exclude(user=person).update(is_organizer=False)
                clubs.organizers_changed.send(Club, club=club)


class Close(ClubAction):
    code, title, grave = "close_club", _("Close the club"), True
    done = _("The club is closed.")
    explanation = _(
        "It loses its members, and its seasons are called off. Games under way go on. This cannot be undone."
    )

    def perform(self, reason: str) -> None:
        self.tell_organizers(Ruling.CLUB_CLOSED, reason)
        clubs.close(self.target)
