"""The form that opens a table."""

from datetime import timedelta
from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from accounts import text
from games.boards.contract import Board
from games.bots.contract import Level
from games.catalog import GAMES
from games.lobby.new_table import Terms
from games.models import Watchers
from games.models.seat import LEVELS
from games.rules.contract import Refusal
from games.tables import terms
from games.tables.refusals import explain
from jaliz_site.wording import latin_digits, number, percent, span

PACES = (1, 4, 12, 24, 48, 72, 168)
"""Hours."""
WINDOWS = (15, 30, 60, 180, 360, 720, 1440)
"""Minutes."""
RELIABILITIES = (70, 85, 95)
LONGEST_TITLE = 60
FRIENDS, ANYBODY, BOTS = "friends", "anybody", "bots"


class Among(forms.TypedChoiceField):
    """A field that takes one of a few whole numbers."""

    def __init__(self, **kwargs: Any) -> None:
        super().__init__(coerce=int, empty_value=None, **kwargs)

    def to_python(self, value: Any) -> Any:
        return latin_digits(super().to_python(value) or "").strip()


class TableForm(forms.Form):
    company = forms.ChoiceField(
        label=_("Opponents"),
        choices=[(FRIENDS, _("Friends I invite")), (ANYBODY, _("Anybody")), (BOTS, _("Only bots"))],
        initial=FRIENDS,
        widget=forms.RadioSelect,
        help_text=_("A table for anybody is listed. A game against only bots has no clock."),
    )
    size = Among(label=_("Players, counting you and any bots"), widget=forms.RadioSelect)
    bots = Among(label=_("Bots among them"), initial=0, required=False)
    level = forms.ChoiceField(label=_("The bots’ level"), choices=LEVELS, initial=Level.NORMAL.value, required=False)
    min_reliability = Among(
        label=_("Least reliability"),
        initial=0,
        required=False,
        help_text=_("How often a player has moved in time. Newcomers with no record may always join."),
    )
    watchers = forms.ChoiceField(
        label=_("Who may watch"), choices=[("", _("The same people who may play")), *Watchers.choices], required=False
    )
    full_accounts_only = forms.BooleanField(
        label=_("Full accounts only"),
        required=False,
        help_text=_("Otherwise a name is enough to sit down, and somebody you have blocked could use a new one."),
    )
    bot_accounts_welcome = forms.BooleanField(
        label=_("Players’ own bots may sit"),
        required=False,
        help_text=_("These are programs that players have written. Each is marked as a bot."),
    )
    title = forms.CharField(
        label=_("A name for the table (optional)"),
        max_length=LONGEST_TITLE,
        required=False,
        widget=forms.TextInput({"dir": "auto", "autocomplete": "off"}),
    )
    rated = forms.BooleanField(
        label=_("Rated game"),
        help_text=_("It counts for ratings. It has the standard rules and no hints, and takes full accounts only."),
        required=False,
    )
    pace_hours = Among(label=_("Time for each decision"), initial=48, required=False)
    window_minutes = Among(
        label=_("Time to answer an offer"),
        required=False,
        help_text=_("Silence is a pass, with no penalty."),
    )
    overdue = forms.ChoiceField(
        label=_("When time runs out, a cautious bot makes the move"),
        choices=[("automatic", _("At once")), ("on_request", _("Only if another player asks"))],
        initial="automatic",
        required=False,
        widget=forms.RadioSelect,
    )

    def __init__(
        self, board: Board[Any], sent: QueryDict | None = None, *, is_guest: bool = False, like: Any = None
    ) -> None:
        """`like` is the options of an earlier table, to start from."""
        super().__init__(sent)
        self.board, self.rules = board, GAMES[board.key].rules
        self.game_options = board.options_form(sent, initial=like and board.options_form.initial_for(like))
        self.initial["size"] = board.usual_seats
        self._offer("size", [(n, number(n)) for n in range(self.rules.min_seats, self.rules.max_seats + 1)])
        self._offer("bots", [(0, gettext("No bots")), *((n, number(n)) for n in range(1, self.rules.max_seats - 1))])
        self._offer("min_reliability", [(0, gettext("No minimum")), *((n, percent(n / 100)) for n in RELIABILITIES)])
        self._offer("pace_hours", [*((n, span(timedelta(hours=n))) for n in PACES), ("", gettext("No clock"))])
        fitting = gettext("To suit the pace")
        self._offer("window_minutes", [("", fitting), *((n, span(timedelta(minutes=n))) for n in WINDOWS)])
        if not terms.has_standing_orders(board.key):
            del self.fields["window_minutes"]
        if is_guest:
            self._offer("company", [(BOTS, gettext("Only bots"))])
            self.initial["company"] = BOTS
            del self.fields["watchers"]

    def _offer(self, name: str, choices: list[tuple[Any, str]]) -> None:
        field = self.fields[name]
        assert isinstance(field, forms.ChoiceField)
        field.choices = choices

    def as_first_shown(self) -> "TableForm":
        """This form as if it were sent untouched."""
        sent = QueryDict(mutable=True)
        for field in (*self, *self.game_options):
            if (value := field.value()) is not None and value is not False:
                sent[field.html_name] = str(value)
        return TableForm(self.board, sent)

    def clean_title(self) -> str:
        return text.clean(self.cleaned_data["title"])[:LONGEST_TITLE]

    def clean(self) -> None:
        chosen = self.cleaned_data
        if not self.game_options.is_valid() or self.errors:
            raise forms.ValidationError(gettext("The table was not opened. Correct what is marked below."))
        try:
            check = self.rules.check_options if chosen["company"] == BOTS else self.rules.check_table
            check(self.game_options.options(), chosen["size"])
        except Refusal as refusal:
            raise forms.ValidationError(explain(refusal, self.board.key)) from None
        if chosen["company"] == BOTS:
            return
        if (chosen["bots"] or 0) > chosen["size"] - 2:
            raise forms.ValidationError(gettext("That many bots would leave no seat for another person."))
        if chosen["pace_hours"] and (chosen.get("window_minutes") or 0) >= chosen["pace_hours"] * 60:
            raise forms.ValidationError(gettext("The time for offers must be shorter than the time for a decision."))

    def chosen_bots(self) -> list[Level]:
        chosen = self.cleaned_data
        count = chosen["size"] - 1 if chosen["company"] == BOTS else chosen["bots"] or 0
        return [Level(chosen["level"] or Level.NORMAL)] * count

    def chosen_terms(self) -> Terms:
        """The table's terms, ignoring the fields that the page hides for the chosen opponents."""
        chosen = self.cleaned_data
        if chosen["company"] == BOTS:
            return Terms(title=chosen["title"], watchers=chosen.get("watchers", ""), rated=chosen.get("rated", False))
        public, pace = chosen["company"] == ANYBODY, chosen["pace_hours"]
        return Terms(
            title=chosen["title"],
            rated=chosen.get("rated", False),
            public=public,
            pace_hours=pace,
            window_minutes=chosen.get("window_minutes") or min(720, pace * 60 // 4 if pace else 720),
            moves_on_request=not public and chosen["overdue"] == "on_request",
            min_reliability=(chosen["min_reliability"] or 0) if public else 0,
            watchers=chosen.get("watchers", ""),
            full_accounts_only=chosen["full_accounts_only"],
            bot_accounts_welcome=chosen["bot_accounts_welcome"],
        )

    def estimate(self) -> str:
        """How long the chosen game will take, or what is wrong with the choice."""
        if not self.is_bound:
            return self.as_first_shown().estimate()
        if not self.is_valid():
            faults = [*self.game_options.errors.values(), *self.errors.values()]
            return str(faults[0][0])
        size = self.cleaned_data["size"]
        people = size - len(self.chosen_bots())
        return terms.estimate(self.board.key, self.game_options.options(), size, people, self.chosen_terms().pace_hours)
