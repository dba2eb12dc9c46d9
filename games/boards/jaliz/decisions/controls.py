"""Controls that several stages share: the market's cards, the crops to ask for, tokens, and the way back."""

from collections.abc import Sequence
from typing import NamedTuple

from django.utils.translation import gettext as _

from accounts.faces import Face
from games.boards.jaliz import names
from games.boards.jaliz.buttons import Button, Submit, Toggle, barred, tap
from games.boards.jaliz.cards import Card, card_keys, chosen_keys
from games.boards.jaliz.context import BoardContext
from games.boards.jaliz.deals import offer_in_words
from games.boards.jaliz.refusals import why
from games.rules.contract import TABLE
from games.rules.jaliz.crops import Cards, kinds
from games.rules.jaliz.offers import OpenOffer
from games.rules.jaliz.public import Market, Tokens
from games.rules.jaliz.refusals import Code


class Wish(NamedTuple):
    """A request to get a card for free, drawn as the buyer's avatar beside that card."""

    id: str
    face: Face
    words: str
    cards: int
    press: Submit | None = None
    chosen: bool = False


class Stall(NamedTuple):
    """A turned-up card and the wishes beside it, for `parts/stalls.html`."""

    card: Card
    wishes: tuple[Wish, ...] = ()


def is_wish(offer: OpenOffer) -> bool:
    """Whether an offer is drawn as a face. A wish for two different cards belongs beside neither, so it is a row."""
    return offer.gift and not (offer.from_seller or offer.seller_tokens) and len(kinds(offer.cards)) == 1


def wish(context: BoardContext, offer: OpenOffer) -> Wish:
    return Wish(
        f"offer{offer.id}", context.reader.face(offer.by), offer_in_words(offer, context.reader), len(offer.cards)
    )


def stalls(cards: Sequence[Card], wishes: Sequence[tuple[OpenOffer, Wish]] = ()) -> tuple[Stall, ...]:
    """Pair each market card with its wishes. A wish for both of two identical cards goes beside the second."""
    crops = [card.crop for card in cards]
    placed = [(crops.index(offer.cards[0]) + len(offer.cards) - 1, each) for offer, each in wishes]
    return tuple(Stall(card, tuple(each for at, each in placed if at == place)) for place, card in enumerate(cards))


def market_cards(market: Market) -> list[Card]:
    return [Card(crop, id=f"market{place}", place=f"market-{place}") for place, crop in enumerate(market.cards)]


def market_choice(context: BoardContext, market: Market) -> list[Card]:
    """The turned-up cards, each of which a tap adds to the draft's `take` or puts back."""
    chosen, shown = chosen_keys(context.draft.words("take"), market.cards), []
    for key, card in zip(card_keys(market.cards), market_cards(market), strict=True):
        then = [other for other in chosen if other != key] if key in chosen else [*chosen, key]
        shown.append(card._replace(press=tap(take=then), chosen=int(key in chosen)))
    return shown


def people_first(context: BoardContext, offers: Sequence[OpenOffer]) -> list[OpenOffer]:
    """People's offers above bots', and otherwise oldest first, so that a new one moves none of its kind."""
    return sorted(offers, key=lambda offer: not context.is_person(offer.by))


def token_toggles(context: BoardContext, theirs: Tokens) -> list[Toggle]:
    """A toggle for each credit token that the reader could give, under `mine`, or ask for, under `theirs`."""
    toggles = []
    for key, held, label, sentence in (
        ("mine", context.view.me.tokens, _("Add token"), _("Add %(token)s")),
        ("theirs", theirs, _("Ask for token"), _("Ask for %(token)s")),
    ):
        chosen = context.draft.numbers(key, held)
        for owner in held:
            press, face = tap(**{key: sorted({*chosen} ^ {owner})}), context.reader.face(owner)
            spoken = names.fill(sentence, token=names.token(owner, context.reader))
            toggles.append(Toggle(f"{key}{owner}", label, press, owner in chosen, "token", face, spoken))
    return toggles


def wanted_cards(context: BoardContext) -> Cards:
    """The cards that the draft asks for from a hand that cannot be seen."""
    crops = context.view.crops
    return tuple(word for word in context.draft.words("want") if word in crops)[: _most_wanted(context)]


def _most_wanted(context: BoardContext) -> int:
    return context.view.options.numbers.cards_asked


def crop_choice(context: BoardContext) -> tuple[Card, ...]:
    """The crops that can be asked for. Those that the reader grows come first."""
    wanted, most, growing = wanted_cards(context), _most_wanted(context), {field.crop for field in context.view.fields}
    crops = []
    for crop in sorted(context.view.crops, key=lambda crop: crop not in growing):
        press = tap(want=(*wanted, crop)) if len(wanted) < most else barred(why(Code.PRICE_TOO_HIGH, most=most))
        crops.append(Card(crop, 0, f"want-{crop}", press, wanted.count(crop), style="grown" * (crop in growing)))
    return tuple(crops)


def erase(context: BoardContext) -> Button | None:
    """The button that removes the last requested card from the draft."""
    if wanted := wanted_cards(context):
        return Button("erase", "", tap(want=wanted[:-1]), spoken=_("Ask for one card fewer"), picture="erase")
    return None


def back(context: BoardContext, **kept: str) -> Button:
    return Button("back", _("Back"), tap(**context.draft.cleared(**kept)))


def waiting_for(context: BoardContext) -> str:
    """For a screen reader. Everybody else sees a dashed ring around each face that is waited for."""
    others = [prompt.actor for prompt in context.view.prompts if prompt.actor not in (context.reader.seat, TABLE)]
    return names.fill(_("Waiting for %(names)s."), names=names.people(others, context.reader)) if others else ""
