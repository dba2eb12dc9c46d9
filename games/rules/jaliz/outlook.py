"""Everything that can be harvested from a player's fields while they are away from the market.

Pages draw the fields, the buttons and the sentences from this one answer. No replay depends on it.
"""

from collections.abc import Iterable, Iterator
from itertools import combinations
from random import Random

from msgspec.structs import replace

from games.rules.contract import Action
from games.rules.jaliz import old_market
from games.rules.jaliz.asks import price_plan
from games.rules.jaliz.crops import holds, without
from games.rules.jaliz.fallback import Planned, foresee
from games.rules.jaliz.fields import Fields, Plan, after, cards_burnt
from games.rules.jaliz.game import RULES
from games.rules.jaliz.planner import Reaping, preview
from games.rules.jaliz.public import Market, Sale
from games.rules.jaliz.view import View


def rehearsed(view: View, action: Action) -> View:
    """A dry run: the viewer's view just after their action, before anybody answers. Raises the rules' `Refusal`."""
    seat = view.me.seat
    return RULES.view(RULES.apply(RULES.sample(view, Random(0)), seat, action).state, seat)


def at_stake(view: View) -> tuple[Reaping, ...]:
    """The worst-case harvests that the viewer's open offers and fallback can cause, whatever the others do."""
    market = view.market
    if market is None or view.seat is None:
        return ()
    if market.seller == view.seat:
        return largest(_sellers_harvests(view, market, view.fields))
    own = (offer for offer in market.offers if offer.buyer == view.seat)
    return largest(harvest for offer in own for harvest in preview(view.fields, offer.plan).harvests)


def largest(harvests: Iterable[Reaping]) -> tuple[Reaping, ...]:
    """For each field and crop, the harvest of the most cards."""
    found = {(each.field, each.crop): each for each in sorted(harvests, key=lambda each: each.cards)}
    return tuple(sorted(found.values(), key=lambda each: each.field))


def fallback_now(view: View) -> Sale | None:
    """What the waiting seller's fallback would do if the wait ended now; None if the turn would come back."""
    return _fallback(view, view.market, view.fields) if view.market else None


def if_accepted(view: View, ask_id: int) -> Plan:
    """What the seller would plant if this ask of theirs were accepted: its price, and then the fallback's cards."""
    market = view.market
    ask = next((ask for ask in market.asks if ask.id == ask_id), None) if market else None
    if market is None or ask is None:
        return ()
    price, cards = price_plan(view.me, ask.terms) or (), without(market.cards, ask.terms.cards)
    standing = tuple(each for each in market.offers if each != ask.countered and holds(cards, each.cards))
    sale = _fallback(view, replace(market, cards=cards, offers=standing, asks=()), after(view.fields, price))
    return price + sale.plan if sale else price


def _fallback(view: View, market: Market, fields: Fields) -> Sale | None:
    plan, limits = view.fallback, view.fallback_limits
    if plan is None:
        return None
    found = foresee(market, fields, plan, limits) if limits else old_market.foresee(market, fields, plan)
    return found.as_sale() if isinstance(found, Planned) else found if isinstance(found, Sale) else None


def _sellers_harvests(view: View, market: Market, fields: Fields) -> Iterator[Reaping]:
    """Search every order in which the asks may be accepted, each followed by the fallback."""
    limits = view.fallback_limits
    chosen = (limits.sale.offers if limits.sale else (limits.take,)) if limits else ()
    standing = [offer for offer in market.offers if offer.id in chosen and holds(market.cards, offer.cards)]
    # Any other offer may be withdrawn, so none is counted on to bring the turn back.
    for count in range(len(standing) + 1) if market.cards else ():
        for offers in combinations(standing, count):
            if sale := _fallback(view, replace(market, offers=offers, asks=()), fields):
                yield from preview(fields, sale.plan).harvests
    for ask in market.asks:
        plan = price_plan(replace(view.me, fields=fields), ask.terms)
        if plan is None or not holds(market.cards, ask.terms.cards):
            continue
        if ask.most_burnt is None or cards_burnt(fields, plan) <= ask.most_burnt:
            yield from preview(fields, plan).harvests
            others = tuple(other for other in market.asks if other is not ask)
            rest = replace(market, cards=without(market.cards, ask.terms.cards), asks=others)
            yield from _sellers_harvests(view, rest, after(fields, plan))
