"""A Jaliz position in a line, and moves on it in the players' words.

    game = playing(hands={1: "onion"}, fields={0: ["3 melon", "pea"]}, market="melon bean")
    game.offer(1, "melon", pay="onion").accept()

Whatever is not placed lies in the deck, so every position has all its cards. `game.state` is the engine's state.
"""

from collections import Counter

import pytest

from games.rules.contract import TABLE, Refusal
from games.rules.jaliz import RULES, Options
from games.rules.jaliz import actions as do
from games.rules.jaliz.crops import in_order
from games.rules.jaliz.events import EVENTS
from games.rules.jaliz.fields import Field
from games.rules.jaliz.planner import default_plan
from games.rules.jaliz.public import Farm, Item, Market, Phase, Pick, Sale, Terms
from games.rules.jaliz.sale import cards_to_plant
from games.rules.jaliz.state import State

SEED = bytes(range(32))
NEWEST = RULES.newest(Options())

MARKS = ("fertilizer", "frozen", "rain", "breeding")


def cards(words=""):
    """ "2 pea onion" is two peas and an onion."""
    found, count = [], 1
    for word in words.split():
        if word.isdigit():
            count = int(word)
        else:
            found += [word] * count
            count = 1
    return tuple(found)


def field(words=""):
    """ "3 melon fertilizer", "frozen" or ""."""
    crop = [card for card in cards(words) if card not in MARKS]
    return Field(crop[0] if crop else None, len(crop), **{mark: mark in words.split() for mark in MARKS})


def fields(*words):
    return tuple(map(field, words))


def terms(wanted, price="", **more):
    return Terms(cards(wanted), cards(price), **more)


def playing(
    seats=5,
    *,
    hands=None,
    fields=None,
    coins=None,
    tokens=None,
    tractors=(),
    market=None,
    top="",
    deck=None,
    burnt="",
    active=0,
    run_outs=0,
    event=None,
    options=None,
    old_rules=False,
):
    """A game in `active`'s planting; or with `market` turned up; or with `event` about to be turned up.

    `hands`, `fields`, `coins` and `tokens` go by seat. A hand that is not given is a carrot and a turnip. `top` is the
    top of the deck; `deck` is all of it, and then the cards that are not placed are out of the game. The game has the
    newest flags, unless `old_rules` leaves them as `options` has them.
    """
    options = options or Options(advanced=event is not None)
    options = options if old_rules else RULES.newest(options)
    held = [in_order(cards((hands or {}).get(seat, "carrot turnip"))) for seat in range(seats)]
    grown = [[*map(field, (fields or {}).get(seat, ()))] for seat in range(seats)]
    grown = [(*some, *[Field()] * (2 - len(some))) for some in grown]
    named = cards(f"{market or ''} {top} {deck or ''} {burnt}")
    rest = Counter(options.numbers.cards(seats))
    rest.subtract([*named, *sum(held, ()), *(f.crop for some in grown for f in some for _ in range(f.cards))])
    assert min(rest.values()) >= 0, f"more cards than this game has: {-rest}"
    spare = list(rest.elements())
    farms = tuple(
        Farm(
            seat,
            grown[seat],
            hand_size=len(held[seat]),
            purse=tuple(spare.pop() for _ in range((coins or {}).get(seat, 0))),
            tokens=tuple((tokens or {}).get(seat, (seat,) if options.tokens else ())),
            tractor=seat in tractors,
        )
        for seat in range(seats)
    )
    state = State(options, SEED, farms, tuple(held), (), in_order(cards(burnt)), fertilizers=seats + 1)
    state.deck = cards(top) + (state.shuffle(tuple(spare), "deck") if deck is None else cards(deck))
    state.turn, state.active, state.run_outs, state.empty_handed = active + 1, active, run_outs, not held[active]
    if options.advanced:
        state.event_cards = tuple(EVENTS)
        state.event_deck = tuple(sorted(EVENTS, key=lambda key: key != event))
    if market:
        state.phase, state.market = Phase.MARKET, Market(state.turn, active, cards(market))
    if event:
        state.phase, state.round, state.turn = Phase.EVENT_COMING, 2, seats
    return Game(state)


def turned(event, seats=5, **position):
    """A game in which this event card has just been turned up."""
    return playing(seats, event=event, **position).turn_event()


