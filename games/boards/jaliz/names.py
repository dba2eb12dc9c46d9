"""What crops, purchases and event cards are called, and the phrases that fill a sentence's placeholders."""

from collections.abc import Callable, Iterable
from typing import Final

from django.utils.translation import gettext, gettext_lazy, ngettext, pgettext, pgettext_lazy

from games.boards.contract import Reader
from games.boards.pieces import per_language
from games.rules.jaliz.crops import Cards, kinds
from games.rules.jaliz.public import Item, Tokens
from games.rules.jaliz.scoring import Points
from jaliz_site.wording import listed, number

CROP_NAMES: Final = {
    "chili": gettext_lazy("Chili"),
    "pea": gettext_lazy("Pea"),
    "eggplant": gettext_lazy("Eggplant"),
    "tomato": gettext_lazy("Tomato"),
    "watermelon": gettext_lazy("Watermelon"),
    "melon": gettext_lazy("Melon"),
    "pumpkin": gettext_lazy("Pumpkin"),
    "turnip": gettext_lazy("Turnip"),
    "carrot": gettext_lazy("Carrot"),
    # Translators: the black-eyed bean. A crop's name must fit on a small card.
    "bean": gettext_lazy("Bean"),
    "onion": gettext_lazy("Onion"),
    "potato": gettext_lazy("Potato"),
    # Translators: the Armenian cucumber.
    "cucumber": gettext_lazy("Cucumber"),
}

_COUNTED: Final[dict[str, Callable[[int], str]]] = {
    "chili": lambda count: ngettext("%(count)s chili", "%(count)s chilies", count),
    "pea": lambda count: ngettext("%(count)s pea", "%(count)s peas", count),
    "eggplant": lambda count: ngettext("%(count)s eggplant", "%(count)s eggplants", count),
    "tomato": lambda count: ngettext("%(count)s tomato", "%(count)s tomatoes", count),
    "watermelon": lambda count: ngettext("%(count)s watermelon", "%(count)s watermelons", count),
    "melon": lambda count: ngettext("%(count)s melon", "%(count)s melons", count),
    "pumpkin": lambda count: ngettext("%(count)s pumpkin", "%(count)s pumpkins", count),
    "turnip": lambda count: ngettext("%(count)s turnip", "%(count)s turnips", count),
    "carrot": lambda count: ngettext("%(count)s carrot", "%(count)s carrots", count),
    "bean": lambda count: ngettext("%(count)s bean", "%(count)s beans", count),
    "onion": lambda count: ngettext("%(count)s onion", "%(count)s onions", count),
    "potato": lambda count: ngettext("%(count)s potato", "%(count)s potatoes", count),
    "cucumber": lambda count: ngettext("%(count)s cucumber", "%(count)s cucumbers", count),
}

ITEM_NAMES: Final = {
    Item.THIRD_FIELD: gettext_lazy("Third field"),
    Item.TRACTOR: gettext_lazy("Tractor"),
    Item.FERTILIZER: gettext_lazy("Fertilizer"),
    Item.SEEDS: gettext_lazy("Seeds"),
}

EVENT_NAMES: Final = {
    "crow": gettext_lazy("Crow"),
    "gardener": gettext_lazy("Gardener"),
    "snow": gettext_lazy("Snow"),
    "drought": gettext_lazy("Drought"),
    "rain": gettext_lazy("Rain"),
    "shopping_day": gettext_lazy("Shopping day"),
    "model_farmer": gettext_lazy("Model farmer"),
    "thief": gettext_lazy("Thief"),
    "recycling_day": gettext_lazy("Recycling day"),
    "breeding": gettext_lazy("Breeding"),
    "tax": gettext_lazy("Tax"),
    "seed_sale": gettext_lazy("Seed sale"),
}

