"""An offer as one row of pictures: a face, what the reader gives, what they get, and what it does to them."""

from typing import Final, NamedTuple

from accounts.faces import Face
from games.boards.jaliz import names, plans
from games.boards.jaliz.buttons import Button, Chip, Submit
from games.boards.jaliz.context import BoardContext
from games.boards.jaliz.deals import offer_in_words
from games.rules.jaliz.crops import Cards, kinds, less
from games.rules.jaliz.fields import Plan
from games.rules.jaliz.offers import OpenOffer
from games.rules.jaliz.public import Tokens

MOST_REPEATED: Final = 2
"""More cards of a crop than this are one picture and a number."""


class Good(NamedTuple):
    """A picture in a row, for `parts/goods.html`."""

    picture: str
    amount: int = 1
    missing: bool = False
    """The reader is asked for it, and does not hold it."""


class Row(NamedTuple):
    """What `parts/row.html` shows."""

    id: str
    face: Face | None
    name: str
    words: str
    """The whole row as sentences, for a screen reader."""
    give: tuple[Good, ...] = ()
    get: tuple[Good, ...] = ()
    chips: tuple[Chip, ...] = ()
    press: Submit | None = None
    chosen: bool = False
    style: str = ""
    """"own" for the reader's offers, and "other" for those between other players."""
    button: Button | None = None
    to: Face | None = None
    """Whom an offer between other players is made to, where that is not plain."""

    @property
    def unplaced(self) -> "Row":
        """The row without its selection or buttons, as a cache key, so that selecting it needs no new rendering."""
        return self._replace(press=None, chosen=False, button=None)


def goods(cards: Cards, tokens: Tokens = (), missing: Cards = ()) -> tuple[Good, ...]:
    found: list[Good] = []
    for some, is_missing in (((*less(cards, missing), *("token",) * len(tokens)), False), (missing, True)):
        for picture in kinds(some):
            count = some.count(picture)
            found += (
                [Good(picture, 1, is_missing)] * count if count <= MOST_REPEATED else [Good(picture, count, is_missing)]
            )
    return tuple(found)


def or_nothing(side: tuple[Good, ...]) -> tuple[Good, ...]:
    """One side of a deal. The empty side of a gift is a dash."""
    return side or (Good("minus"),)


def offer_row(context: BoardContext, offer: OpenOffer, seat: int | None, plan: Plan | None = None) -> Row:
    """The offer under the face of `seat`, or of everybody. `plan` plants what it brings, if it is the reader's deal."""
    view, reader = context.view, context.reader
    selling = offer.seller == view.seat
    missing = less(offer.payment, view.hand) if plan is not None and not selling else ()
    sold, paid = goods(offer.cards, offer.seller_tokens), or_nothing(goods(offer.payment, offer.tokens, missing))
    effects = plans.plan_in_words(view.fields, plan) if plan else []
    return Row(
        f"offer{offer.id}",
        None if seat is None else reader.face(seat),
        names.short_name(seat, reader),
        " ".join([offer_in_words(offer, reader), *effects]),
        *((sold, paid) if selling else (paid, sold)),
        chips=plans.effect_chips(view.fields, plan) if plan else (),
        style="other" if plan is None else "own" if offer.by == view.seat else "",
    )