def crowded_market(paid):
    """As many different offers as a seller with three fields can have, each of this many different cards."""
    crops = ["eggplant", "bean", "onion", "potato", "cucumber", "pumpkin", "watermelon", "pea"]
    game = playing(
        7,
        hands={0: "melon 2 turnip carrot chili"} | dict.fromkeys(range(1, 7), " ".join(crops)),
        fields={0: ["2 melon", "3 turnip", "4 carrot"]},
        market="melon tomato",
    )
    for seat in range(1, 7):
        for start, wanted in enumerate(("melon", "tomato", "melon")):
            game.offer(seat, wanted, pay=" ".join((crops * 2)[seat + start :][:paid]))
    return game


def refused(code):
    return pytest.raises(Refusal, match=f"^{code}$")


class Game:
    """Each move changes this game and returns it. Plans are the planner's unless one is given."""

    def __init__(self, state):
        self.state = state
        self.log = []
        self.last_action = None

    def do(self, seat, action):
        self.state, happenings = RULES.apply(self.state, seat, action)
        self.log += happenings
        self.last_action = action
        return self

    def view(self, seat):
        return RULES.view(self.state, seat)

    def choices(self, seat):
        return RULES.choices(self.view(seat))

    def farm(self, seat):
        return self.state.farms[seat]

    def fields(self, seat):
        return self.farm(seat).fields

    def hand(self, seat):
        return self.state.hands[seat]

    def happened(self, kind):
        return [happening for happening in self.log if isinstance(happening, kind)]

    @property
    def prompts(self):
        return {prompt.actor: prompt for prompt in RULES.waiting_for(self.state)}

    @property
    def asked(self):
        """{actor: the kind of their prompt}"""
        return {actor: prompt.kind for actor, prompt in self.prompts.items()}

    @property
    def market(self):
        return self.state.market

    def prompt_id(self, seat):
        return self.prompts[seat].id if seat in self.prompts else "none"

    def plan(self, seat, crops):
        return default_plan(self.fields(seat), crops)

    def plant(self, words="", seat=None, *, plan=None, more=False):
        seat = self.state.active if seat is None else seat
        return self.do(seat, do.Plant(self.prompt_id(seat), plan or self.plan(seat, cards(words)), more))

    def harvest(self, seat, index):
        return self.do(seat, do.Harvest(index, self.fields(seat)[index].contents))

    def buy(self, seat, item, index=None):
        return self.do(seat, do.Buy(Item(item), index))

    def passes(self, *seats):
        for seat in seats:
            self.do(seat, do.Pass(self.prompt_id(seat)))
        return self

    def keep(self, words=None):
        seat = self.state.active
        return self.do(seat, do.Keep(self.market.id, self.plan(seat, cards(words) if words else self.market.cards)))

    def play_turn(self):
        """Plant one card, and keep whatever is turned up."""
        self.plant(" ".join(self.hand(self.state.active)[:1]))
        return self.keep() if self.market else self

    def offer(self, seat, wanted, pay="", *, plan=None, **more):
        plan = plan or self.plan(seat, cards(wanted))
        return self.do(seat, do.MakeOffer(self.market.id, cards(wanted), plan, cards(pay), **more))

    def accept(self, index=0):
        seat, offer = self.state.active, self.market.offers[index]
        return self.do(seat, do.AcceptOffer(offer.id, self.plan(seat, offer.payment)))

    def sell(self, *indexes):
        """Accept these offers and keep the rest, in one action."""
        return self.do(self.state.active, do.Sell(self.market.id, self.sale(*indexes)))

    def sale(self, *indexes):
        offers = [self.market.offers[index] for index in indexes]
        plan = self.plan(self.state.active, cards_to_plant(offers, self.market))
        return Sale(tuple(offer.id for offer in offers), plan)

    def call(self, *asks, fallback=False):
        seat = self.state.active
        plan = self.plan(seat, self.market.cards) if fallback is True else fallback or None
        return self.do(seat, do.CallForOffers(self.market.id, asks, plan))

    def accept_ask(self, seat, index=0):
        ask = self.market.asks[index]
        return self.do(seat, do.AcceptAsk(ask.id, self.plan(seat, ask.terms.cards)))

    def turn_event(self):
        return self.do(TABLE, RULES.table_action(self.state, self.prompts[TABLE]))

    def choose(self, seat, index=None, crop=None):
        return self.do(seat, do.Choose(self.prompt_id(seat), Pick(index, crop)))

    def rank(self, seat, words):
        return self.do(seat, do.RankPicks(self.prompt_id(seat), cards(words)))

    def propose(self, seat, to, give="", want="", **more):
        return self.do(seat, do.ProposeSwap(self.state.round, to, cards(give), cards(want), **more))
