"""Crop cards as the templates show them."""

from typing import Final, NamedTuple

from django.utils.translation import gettext as _

from games.boards.jaliz import names
from games.boards.jaliz.buttons import Press
from games.rules.jaliz.crops import CROPS, Cards, kinds
from jaliz_site.wording import number

COIN_STEPS: Final = range(1, 5)


def ladder(crop: str) -> list[str]:
    """The fewest cards of a crop that pay one coin, two, three and four."""
    fewest = {coins: cards for cards, coins in CROPS[crop].steps}
    return [number(fewest[coins]) if coins in fewest else "–" for coins in COIN_STEPS]


class Card(NamedTuple):
    """A card, or a pile of cards of one crop, for `parts/card.html` and the smaller `parts/chip.html`."""

    crop: str
    cards: int = 1
    """With 0 it stands for the crop itself, as in a list of crops to choose from."""
    id: str = ""
    press: Press | None = None
    chosen: int = 0
    rank: int = 0
    """Its place in a ranking, from 1."""
    style: str = ""
    counts_up: bool = False
    place: str = ""
    """Its name for the playback of moves."""

    @property
    def name(self) -> str:
        return str(names.CROP_NAMES[self.crop])

    @property
    def ladder(self) -> list[str]:
        return ladder(self.crop)

    @property
    def unplaced(self) -> "Card":
        """Only what its face shows, so that all cards of its kind share the cached drawing."""
        return Card(self.crop, self.cards, chosen=self.chosen, rank=self.rank)

    @property
    def is_chosen(self) -> bool:
        return bool(self.chosen or self.rank)

    @property
    def has_more(self) -> bool:
        """Whether taps choose one more each time, so that a second quick tap leaves it looking chosen."""
        return self.counts_up and (not self.cards or (self.cards > 1 and self.chosen < self.cards))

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
