"""Happenings as pictures: the lines of the log, and the account of what touched a player while they were away."""

from typing import Final, NamedTuple

from django.utils.translation import gettext as _

from accounts.faces import Face
from games.boards.contract import Missed, Reader
from games.boards.jaliz import log, names
from games.boards.jaliz.buttons import Chip
from games.boards.jaliz.context import BoardContext
from games.boards.jaliz.rows import Good, goods, or_nothing
from games.rules.contract import Happening
from games.rules.jaliz import happenings as h
from games.rules.jaliz.fields import cards_of
from games.rules.jaliz.public import Item

MOST_SHOWN: Final = 4
_OF_AN_EVENT: Final = (h.CardsBurnt, h.CardStolen, h.FieldMarked, h.CoinTaxed, h.ModelFarmerWon, h.CardRecycled)


class Pictured(NamedTuple):
    """What `parts/pictured.html` shows: some things, then perhaps an arrow to others, then gains and losses."""

    first: tuple[Good, ...]
    then: tuple[Good, ...] = ()
    chips: tuple[Chip, ...] = ()


class NewsItem(NamedTuple):
    face: Face
    label: str
    pictured: Pictured
    words: str
    """The whole of it, for a screen reader."""


def pictured(what: Happening, seat: int | None) -> Pictured | None:
    """A deal is shown from the side of `seat` if it is theirs, and otherwise from the seller's."""
    match what:
        case h.Traded():
            sold, paid = goods(what.cards, what.seller_tokens), or_nothing(goods(what.payment, what.tokens))
            return Pictured(paid, sold) if seat == what.buyer else Pictured(sold, paid)
        case h.Swapped(swap=swap):
            given, wanted = (
                or_nothing(goods(swap.give, swap.give_tokens)),
                or_nothing(goods(swap.want, swap.want_tokens)),
            )
            return Pictured(wanted, given) if seat == swap.to else Pictured(given, wanted)
        case h.Planted():
            return Pictured(goods((what.crop,) * what.cards), (Good("field"),))
        case h.Harvested():
            gain = Chip(what.coins, "coin")
            return Pictured(
                (), (), (Chip(-what.cards, what.crop), gain) if what.coins else (Chip(-what.cards, what.crop),)
            )
        case h.MarketOpened():
            return Pictured(goods(what.cards))
        case h.Bought():
            item = "field" if what.item is Item.THIRD_FIELD else what.item.value
            return Pictured((Good(item),), (), (Chip(-what.price, "coin"),))
    return _event_pictured(what, seat)


def _event_pictured(what: Happening, seat: int | None) -> Pictured | None:
    match what:
        case h.EventTurned():
            return Pictured((Good(f"event-{what.event}"),))
        case h.CardsBurnt():
            return Pictured((Good(f"event-{what.event}"),), (), (Chip(-what.cards, what.crop),))
        case h.CardStolen():
            return Pictured((Good("event-thief"),), (), (Chip(1 if seat == what.by else -1, what.crop),))
        case h.FieldMarked():
            return Pictured((Good(f"event-{what.mark}"),), (Good(what.crop or "field"),))
        case h.CoinTaxed():
            return Pictured((Good("event-tax"),), (), (Chip(-1, "coin"),))
        case h.ModelFarmerWon():
            return Pictured((Good("event-model_farmer"),))
        case h.CardRecycled():
            return Pictured((Good("event-recycling_day"),), (), (Chip(1, what.crop),))
    return None


def while_away(context: BoardContext, missed: Missed) -> list[NewsItem]:
    """What has touched the reader since their last move, and the events that their last move set off."""
    seat, orders = context.reader.seat, context.scene.orders
    if seat is None:
        return []
    happenings = [*(each for each in missed.with_own_move if isinstance(each, _OF_AN_EVENT)), *missed.since]
    items = [item for each in happenings if (item := _item(each, seat, context.reader))]
    if orders and orders.lapsed and orders.lapsed.turn >= context.view.turn and not _has_planted(context):
        label, cards = _("Not planted: things changed"), cards_of(orders.lapsed.plan)
        shown = Pictured(goods(cards, missing=cards))
        items.append(NewsItem(context.reader.face(seat), label, shown, f"{label}. {names.cards(cards)}."))
    # Harm is never pushed out by smaller news.
    kept = sorted(items, key=lambda item: any(chip.amount < 0 for chip in item.pictured.chips))[-MOST_SHOWN:]
    return [item for item in items if item in kept]


def _has_planted(context: BoardContext) -> bool:
    return bool(context.view.market and context.view.active == context.view.seat)


def _item(what: Happening, seat: int, reader: Reader) -> NewsItem | None:
    found = _who_and_what(what, seat)
    if found is None:
        return None
    shown = pictured(what, seat)
    if isinstance(what, h.OfferDeclined):
        shown = Pictured(goods(what.offer.cards, missing=what.offer.cards))
    elif isinstance(what, h.AskRefused):
        shown = Pictured(goods(what.ask.terms.cards, missing=what.ask.terms.cards))
    return shown and NewsItem(reader.face(found[0]), str(found[1]), shown, " ".join(log.say(what, reader)))


def _who_and_what(what: Happening, seat: int) -> tuple[int, object] | None:
    """For a happening that affects the seat: the seat whose avatar to show, and a short label."""
    match what:
        case h.Traded() if seat == what.buyer:
            return what.seller, _("A gift for you") if what.gift else _("You bought")
        case h.Traded() if seat == what.seller:
            return what.buyer, _("You gave") if what.gift else _("You sold")
        case h.Swapped(swap=swap) if seat in (swap.seat, swap.to):
            return swap.seat + swap.to - seat, _("You swapped")
        case h.OfferDeclined(offer=offer) if seat == offer.buyer:
            return what.seller, _("No, thanks")
        case h.AskRefused() if seat == what.seller and what.ask.terms.to is not None:
            return what.seat, _("No, thanks")
        case h.Planted() if seat == what.seat and what.source is not h.Source.TRADE:
            return seat, _("You planted")
        case h.Harvested() if seat == what.seat:
            return seat, _("You harvested")
        case h.CardsBurnt() if seat == what.seat:
            return what.by, names.EVENT_NAMES[what.event]
        case h.CardStolen() if seat in (what.seat, what.by):
            return what.by, names.EVENT_NAMES["thief"]
        case h.FieldMarked() if seat == what.seat:
            return what.by, names.EVENT_NAMES[what.mark]
        case h.CoinTaxed() | h.ModelFarmerWon() | h.CardRecycled() if seat == what.seat:
            key = {h.CoinTaxed: "tax", h.ModelFarmerWon: "model_farmer"}.get(type(what), "recycling_day")
            return seat, names.EVENT_NAMES[key]
    return None
