"""The easy bot: it plants what fits, takes the first deal that does no plain harm, and never buys or plans."""

from collections.abc import Collection
from random import Random

from games.bots.jaliz import bargaining, normal
from games.rules.contract import Action, Prompt
from games.rules.jaliz import RULES, View
from games.rules.jaliz.actions import (
    AcceptAsk,
    AcceptOffer,
    AcceptSwap,
    CallForOffers,
    Choose,
    DeclineOffer,
    MakeOffer,
    Plant,
)
from games.rules.jaliz.choices import BidChoice, PlantChoice, SellChoice, ShopChoice
from games.rules.jaliz.crops import Cards
from games.rules.jaliz.planner import best_plan, default_plan


def decide(view: View, prompt: Prompt, rng: Random, people: Collection[int] = ()) -> Action:
    choices = RULES.choices(view)
    action: Action | None = None
    if choices.plant:
        action = _plant(view, choices.plant, rng)
    elif (
        view.market
        and view.options.haggling
        and choices.sell
        and bargaining.must_wait_for_people(view, view.market, people)
    ):
        action = CallForOffers(view.market.id)
    elif choices.sell:
        action = _sell(view, choices.sell) or _decline(view, choices.sell, people)
    elif choices.bid:
        action = _buy(view, choices.bid) or _counter(view, choices.bid)
    elif choices.shop:
        action = _swap(view, choices.shop)
    elif choices.pick and choices.pick.picks:
        action = Choose(prompt.id, rng.choice(choices.pick.picks))
    return action or normal.cautious(view, prompt)


def _growing(view: View, cards: Cards) -> Cards:
    return tuple(card for card in cards if any(field.crop == card and not field.frozen for field in view.fields))


def _plant(view: View, choice: PlantChoice, rng: Random) -> Plant:
    cards = _growing(view, view.hand)[: choice.most]
    if len(cards) < choice.least:
        cards = (rng.choice(view.hand),)
    return Plant(choice.prompt, default_plan(view.fields, cards))


def _sell(view: View, choice: SellChoice) -> AcceptOffer | None:
    for offer in choice.offers:
        outcome = best_plan(view.fields, offer.payment, ())
        if outcome and not offer.seller_tokens and not _growing(view, offer.cards):
            return AcceptOffer(offer.id, outcome.plan)
    return None


def _decline(view: View, choice: SellChoice, people: Collection[int]) -> DeclineOffer | None:
    """A person's offer gets an answer, and does not just lapse."""
    theirs = (offer for offer in choice.offers if offer.buyer in people and not offer.provisional)
    return next((DeclineOffer(offer.id) for offer in theirs), None) if view.options.haggling else None


def _buy(view: View, choice: BidChoice) -> AcceptAsk | None:
    for each in choice.asks:
        terms = each.ask.terms
        fair = len(terms.price) <= len(terms.cards) and not terms.tokens and not _growing(view, terms.price)
        if fair and not each.why_not and _growing(view, terms.cards) == terms.cards:
            return AcceptAsk(each.ask.id, default_plan(view.fields, terms.cards))
    return None


def _counter(view: View, choice: BidChoice) -> MakeOffer | None:
    """To an offer made to it of a crop that it grows: one card that it does not grow, once in a market."""
    odd = [card for card in reversed(view.hand) if not _growing(view, (card,))]
    countered = view.market and view.market.authors.count(view.me.seat) > len(choice.offers)
    for each in choice.asks if choice.may_counter and odd and not countered else ():
        cards = each.ask.terms.cards
        new = all(offer.payment != (odd[0],) for offer in choice.offers)
        if new and each.ask.terms.to == view.seat and _growing(view, cards) == cards:
            return MakeOffer(choice.market, cards, default_plan(view.fields, cards), (odd[0],), replaces=each.ask.id)
    return None


def _swap(view: View, choice: ShopChoice) -> AcceptSwap | None:
    for each in choice.received:
        swap = each.swap
        if not each.why_not and not swap.want_tokens and len(swap.want) <= len(_growing(view, swap.give)):
            return AcceptSwap(swap.id)
    return None
