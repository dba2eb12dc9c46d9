"""The form that opens a table."""

from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from games.boards.contract import Board
from games.bots.contract import Level
from games.catalog import GAMES
from games.lobby.terms import TableTerms, TermsForm
from games.models import Table
from games.models.seat import LEVELS
from games.rules.contract import Refusal
from games.tables import terms
from games.tables.refusals import explain
from jaliz_site.forms import NumberChoiceField
from jaliz_site.wording import number

FRIENDS, ANYBODY, BOTS = "friends", "anybody", "bots"
MAIN_FIELDS = ("company", "size", "pace_hours")
"""With the game, all that the page asks at first."""


class TableForm(TermsForm):
    company = forms.ChoiceField(
        label=_("Opponents"),
        choices=[(FRIENDS, _("Friends")), (ANYBODY, _("Anybody")), (BOTS, _("Bots"))],
        initial=FRIENDS,
        widget=forms.RadioSelect,
    )
    size = NumberChoiceField(label=_("How many of you?"), widget=forms.RadioSelect)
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
            self._offer("company", [(BOTS, gettext("Bots"))])
            self.initial["company"] = BOTS
            del self.fields["watchers"]

    def _offer(self, name: str, choices: list[tuple[Any, str]]) -> None:
        field = self.fields[name]
        assert isinstance(field, forms.ChoiceField)
        field.choices = choices

    def remember(self, last: Table) -> None:
        """Start from the choices of the host's last table, as far as this form still offers them."""
        bots = [seat for seat in last.seats.all() if seat.is_bot]
        company = ANYBODY if last.public else BOTS if len(bots) == last.size - 1 else FRIENDS
        choices = {"company": company, "size": last.size, "watchers": last.watchers}
        if company != BOTS:
            # A rated game is chosen afresh each time: it keeps out a friend who joins by name.
            skipped = ("title", "rated")
            choices |= {name: getattr(last, name) for name in TermsForm.base_fields if name not in skipped}
            if last.window_minutes == TableTerms.chosen(pace_hours=last.pace_hours).window_minutes:
                del choices["window_minutes"]
        if bots:
            choices["level"] = bots[0].level
        for name, value in choices.items():
            field = self.fields.get(name)
            if field and (not isinstance(field, forms.ChoiceField) or value is None or field.valid_value(value)):
                self.initial[name] = value

    def more_fields(self) -> list[forms.BoundField]:
        """What is folded away, the bots first."""
        folded = (each for each in self if each.name not in MAIN_FIELDS)
        return sorted(folded, key=lambda each: each.name not in ("bots", "level"))

    def unusual_choices(self) -> list[str]:
        """What is set among the folded choices, so that a remembered one is no surprise."""
        shown = self if self.is_bound else self.as_first_shown()
        if not shown.is_valid():
            return []
        said = terms.changed_rules(self.board.key, shown.game_options.options())
        for each in self.more_fields():
            if (value := each.value()) and str(value) != str(each.field.initial):
                labels = {str(key): label for key, label in getattr(each.field, "choices", ())}
                said.append(f"{each.label}: {labels.get(str(value), '')}" if labels else str(each.label))
        return said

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

    def chosen_terms(self) -> TableTerms:
        """The table's terms, ignoring the fields that the page hides for the chosen opponents."""
        chosen = self.cleaned_data
        if chosen["company"] == BOTS:
            return TableTerms.chosen(**{name: chosen.get(name) for name in ("title", "watchers", "rated")})
        public = chosen["company"] == ANYBODY
        return TableTerms.chosen(
            **chosen | {"public": public, "moves_on_request" if public else "min_reliability": None}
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