EVENT_TEXTS: Final = {
    "crow": gettext_lazy("Everybody burns one card from a field of their left neighbour."),
    "gardener": gettext_lazy("Everybody may plant one card from their hand, where it fits without a harvest."),
    "snow": gettext_lazy("Everybody freezes one field of their right neighbour until the next event."),
    "drought": gettext_lazy("Everybody burns all the cards in one of their own fields. An empty field spares them."),
    "rain": gettext_lazy("Everybody waters one growing field with no fertilizer. It counts as one card longer."),
    "shopping_day": gettext_lazy("Anybody may trade from their hand with anybody else."),
    "model_farmer": gettext_lazy("The longest field, of three cards or more, wins its owner a point."),
    "thief": gettext_lazy("Everybody may take one card from a field of their right neighbour into their hand."),
    "recycling_day": gettext_lazy("From the last player backwards, everybody takes one card from the burnt pile."),
    "breeding": gettext_lazy("If only one player grows the cheapest crop on the table, it pays them one more coin."),
    "tax": gettext_lazy("The player with the most coins burns one."),
    "seed_sale": gettext_lazy("The player with the fewest cards in hand may draw three."),
}

SCORE_ITEMS: Final = {
    Points.COINS: gettext_lazy("Coins"),
    Points.FIELDS: gettext_lazy("Unharvested fields"),
    Points.THIRD_FIELD: ITEM_NAMES[Item.THIRD_FIELD],
    Points.TRACTOR: ITEM_NAMES[Item.TRACTOR],
    Points.MODEL_FARMER: EVENT_NAMES["model_farmer"],
    Points.TOKENS_HELD: gettext_lazy("Other players' tokens"),
    Points.TOKEN_OWED: pgettext_lazy("score item", "Own token not won back"),
}


# Translators: what stands for %(field)s in "field %(field)s". Use an ordinal where a digit would run into a count.
_ORDINALS: Final = (
    pgettext_lazy("which field", "1"),
    pgettext_lazy("which field", "2"),
    pgettext_lazy("which field", "3"),
)


def _amount(count: int) -> int | str:
    # Translators: what stands for %(count)s in "%(count)s carrot" when there is one.
    return pgettext("a count of one", "1") if count == 1 else count


def fill(sentence: str, **values: object) -> str:
    """A translated sentence with its placeholders filled, and its numbers in the reader's digits."""
    if isinstance(field := values.get("field"), int) and 1 <= field <= len(_ORDINALS):
        values["field"] = str(_ORDINALS[field - 1])
    return sentence % {key: number(value) if isinstance(value, int) else value for key, value in values.items()}


@per_language
def counted(crop: str, count: int) -> str:
    """As in "3 peas"."""
    return fill(_COUNTED[crop](count), count=_amount(count))


@per_language
def coins(count: int) -> str:
    return fill(ngettext("%(count)s coin", "%(count)s coins", count), count=_amount(count))


def points(count: int) -> str:
    return fill(ngettext("%(count)s point", "%(count)s points", count), count=count)


@per_language
def card_count(count: int) -> str:
    return fill(ngettext("%(count)s card", "%(count)s cards", count), count=_amount(count))


def token(owner: int, reader: Reader) -> str:
    if owner == reader.seat:
        return gettext("your credit token")
    return fill(gettext("%(name)s's credit token"), name=reader.names[owner])


@per_language
def cards(crops: Cards) -> str:
    """As in "2 peas and 1 onion"."""
    return listed(counted(crop, crops.count(crop)) for crop in kinds(crops))


def goods(crops: Cards, tokens: Tokens, reader: Reader) -> str:
    """One side of a deal. A deal with an empty side is a gift, and has sentences of its own."""
    items = [counted(crop, crops.count(crop)) for crop in kinds(crops)] + [token(owner, reader) for owner in tokens]
    return listed(items)


def people(seats: Iterable[int], reader: Reader) -> str:
    return listed(reader.names[seat] for seat in seats)


def short_name(seat: int | None, reader: Reader) -> str:
    """What stands beside a face in a row. None is everybody."""
    if seat is None:
        return gettext("Anybody")
    return pgettext("beside the reader's face", "You") if seat == reader.seat else reader.names[seat]


def field_name(index: int) -> str:
    return fill(gettext("Field %(field)s"), field=index + 1)


def told(reader: Reader, seat: int, you: str, they: str, **values: object) -> str:
    """Fill in the `you` sentence if the seat is the reader's, and otherwise `they`, with the seat's `name`."""
    return fill(you if seat == reader.seat else they, name=reader.names[seat], **values)


def told_of_two(reader: Reader, seat: int, other: int, you: str, to_you: str, they: str, **values: object) -> str:
    """A sentence about what `name` does to `other`, either of whom may be the reader."""
    sentence = you if seat == reader.seat else to_you if other == reader.seat else they
    return fill(sentence, name=reader.names[seat], other=reader.names[other], **values)
