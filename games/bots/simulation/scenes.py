"""Finds Jaliz games that reach each event card and each step of the market, for the `demo` command to show."""

from collections.abc import Callable, Iterator
from typing import Final, NamedTuple

from games.bots.contract import Level
from games.bots.jaliz import buying
from games.bots.jaliz.advice import may_plant_ahead, suggested_orders
from games.bots.jaliz.evaluator import Evaluator
from games.bots.jaliz.orders import Orders
from games.bots.simulation.runner import BotTable, Plan
from games.rules.contract import Action
from games.rules.jaliz import Options, View
from games.rules.jaliz.actions import CallForOffers
from games.rules.jaliz.events import EVENTS
from games.rules.jaliz.happenings import NoEffect
from games.rules.jaliz.offers import is_for_me, open_offers
from games.rules.jaliz.public import Phase, Question, Terms, left_of

MOST_GAMES: Final = 60
LAST_ROUND: Final = 5
"""Later scenes are passed over, since every move that leads to one has to be stored."""


class Scene(NamedTuple):
    title: str
    options: Options
    seed: bytes
    moves: tuple[tuple[int, Action], ...]
    """Each actor and action since the deal, without those of standing orders."""


class _RecordedTable(BotTable):
    """People with a new player's orders, who decide as the normal bot does and bid without being asked."""

    def __init__(self, plan: Plan, number: int) -> None:
        self.moves: list[tuple[int, Action]] = []
        super().__init__(plan, number)

    def leave_orders(self, seat: int) -> None:
        self.orders.setdefault(seat, Orders())

    def act(self, actor: int, action: Action) -> None:
        self.moves.append((actor, action))
        super().act(actor, action)

    def step(self) -> bool:
        market = self.state.market
        # In every third market nobody bids first, so that the seller has reason to wait.
        for seat in range(len(self.bots)) if market and not market.waits and market.id % 3 else ():
            if seat != market.seller and (bid := buying.bargain(Evaluator(self.rules.view(self.state, seat)), market)):
                self.act(seat, bid)
                return True
        # A bot seldom gives a card to somebody who has not asked for it.
        if market and not market.waits and market.id % 7 == 0:
            gift = Terms(market.cards[:1], to=left_of(market.seller, len(self.bots)))
            self.act(market.seller, CallForOffers(market.id, (gift,), asked_only=True))
            return True
        return super().step()


def find(seats: int, seat_of: Callable[[bytes], int]) -> Iterator[Scene]:
    """One scene of each kind. `seat_of(seed)` is the seat from which it is to be seen."""
    found: set[str] = set()
    for number in range(MOST_GAMES):
        if len(found) == len(EVENTS) + len(_MARKET_TITLES):
            return
        plan = Plan("jaliz", Options(advanced=True), (Level.NORMAL,) * seats, seed=1)
        table, seed = _RecordedTable(plan, number), plan.secret(number, "deal")
        seat = seat_of(seed)
        while table.step() and table.state.round <= LAST_ROUND:
            title = _title(table.rules.view(table.state, seat))
            if title and title not in found:
                found.add(title)
                yield Scene(title, table.options(plan), seed, tuple(table.moves))


_MARKET_TITLES: Final = {
    "offers": "Market: several offers",
    "counter to seller": "Market: a buyer's counter-offer",
    "waiting": "Market: waiting for the others",
    "counter to buyer": "Offers: the seller's counter-offer",
    "gift": "Offers: a gift",
    "price": "Offers: a price",
    "between turns": "Between turns: planting ahead",
}


def _title(view: View) -> str | None:
    if event := _event(view):
        return f"Event: {event.replace('_', ' ')}"
    return _MARKET_TITLES.get(_market_step(view))


def _event(view: View) -> str | None:
    """The event that is asking the viewer; or, as their turn begins, one that asks nobody and has done something."""
    if view.prompt is None:
        return None
    if view.event:
        return view.event.key
    last = view.past_events[-1] if view.past_events else None
    if last and view.prompt.kind == Question.PLANT and last.key in ("model_farmer", "breeding", "tax"):
        return None if any(isinstance(effect, NoEffect) for effect in last.effects) else last.key
    return None


def _market_step(view: View) -> str:
    market, prompt = view.market, view.prompt
    if market is None or view.round < 2:
        ready = (
            view.round > 1 and view.phase is Phase.PLANT and may_plant_ahead(view) and suggested_orders(Orders(), view)
        )
        return "between turns" if ready and view.right != view.active else ""
    offers = [offer for offer in open_offers(view) if is_for_me(view, offer)]
    countered = any(offer.counter and not offer.gift for offer in offers)
    if market.seller == view.seat:
        if prompt is None:
            return "waiting" if view.fallback else ""
        return "counter to seller" if countered else "offers" if sum(not offer.gift for offer in offers) > 1 else ""
    if prompt is None or not offers:
        return ""
    return "counter to buyer" if countered else "gift" if offers[0].gift else "price"
