"""Jaliz's part of the table form."""

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from games.rules.jaliz import Options
from games.rules.jaliz.options import FIRST_HAND, MARKET_CARDS
from games.rules.jaliz.view import BURNT_SHARE
from games.ui.contract import OptionsForm


class JalizOptionsForm(OptionsForm):
    advanced = forms.BooleanField(
        label=_("Advanced game"),
        help_text=_("Each round but the first begins with an event card. For up to six players."),
        required=False,
        initial=False,
    )
    tokens = forms.BooleanField(
        label=_("Credit tokens"),
        help_text=_("Each player has an IOU to pay with, worth a point to whoever holds it at the end."),
        required=False,
        initial=True,
    )

    def options(self) -> Options:
        return Options(advanced=self.cleaned_data["advanced"], tokens=self.cleaned_data["tokens"])


def describe(options: Options) -> list[str]:
    game = gettext("Advanced game") if options.advanced else gettext("Basic game")
    return [game] if options.tokens else [game, gettext("No credit tokens")]


def usual_turns(options: Options, seats: int) -> int:
    deck = len(options.numbers.cards(seats)) - FIRST_HAND * seats
    turns = deck * (1 + BURNT_SHARE) / (MARKET_CARDS + options.numbers.draws(seats))
    return (int(turns / seats) + 1) * seats
