"""Golf's part of the table form, and how long its choices make a game."""

from math import ceil
from typing import Any, Final

from django import forms
from django.utils.translation import gettext, ngettext
from django.utils.translation import gettext_lazy as _

from games.boards.contract import OptionsForm
from games.boards.golf import names
from games.boards.golf.advice import explain
from games.rules.contract import Refusal
from games.rules.golf import RULES, Options
from games.rules.golf.options import MAX_LIMIT, MAX_ROUNDS
from games.rules.golf.scoring import SHAPES
from jaliz_site.forms import NumberField
from jaliz_site.wording import number

USUAL: Final = Options()

# All as measured of normal bots; a test holds them to it.
TURNS_PER_CARD: Final = 1.15
POINTS_PER_ROUND: Final = {4: 9, 6: 13, 8: 15, 9: 24, 12: 32, 16: 42}
WORST_PACE: Final = 1.25
"""How much faster than the mean the first player reaches the limit."""


class GolfOptionsForm(OptionsForm):
    board = forms.TypedChoiceField(
        label=_("Board"),
        choices=lambda: [(cards, names.size(shape)) for cards, shape in SHAPES.items()],
        coerce=int,
        initial=USUAL.board,
    )
    rounds = NumberField(
        label=_("Rounds"),
        help_text=_("With 0, you play until the score limit."),
        min_value=0,
        max_value=MAX_ROUNDS,
        initial=USUAL.rounds,
    )
    limit = NumberField(
        label=_("Score limit"),
        help_text=_("Left empty, it is 100, or 200 on boards of 12 or 16 cards. With 0, there is no limit."),
        min_value=0,
        max_value=MAX_LIMIT,
        required=False,
    )
    knockout = forms.BooleanField(
        label=_("Knock-out"),
        help_text=_("A player who reaches the limit is out and the others play on. Otherwise it ends the game."),
        required=False,
        initial=USUAL.knockout,
    )

    def clean(self) -> dict[str, Any] | None:
        if not self.errors:
            try:
                RULES.check_options(self.options(), RULES.min_seats)
            except Refusal as refusal:
                self.add_error("limit", explain(refusal))
        return self.cleaned_data

    def options(self) -> Options:
        return Options(**{name: self.cleaned_data[name] for name in Options.__struct_fields__})


def describe(options: Options) -> list[str]:
    phrases = [names.size(options.shape)]
    if options.rounds:
        rounds = ngettext("%(count)s round", "%(count)s rounds", options.rounds)
        phrases.append(rounds % {"count": number(options.rounds)})
    if options.score_limit:
        limit = gettext("Knock-out at %(limit)s") if options.knockout else gettext("Score limit %(limit)s")
        phrases.append(limit % {"limit": number(options.score_limit)})
    return phrases


def usual_turns(options: Options, seats: int) -> int:
    pace = POINTS_PER_ROUND[options.board] * (1 if options.knockout else WORST_PACE)
    to_limit = ceil(options.score_limit / pace)
    rounds = min(count for count in (options.rounds, to_limit) if count)
    return round(rounds * seats * options.board * TURNS_PER_CARD)
