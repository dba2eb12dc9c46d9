"""The forms that describe a club, open its tables and announce a season."""

from dataclasses import replace
from datetime import date, datetime, timedelta
from math import ceil
from typing import Any, cast
from zoneinfo import ZoneInfo

from django import forms
from django.forms.models import model_to_dict
from django.http import QueryDict
from django.utils import timezone
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from accounts.forms.text import CleanText
from games.boards.codes import RefusalCode
from games.boards.contract import Board
from games.catalog import GAMES
from games.leagues import rounds
from games.lobby.forms import ANYBODY, FRIENDS, TableForm
from games.lobby.terms import TableTerms, pace_choices, term_field
from games.models import Member, Season
from games.models.club import LONGEST_CLUB_NAME, LONGEST_DESCRIPTION
from games.models.season import LONGEST_SEASON_NAME
from games.rules.contract import Refusal
from games.tables.refusals import explain
from games.tables.terms import WAIT_AT_TWO_VISITS_A_DAY
from jaliz_site.forms import NumberChoiceField, NumberField
from jaliz_site.wording import day, number

MOST_ROUNDS = 20
MOST_ROUNDS_AT_ONCE = 10
MOST_ROUND_DAYS = 90
MOST_DAYS_TO_ENTER = 14


def _usual_days(board: Board[Any]) -> int:
    """Whole weeks, with half as long again as the usual game takes, so that few games are cut short."""
    turns = board.usual_turns(GAMES[board.key].rules.options_type(), board.usual_seats)
    return min(MOST_ROUND_DAYS, 7 * ceil(1.5 * turns * WAIT_AT_TWO_VISITS_A_DAY / timedelta(weeks=1)))


class ClubForm(forms.Form):
    name = CleanText(label=_("The club’s name"), max_length=LONGEST_CLUB_NAME)
    description = CleanText(
        label=_("A few words about it (optional)"), max_length=LONGEST_DESCRIPTION, lines=True, required=False
    )
    listed = forms.BooleanField(
        label=_("List the club"),
        help_text=_("Any player can find a listed club, see its members and join. A private one takes its link."),
        required=False,
    )


class ScheduleForm(forms.Form):
    """What an organizer can still correct before the season starts."""

    name = CleanText(label=_("The season’s name"), max_length=LONGEST_SEASON_NAME)
    pace_hours = term_field("pace_hours", choices=pace_choices, initial=24, required=True)
    round_days = NumberField(
        label=_("Days for each game"),
        help_text=_("After that, it ends as it stands."),
        min_value=1,
        max_value=MOST_ROUND_DAYS,
    )
    starts_on = forms.TypedChoiceField(
        label=_("The season starts"), coerce=date.fromisoformat, empty_value=None, required=False
    )

    def __init__(self, zone: ZoneInfo, sent: QueryDict | None, initial: dict[str, Any]) -> None:
        super().__init__(sent, initial=initial)
        self.zone, today = zone, timezone.now().astimezone(zone).date()
        days = [today + timedelta(ahead) for ahead in range(MOST_DAYS_TO_ENTER + 1)]
        nights = [
            (each.isoformat(), gettext("At the end of %(day)s") % {"day": day(self._end_of(each))}) for each in days
        ]
        cast(forms.ChoiceField, self.fields["starts_on"]).choices = [("", gettext("When I say so")), *nights]

    @classmethod
    def of(cls, season: Season, sent: QueryDict | None) -> "ScheduleForm":
        zone, initial = ZoneInfo(season.time_zone), model_to_dict(season, ["name", "pace_hours", "round_days"])
        return cls(
            zone,
            sent,
            initial | {"starts_on": season.starts_at and season.starts_at.astimezone(zone).date().isoformat()},
        )

    def _end_of(self, chosen: date) -> datetime:
        return rounds.end_of_day(chosen, self.zone)

    def clean(self) -> None:
        chosen = self.cleaned_data
        if not self.errors and chosen["pace_hours"] >= 24 * chosen["round_days"]:
            raise forms.ValidationError(gettext("A round must be longer than the time for one decision."))

    def terms(self) -> dict[str, Any]:
        """The chosen fields of a `Season`."""
        chosen = dict(self.cleaned_data)
        starts_on = chosen.pop("starts_on")
        return chosen | {"starts_at": starts_on and self._end_of(starts_on)}


class SeasonForm(ScheduleForm):
    table_size = NumberChoiceField(label=_("Players at a table, at most"))
    round_count = NumberField(label=_("Games for each player"), min_value=1, max_value=MOST_ROUNDS, initial=5)
    all_at_once = forms.BooleanField(
        label=_("Start every game at once"), help_text=_("Otherwise they follow one another."), required=False
    )
    has_final = forms.BooleanField(label=_("The best meet in a final"), required=False)
    rated = term_field("rated")

    def __init__(self, board: Board[Any], zone: ZoneInfo, sent: QueryDict | None = None) -> None:
        super().__init__(zone, sent, {"table_size": board.usual_seats, "round_days": _usual_days(board)})
        self.board, self.rules = board, GAMES[board.key].rules
        self.game_options = board.options_form(sent)
        sizes = self.fields["table_size"]
        assert isinstance(sizes, NumberChoiceField)
        sizes.choices = [(size, number(size)) for size in range(self.rules.min_seats, self.rules.max_seats + 1)]

    def clean(self) -> None:
        chosen = self.cleaned_data
        if not self.game_options.is_valid() or self.errors:
            raise forms.ValidationError(gettext("The season was not announced. Correct what is marked below."))
        try:
            self.rules.check_table(self.game_options.options(), chosen["table_size"])
            if chosen["rated"] and not self.rules.is_standard(self.game_options.options()):
                raise Refusal(RefusalCode.NOT_STANDARD)
        except Refusal as refusal:
            raise forms.ValidationError(explain(refusal, self.board.key)) from None
        if chosen["all_at_once"] and chosen["round_count"] > MOST_ROUNDS_AT_ONCE:
            message = gettext("That is too many rounds to play all at once. The limit is %(most)s.")
            raise forms.ValidationError(message % {"most": number(MOST_ROUNDS_AT_ONCE)})
        super().clean()


class ClubTableForm(TableForm):
    """The table form, for a club's table. An organizer need not sit at it."""

    members_only = forms.BooleanField(label=_("For members only"), initial=True, required=False)
    sits = forms.BooleanField(
        label=_("I play at this table"),
        help_text=_("If you do not, you can seat members, and organize the game once it runs."),
        initial=True,
        required=False,
    )

    def __init__(self, member: Member, board: Board[Any], sent: QueryDict | None = None, *, like: Any = None) -> None:
        super().__init__(board, sent, like=like)
        self.member = member
        self._offer("company", [(FRIENDS, gettext("The club")), (ANYBODY, gettext("Anybody"))])
        self.fields["company"].help_text = gettext("Members find the table on the club’s page, and can watch it.")
        self.fields["size"].label = gettext("Players, counting any bots")
        if not member.is_organizer:
            del self.fields["sits"]

    def chosen_terms(self) -> TableTerms:
        terms = super().chosen_terms()
        members_only = self.cleaned_data["members_only"] and not terms.public
        return replace(terms, club_id=self.member.club_id, members_only=members_only)
