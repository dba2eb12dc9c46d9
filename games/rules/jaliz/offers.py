"""The market as a player sees it: one kind of offer, what it would do for them, and the actions that answer it.

These are pure functions of a view, for pages and bots. No replay depends on them.
"""

from collections.abc import Sequence
from typing import Final

from msgspec.structs import replace

from games.rules.contract import Action, Record, Refusal
from games.rules.jaliz import actions
from games.rules.jaliz.asks import price_plan
from games.rules.jaliz.crops import Cards, holds, in_order, without
from games.rules.jaliz.fields import Clearance, Plan, first_fit
from games.rules.jaliz.options import MOST_WAITS
from games.rules.jaliz.planner import Outcome, default_plan, preview, prospects
from games.rules.jaliz.public import Ask, Market, Offer, Sale, Terms, Tokens
from games.rules.jaliz.refusals import Code
from games.rules.jaliz.view import View
from games.rules.jaliz.window import newly_asked, without_answer

CARD_IN_HAND: Final = 0.15
"""Roughly what a card in the hand is worth, in coins."""


class OpenOffer(Record, frozen=True):
    """An offer by either side. `cards` and `seller_tokens` go to the buyer; `payment` and `tokens` to the seller."""

    id: int
    """0 for a draft."""
    by: int
    to: int | None
    """None is anybody."""
    seller: int
    cards: Cards
    payment: Cards = ()
    tokens: Tokens = ()
    seller_tokens: Tokens = ()
    counter: bool = False

    @property
    def from_seller(self) -> bool:
        return self.by == self.seller

    @property
    def buyer(self) -> int | None:
        return self.to if self.from_seller else self.by

    @property
    def gift(self) -> bool:
        return not self.payment and not self.tokens

    @property
    def terms(self) -> tuple[object, ...]:
        """What would change hands, to compare two offers by."""
        return in_order(self.cards), in_order(self.payment), sorted(self.tokens), sorted(self.seller_tokens)


class Effect(Record, frozen=True):
    """What an offer would do for the viewer."""

    gets: Cards
    gives: Cards
    outcome: Outcome
    """Of planting what they get."""
    points: int
    """What its tokens would do to their final score."""
    gain: float
    """A rough worth in coins over doing without it, to sort offers by."""
    why_not: Code | None


def from_buyer(seller: int, offer: Offer) -> OpenOffer:
    goods = offer.cards, offer.payment, offer.tokens, offer.seller_tokens
    return OpenOffer(offer.id, offer.buyer, seller, seller, *goods, offer.counter)


def from_seller(seller: int, ask: Ask) -> OpenOffer:
    goods = ask.terms.cards, ask.terms.price, ask.terms.tokens, ask.terms.seller_tokens
    return OpenOffer(ask.id, seller, ask.terms.to, seller, *goods, ask.countered is not None)


def open_offers(view: View) -> tuple[OpenOffer, ...]:
    """Every offer that stands, oldest first."""
    if (market := view.market) is None:
        return ()
    offers = [from_buyer(market.seller, offer) for offer in market.offers]
    offers += (from_seller(market.seller, ask) for ask in market.asks)
    return tuple(sorted(offers, key=lambda offer: offer.id))


def is_for_me(view: View, offer: OpenOffer) -> bool:
    """Whether the viewer may accept, counter or decline the offer."""
    if view.seat in (None, offer.by):
        return False
    if offer.from_seller:
        return any(ask.id == offer.id and ask.open_to(view.me) for ask in _market(view).asks)
    return view.seat == offer.seller


def drafted(
    view: View,
    cards: Cards,
    payment: Cards = (),
    tokens: Tokens = (),
    seller_tokens: Tokens = (),
    to: int | None = None,
) -> OpenOffer:
    """Build the viewer's draft offer, not yet sent. Only a seller chooses whom it is `to`."""
    seat, seller = view.me.seat, _market(view).seller
    to = to if seat == seller else seller
    return OpenOffer(0, seat, to, seller, in_order(cards), in_order(payment), tokens, seller_tokens)


def effect(view: View, offer: OpenOffer, plan: Plan | None = None) -> Effect:
    """What the offer would do for the viewer, planting by `plan`, or as the offer itself says, or else by default."""
    fields, selling = view.fields, view.seat == offer.seller
    gets, gives = (offer.payment, offer.cards) if selling else (offer.cards, offer.payment)
    outcome = preview(fields, _planting(view, offer, gets, plan))
    points = (len(offer.tokens) - len(offer.seller_tokens)) * view.options.numbers.token_points * (1 if selling else -1)
    if selling:
        cards = _market(view).cards
        rest = preview(outcome.fields, default_plan(outcome.fields, without(cards, gives)))
        gain = outcome.coins + rest.value - preview(fields, default_plan(fields, cards)).value
    else:
        gain = outcome.value - prospects(fields) - CARD_IN_HAND * len(gives)
    why_not = None if selling or holds(view.hand, gives) else Code.NOT_IN_HAND
    return Effect(gets, gives, outcome, points, gain + points, why_not)


