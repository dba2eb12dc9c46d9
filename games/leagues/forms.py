"""The forms that describe a club, open its tables, announce a season and ask to be found a game."""

from dataclasses import replace
from datetime import timedelta
from math import ceil
from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from accounts import text
from accounts.models import User
from games.boards import boards
from games.boards.codes import RefusalCode
from games.boards.contract import Board
from games.catalog import GAMES
from games.leagues import rounds
from games.lobby.forms import ANYBODY, FRIENDS, PACES, RELIABILITIES, Among, TableForm
from games.lobby.new_table import Terms
from games.models import Member
from games.models.club import LONGEST_CLUB_NAME, LONGEST_DESCRIPTION
from games.models.season import LONGEST_SEASON_NAME
from games.rules.contract import Refusal
from games.tables.refusals import explain
from games.tables.terms import WAIT_AT_TWO_VISITS_A_DAY
from jaliz_site.forms import NumberField
from jaliz_site.wording import number, percent, span

MOST_ROUNDS = 20
MOST_ROUNDS_AT_ONCE = 10
MOST_ROUND_DAYS = 90
DAYS_TO_ENTER = (1, 3, 7, 14)
WAITS_FOR_BOTS = (1, 5, 15, 60, 360, 1440)
"""Minutes."""


def _paces() -> list[tuple[int, str]]:
    return [(hours, span(timedelta(hours=hours))) for hours in PACES]


def _usual_days(board: Board[Any]) -> int:
    """Whole weeks, with half as long again as the usual game takes, so that few games are cut short."""
    turns = board.usual_turns(GAMES[board.key].rules.options_type(), board.usual_seats)
    return min(MOST_ROUND_DAYS, 7 * ceil(1.5 * turns * WAIT_AT_TWO_VISITS_A_DAY / timedelta(weeks=1)))


class CleanText(forms.CharField):
    """A field for typed text, without what is invisible. With `lines` it keeps its line breaks."""

    def __init__(self, *, lines: bool = False, **kwargs: Any) -> None:
        attrs = {"dir": "auto", "autocomplete": "off"}
        super().__init__(widget=forms.Textarea(attrs | {"rows": 3}) if lines else forms.TextInput(attrs), **kwargs)
        self.lines = lines

    def to_python(self, value: Any) -> str:
        typed = super().to_python(value) or ""
        return text.clean(typed, lines=self.lines) if len(typed) <= 4 * (self.max_length or 0) else typed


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


class SeasonForm(forms.Form):
    name = CleanText(label=_("The season’s name"), max_length=LONGEST_SEASON_NAME)
    table_size = Among(label=_("Players at a table, at most"), widget=forms.RadioSelect)
    round_count = NumberField(label=_("Rounds of the season"), min_value=1, max_value=MOST_ROUNDS, initial=5)
    opening = forms.ChoiceField(
        label=_("The tables open"),
        choices=[("by_round", _("Round by round")), ("at_once", _("All at once"))],
        initial="by_round",
        widget=forms.RadioSelect,
        help_text=_("Round by round, each opens as soon as the one before it is over, and members can enter late."),
    )
    has_final = forms.BooleanField(label=_("The best meet in a final"), required=False)
    rated = forms.BooleanField(label=_("Rated games"), help_text=_("They need the standard rules."), required=False)
    pace_hours = Among(label=_("Time for each decision"), choices=_paces, initial=24)
    round_days = NumberField(
        label=_("Days for each round"),
        help_text=_("When a round’s last day is over, its games end as they stand."),
        min_value=1,
        max_value=MOST_ROUND_DAYS,
    )
    starts_in = Among(
        label=_("The season starts"),
        choices=lambda: [
            ("", gettext("When an organizer says so")),
            *((days, gettext("By itself, after %(time)s") % {"time": span(timedelta(days))}) for days in DAYS_TO_ENTER),
        ],
        required=False,
    )

    def __init__(self, board: Board[Any], sent: QueryDict | None = None) -> None:
        super().__init__(sent, initial={"table_size": board.usual_seats, "round_days": _usual_days(board)})
        self.board, self.rules = board, GAMES[board.key].rules
        self.game_options = board.options_form(sent)
        sizes = self.fields["table_size"]
        assert isinstance(sizes, Among)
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
        if chosen["opening"] == "at_once" and chosen["round_count"] > MOST_ROUNDS_AT_ONCE:
            message = gettext("That is too many rounds to play all at once. The limit is %(most)s.")
            raise forms.ValidationError(message % {"most": number(MOST_ROUNDS_AT_ONCE)})
        if chosen["pace_hours"] >= 24 * chosen["round_days"]:
            raise forms.ValidationError(gettext("A round must be longer than the time for one decision."))

    def terms(self, organizer: User) -> dict[str, Any]:
        """The chosen fields of a `Season`."""
        chosen = dict(self.cleaned_data)
        chosen["all_at_once"] = chosen.pop("opening") == "at_once"
        days = chosen.pop("starts_in")
        return chosen | {"starts_at": rounds.end_of_day(days, organizer.zone.key) if days else None}


class SeekForm(forms.Form):
    game = forms.ChoiceField(
        label=_("Game"),
        choices=lambda: [(key, board.name) for key, board in boards().items()],
        widget=forms.RadioSelect,
    )
    pace_hours = Among(label=_("Time for each decision"), choices=_paces, initial=24)
    bots_after = Among(
        label=_("If too few come, offer me bots"),
        choices=lambda: [
            *((n, gettext("After %(time)s") % {"time": span(timedelta(minutes=n))}) for n in WAITS_FOR_BOTS),
            ("", gettext("Never")),
        ],
        initial=15,
        required=False,
    )
    min_reliability = Among(
        label=_("Least reliability"),
        choices=lambda: [(0, gettext("No minimum")), *((n, percent(n / 100)) for n in RELIABILITIES)],
        initial=0,
        required=False,
        help_text=_("How often a player has moved in time. Newcomers with no record may always join."),
    )
    rated = forms.BooleanField(
        label=_("Rated game"),
        help_text=_("The game is rated if everybody at the table asks for that."),
        initial=True,
        required=False,
    )

    def __init__(self, user: User, sent: QueryDict | None = None, **kwargs: Any) -> None:
        super().__init__(sent, **kwargs)
        if not user.is_full_account:
            del self.fields["rated"]

    def terms(self) -> dict[str, Any]:
        """The arguments of `finding.ask`."""
        chosen = self.cleaned_data
        return {
            "game": chosen["game"],
            "pace_hours": chosen["pace_hours"],
            "size": boards()[chosen["game"]].usual_seats,
            "rated": chosen.get("rated", False),
            "min_reliability": chosen["min_reliability"] or 0,
            "bots_after": timedelta(minutes=chosen["bots_after"]) if chosen["bots_after"] else None,
        }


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

    def chosen_terms(self) -> Terms:
        terms = super().chosen_terms()
        members_only = self.cleaned_data["members_only"] and not terms.public
        return replace(terms, club_id=self.member.club_id, members_only=members_only)
