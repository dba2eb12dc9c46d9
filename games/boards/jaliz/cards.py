"""Crop cards as the templates show them, and choosing among them by tapping."""

from collections.abc import Sequence
from typing import Final, NamedTuple

from django.utils.translation import gettext as _

from accounts.faces import Face
from games.boards.jaliz import names
from games.boards.jaliz.buttons import Submit
from games.rules.jaliz.crops import CROPS, Cards, kinds
from jaliz_site.wording import number

COIN_STEPS: Final = range(1, 5)


def ladder(crop: str) -> list[str]:
    """The fewest cards of a crop that pay one coin, two, three and four."""
    fewest = {coins: cards for cards, coins in CROPS[crop].steps}
    return [number(fewest[coins]) if coins in fewest else "–" for coins in COIN_STEPS]


class Card(NamedTuple):
    """A card, or a pile of cards of one crop, for `parts/card.html`."""

    crop: str
    cards: int = 1
    """With 0 it stands for the crop itself, as in a list of crops to choose from."""
    id: str = ""
    press: Submit | None = None
    chosen: int = 0
    rank: int = 0
    """Its place in a ranking, from 1."""
    style: str = ""
    place: str = ""
    """Its name for the playback of moves."""
    taker: Face | None = None
    """Who gets it in the seller's plan."""

    @property
    def name(self) -> str:
        return str(names.CROP_NAMES[self.crop])

    @property
    def ladder(self) -> list[str]:
        return ladder(self.crop)

    @property
    def unplaced(self) -> "Card":
        """The card without its position or action, as a cache key that identical-looking cards share."""
        return Card(self.crop, self.cards, chosen=self.chosen * (self.cards != 1), rank=self.rank)

    @property
    def is_chosen(self) -> bool:
        return bool(self.chosen or self.rank)

    @property
    def has_more(self) -> bool:
        """Whether a tap chooses one more, so that a second quick tap leaves it looking chosen."""
        return not self.rank and (not self.cards or 1 < self.cards > self.chosen)

    @property
    def label(self) -> str:
        if not self.cards:
            return names.counted(self.crop, self.chosen) if self.chosen else self.name
        pile = names.counted(self.crop, self.cards)
        if self.rank:
            return names.fill(_("%(cards)s, choice %(rank)s"), cards=pile, rank=self.rank)
        if self.chosen and self.cards > 1:
            return names.fill(_("%(cards)s, %(count)s chosen"), cards=pile, count=self.chosen)
        return pile


def piles(cards: Cards) -> tuple[Card, ...]:
    """One pile for each crop among the cards."""
    return tuple(Card(crop, cards.count(crop)) for crop in kinds(cards))


def card_keys(cards: Cards) -> list[str]:
    """A name for each card that tells like ones apart: "pea", "pea.1", "pea.2"."""
    before = (cards[:place].count(crop) for place, crop in enumerate(cards))
    return [f"{crop}.{count}" if count else crop for crop, count in zip(cards, before, strict=True)]


def crop_of(key: str) -> str:
    return key.partition(".")[0]


def chosen_keys(words: Sequence[str], cards: Cards, most: int = 99) -> list[str]:
    """Resolve a draft's card keys against `cards`. A duplicate or stale key maps to another card of its crop."""
    free, found = card_keys(cards), list[str]()
    for word in words:
        alike = [key for key in free if crop_of(key) == crop_of(word)]
        if alike and len(found) < most:
            found.append(word if word in alike else alike[0])
            free.remove(found[-1])
    return found