def _planting(view: View, offer: OpenOffer, gets: Cards, plan: Plan | None) -> Plan:
    market = _market(view)
    if offer.by == view.seat and offer.from_seller:
        made = [ask.terms for ask in market.asks if ask.id == offer.id and plan is None]
        return price_plan(view.me, made[0] if made else _terms(view, offer, plan)) or ()
    if plan is not None:
        return plan
    own = [each.plan for each in market.offers if each.id == offer.id and each.buyer == view.seat]
    return own[0] if own else default_plan(view.fields, gets)


def _terms(view: View, draft: OpenOffer, plan: Plan | None) -> Terms:
    """A seller's draft as it is stored. A field may be harvested only if the price has no other room."""
    fields = view.fields
    cleared: Sequence[int] = ()
    if first_fit(fields, draft.payment, ()) is None:
        planned = [each.field for each in plan or default_plan(fields, draft.payment) if each.harvest]
        cleared = [index for index in dict.fromkeys(planned) if fields[index].crop]
        # The plan may harvest only a card that it has just planted, which a price is not allowed to do.
        growing = [index for index, field in enumerate(fields) if field.crop and not field.frozen]
        cleared = cleared or sorted(growing, key=lambda index: fields[index].cards)[:1]
    may_harvest = tuple(Clearance(index, contents) for index in cleared if (contents := fields[index].contents))
    return Terms(draft.cards, draft.payment, draft.to, draft.tokens, draft.seller_tokens, may_harvest)


def accept(view: View, offer: OpenOffer, plan: Plan | None = None) -> Action:
    if offer.from_seller:
        return actions.AcceptAsk(offer.id, default_plan(view.fields, offer.cards) if plan is None else plan)
    return actions.AcceptOffer(offer.id, default_plan(view.fields, offer.payment) if plan is None else plan)


def decline(offer: OpenOffer) -> Action:
    return actions.RefuseAsk(offer.id) if offer.from_seller else actions.DeclineOffer(offer.id)


def withdraw(offer: OpenOffer) -> Action:
    return actions.WithdrawAsk(offer.id) if offer.from_seller else actions.WithdrawOffer(offer.id)


def send(view: View, draft: OpenOffer, plan: Plan | None = None, answering: OpenOffer | None = None) -> Action:
    """Make an offer without waiting. It takes the place of `answering`: one to the viewer, or one of their own."""
    market, replaces = _market(view).id, answering.id if answering else None
    if draft.from_seller:
        return actions.MakeAsk(market, _terms(view, draft, plan), replaces)
    plan = default_plan(view.fields, draft.cards) if plan is None else plan
    return actions.MakeOffer(market, draft.cards, plan, draft.payment, draft.tokens, draft.seller_tokens, replaces)


def wait(
    view: View,
    drafts: Sequence[OpenOffer] = (),
    *,
    answering: OpenOffer | None = None,
    everybody: bool = True,
    sale: Sale | None = None,
    plans: Sequence[Plan | None] = (),
) -> actions.CallForOffers:
    """The seller makes the drafts and waits, with `sale` as the fallback.

    The first draft counters or replaces `answering`, and `plans` go by draft.
    """
    plans = [*plans, *[None] * len(drafts)]
    asks = tuple(_terms(view, draft, plan) for draft, plan in zip(drafts, plans, strict=False))
    replaces, seen = answering.id if answering else None, view.last_id if sale else 0
    return actions.CallForOffers(_market(view).id, asks, None, not everybody, replaces, seen, sale=sale)


def awaited(view: View, drafts: Sequence[OpenOffer] = (), everybody: bool = True) -> tuple[int, ...]:
    """The seats that `wait` would wait for. With none, there is nothing to wait for."""
    market = _market(view)
    if market.waits >= MOST_WAITS or (market.called and not view.options.haggling):
        return ()
    asks = tuple(Ask(view.last_id + 1, Terms(draft.cards, to=draft.to, tokens=draft.tokens)) for draft in drafts)
    addressed = tuple(farm.seat for farm in view.farms if any(ask.open_to(farm) for ask in asks))
    market = replace(market, asks=market.asks + asks, unanswered=market.unanswered + addressed)
    asked = newly_asked(market, view.farms)
    return asked if market.called or (asked and not everybody) else without_answer(market, view.farms)


def _market(view: View) -> Market:
    if view.market is None:
        raise Refusal(Code.MARKET_CLOSED)
    return view.market
