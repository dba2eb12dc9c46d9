"""What the pages tell a player about their standing orders: a suggestion, a warning, and when to plant ahead."""

from typing import Final

from games.bots.jaliz.orders import Orders, next_turn
from games.rules.jaliz import View
from games.rules.jaliz.crops import Cards, kinds, without
from games.rules.jaliz.fields import cards_of
from games.rules.jaliz.public import Phase
from games.rules.jaliz.turn import most_planted

MOST_SUGGESTED: Final = 3
"""Crops to want, and cards to part with: as many as a phone has room for."""
FEWEST_WANTED: Final = 2


def may_plant_ahead(view: View) -> int:
    """The most cards that the viewer may choose now for their next planting; 0 if they may not."""
    return 0 if next_turn(view) is None else min(most_planted(view.me), len(view.hand))


def may_still_bid(orders: Orders, view: View) -> bool:
    """Whether the viewer may want to bid: another's market has just opened with a card that they have room for.

    False once they have bid or passed.
    """
    market = view.market
    if market is None or market.seller == view.seat or market.waits or orders.passed == market.id:
        return False
    if orders.pass_calls or market.seller in orders.shunned or any(seat == view.seat for seat, _crop in market.by_hand):
        return False
    return any(field.takes(crop) for field in view.fields for crop in market.cards)


def without_room(orders: Orders, view: View) -> Cards:
    """The wanted crops that no field grows, when no field is empty or may be harvested."""
    growing = [field.crop for field in view.fields]
    if None in growing or orders.harvestable(view.fields):
        return ()
    return tuple([want.crop for want in orders.wants if want.crop not in growing])


def suggested_orders(orders: Orders, view: View) -> Orders | None:
    """The orders with the viewer's growing crops wanted, at one odd card each. None if that adds nothing to them."""
    if view.seat is None or view.phase in (Phase.FINAL, Phase.OVER):
        return None
    hand = without(view.hand, _planted_ahead(orders, view))
    growing = {field.crop: field for field in sorted(view.fields, key=lambda field: field.cards) if field.crop}
    short = {crop: field.worth.to_next for crop, field in growing.items() if field.worth.to_next}
    pairs = sorted((crop for crop in kinds(view.hand) if crop not in growing), key=lambda crop: -view.hand.count(crop))
    empty = sum(field.crop is None for field in view.fields)
    short |= {crop: FEWEST_WANTED for crop in pairs[:empty] if view.hand.count(crop) > 1}
    odd = [card for card in reversed(hand) if card not in growing and view.hand.count(card) == 1]
    odd = [card for card in odd if not orders.want(card)]
    new = [crop for crop in short if not orders.want(crop) and crop not in orders.not_wanted][:MOST_SUGGESTED]
    for crop in new:
        orders = orders.sparing(crop, 0, view.hand)
    if not (orders.wants or new) or not (odd or orders.payable(view.hand)):
        return None
    paying = (want.pay and want.crop not in orders.not_wanted for want in orders.wants)
    if not new and (orders.payable(view.hand) or not any(paying)):
        return None
    for crop in new:
        orders = orders.wanting(crop, max(short[crop], FEWEST_WANTED))
    for card in odd[: max(0, MOST_SUGGESTED - len(orders.payable(view.hand)))]:
        orders = orders.sparing(card, 1, view.hand)
    return orders


def _planted_ahead(orders: Orders, view: View) -> Cards:
    cards = cards_of(orders.ahead.plan) if orders.ahead else ()
    return tuple(crop for crop in kinds(cards) for _ in range(min(cards.count(crop), view.hand.count(crop))))
