"""Jaliz's part of the form that opens a table: which game to play, and the house rules."""

from typing import Any, Final

from django import forms
from django.utils.functional import lazy
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from games.boards.contract import OptionsForm
from games.boards.jaliz import house_rules, names
from games.boards.jaliz.house_rules import USUAL
from games.boards.jaliz.refusals import why
from games.rules.jaliz import CROPS, Numbers, Options
from games.rules.jaliz.house_rules import RANGES
from games.rules.jaliz.options import FIRST_HAND, MARKET_CARDS
from games.rules.jaliz.refusals import Code
from games.rules.jaliz.view import BURNT_SHARE
from jaliz_site.forms import NumberField
from jaliz_site.wording import number

_TYPED: Final = (
    "third_field_price",
    "third_field_points",
    "run_outs",
    "final_cards",
    "final_cards_with_tractor",
    "token_points",
)
"""The fields of `Numbers` that the form has under the same name."""
_ALWAYS_SHOWN: Final = ("advanced", "short")


def _range_in_words(name: str) -> str:
    least, most = RANGES[name]
    if name == "refill":
        sentence = gettext("From %(least)s to %(most)s. Left empty, it goes by the number of players.")
    else:
        sentence = gettext("From %(least)s to %(most)s. Usually %(usual)s.")
    return names.fill(sentence, least=least, most=most, usual=getattr(USUAL, name))


def _number_field(name: str, label: Any) -> NumberField:
    """One of `Numbers`. Left empty, it is the usual number."""
    return NumberField(
        label=label,
        help_text=lazy(_range_in_words, str)(name),
        min_value=RANGES[name].least,
        max_value=RANGES[name].most,
        initial=getattr(USUAL, name) if name in _TYPED else None,
        required=False,
    )


def _crop_choices() -> list[tuple[object, str]]:
    crops = [(crop.number, f"{names.CROP_NAMES[crop.id]} ({number(crop.number)})") for crop in CROPS.values()]
    return [("", gettext("By the number of players")), *crops]


def _crop_field(label: Any) -> forms.TypedChoiceField:
    return forms.TypedChoiceField(label=label, choices=_crop_choices, coerce=int, empty_value=None, required=False)


class JalizOptionsForm(OptionsForm):
    template_name = "boards/jaliz/options_form.html"

    advanced = forms.BooleanField(
        label=_("Advanced game"),
        help_text=_("Each round but the first begins with an event card. For up to six players."),
        required=False,
        initial=False,
    )
    short = forms.BooleanField(
        label=_("Short game"),
        help_text=_("It ends with the round in which the deck first runs out."),
        required=False,
        initial=False,
    )
    rarest_crop = _crop_field(_("Rarest crop in play"))
    commonest_crop = _crop_field(_("Commonest crop in play"))
    cards_drawn = _number_field("refill", _("Cards drawn after a turn"))
    run_outs = _number_field("run_outs", _("Times through the deck"))
    third_field_price = _number_field("third_field_price", _("Price of a third field, in coins"))
    third_field_points = _number_field("third_field_points", _("Points for a third field"))
    final_cards = _number_field("final_cards", _("Cards in the final planting"))
    final_cards_with_tractor = _number_field(
        "final_cards_with_tractor", _("Cards in the final planting, with a tractor")
    )
    tokens = forms.BooleanField(
        label=_("Credit tokens"),
        help_text=_("Each player has an IOU to pay with. At the end it moves points from its owner to its holder."),
        required=False,
        initial=True,
    )
    token_points = _number_field("token_points", _("Points for a credit token"))
    own_turn_harvests = forms.BooleanField(
        label=_("No harvesting out of turn"),
        help_text=_("A field can still be harvested to make room for a card from a deal."),
        required=False,
        initial=False,
    )

    @classmethod
    def initial_for(cls, options: Options) -> dict[str, Any]:
        numbers = options.numbers
        rarest, commonest = house_rules.crop_limits(numbers)
        short = numbers.run_outs == 1
        return {name: getattr(numbers, name) for name in _TYPED} | {
            "advanced": options.advanced,
            "tokens": options.tokens,
            "short": short,
            "run_outs": USUAL.run_outs if short else numbers.run_outs,
            "rarest_crop": rarest,
            "commonest_crop": commonest,
            "cards_drawn": house_rules.cards_drawn(numbers),
            "own_turn_harvests": not numbers.harvest_out_of_turn,
        }

    @classmethod
    def rules_context(cls, options: Options, seats: range) -> dict[str, object]:
        return house_rules.rules_context(options, seats)

    def house_rule_fields(self) -> list[forms.BoundField]:
        return [field for field in self if field.name not in _ALWAYS_SHOWN]

    def shows_house_rules(self) -> bool:
        """Whether to unfold them: one is wrong, or is not the usual one."""
        if self.is_bound:
            return any(field.errors or self._is_changed(field.name) for field in self.house_rule_fields())
        return any((field.initial or None) != (field.field.initial or None) for field in self.house_rule_fields())

    def _is_changed(self, name: str) -> bool:
        return self.cleaned_data.get(name) not in (None, self.fields[name].initial)

    def clean(self) -> dict[str, Any] | None:
        chosen = self.cleaned_data
        if self.errors:
            return chosen
        if chosen["short"] and self._typed("run_outs") > USUAL.run_outs:
            self.add_error("run_outs", gettext("A short game goes through the deck only once."))
        elif any(lowest > highest for _seats, lowest, highest in self._crops_in_play()):
            self.add_error("commonest_crop", gettext("The commonest crop cannot be rarer than the rarest."))
        elif self._typed("final_cards") > self._typed("final_cards_with_tractor"):
            self.add_error("final_cards_with_tractor", why(Code.TRACTOR_PLANTS_FEWER))
        return chosen

    def _typed(self, name: str) -> int:
        typed: int | None = self.cleaned_data[name]
        return getattr(USUAL, name) if typed is None else typed

    def _crops_in_play(self) -> tuple[tuple[int, int, int], ...]:
        rarest, commonest = self.cleaned_data["rarest_crop"], self.cleaned_data["commonest_crop"]
        return tuple((seats, rarest or low, commonest or high) for seats, low, high in USUAL.crops_in_play)

    def options(self) -> Options:
        chosen = self.cleaned_data
        numbers: dict[str, Any] = {name: self._typed(name) for name in _TYPED}
        numbers |= {"crops_in_play": self._crops_in_play(), "harvest_out_of_turn": not chosen["own_turn_harvests"]}
        if chosen["short"]:
            numbers["run_outs"] = 1
        if drawn := chosen["cards_drawn"]:
            numbers |= {"refill": drawn, "large_table_refill": drawn}
        return Options(advanced=chosen["advanced"], tokens=chosen["tokens"], numbers=Numbers(**numbers))


def describe(options: Options) -> list[str]:
    return [gettext("Advanced game") if options.advanced else gettext("Basic game"), *house_rules.changes(options)]


def usual_turns(options: Options, seats: int) -> int:
    deck = len(options.numbers.cards(seats)) - FIRST_HAND * seats
    cards = sum(deck * BURNT_SHARE**times for times in range(options.numbers.run_outs))
    turns = cards / (MARKET_CARDS + options.numbers.draws(seats))
    return (int(turns / seats) + 1) * seats
