"""The form that opens a table."""

from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from games.boards.contract import Board
from games.bots.contract import Level
from games.catalog import GAMES
from games.lobby.terms import Terms, TermsForm
from games.models.seat import LEVELS
from games.rules.contract import Refusal
from games.tables import terms
from games.tables.refusals import explain
from jaliz_site.forms import NumberChoiceField
from jaliz_site.wording import number

FRIENDS, ANYBODY, BOTS = "friends", "anybody", "bots"


class TableForm(TermsForm):
    company = forms.ChoiceField(
        label=_("Opponents"),
        choices=[(FRIENDS, _("Friends I invite")), (ANYBODY, _("Anybody")), (BOTS, _("Only bots"))],
        initial=FRIENDS,
        widget=forms.RadioSelect,
        help_text=_("A table for anybody is listed. A game against only bots has no clock."),
    )
    size = NumberChoiceField(label=_("Players, counting you and any bots"), widget=forms.RadioSelect)
    bots = NumberChoiceField(label=_("Bots among them"), initial=0, required=False)
    level = forms.ChoiceField(label=_("The bots’ level"), choices=LEVELS, initial=Level.NORMAL.value, required=False)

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
            return Terms.chosen(**{name: chosen.get(name) for name in ("title", "watchers", "rated")})
        public = chosen["company"] == ANYBODY
        return Terms.chosen(**chosen | {"public": public, "moves_on_request" if public else "min_reliability": None})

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
