"""Jaliz's guided game: the last three rounds of a game for three. The guide leads through the first, and a harvest."""

from collections import Counter
from typing import Final

from games.bots.jaliz.orders import OF_A_BOT, STOPPED, Orders, Want
from games.bots.lessons import Lesson, LessonStep
from games.rules.chance import shuffled
from games.rules.contract import Action
from games.rules.jaliz import RULES, Options, View
from games.rules.jaliz.actions import (
    AcceptAsk,
    AcceptOffer,
    Buy,
    CallForOffers,
    Harvest,
    Keep,
    MakeAsk,
    MakeOffer,
    Plant,
    RefuseAsk,
    Sell,
)
from games.rules.jaliz.crops import Cards, in_order
from games.rules.jaliz.fields import Contents, Field
from games.rules.jaliz.options import MOST_WAITS
from games.rules.jaliz.planner import default_plan
from games.rules.jaliz.public import Farm, Item, Market, Phase, Sale, Terms
from games.rules.jaliz.sale import cards_to_plant
from games.rules.jaliz.state import State

PLAYER, FIRST_BOT, SECOND_BOT = range(3)
FIRST_ROUND: Final = 9
FIRST_TURN: Final = 3 * (FIRST_ROUND - 1) + 1
FIELDS: Final = (
    (Field("pea", 5), Field("tomato", 5)),
    (Field("pumpkin", 3), Field("carrot", 3)),
    (Field("bean", 3), Field("turnip", 2)),
)
HANDS: Final = (
    ("melon", "melon", "carrot", "bean"),
    ("watermelon", "melon", "pumpkin", "turnip"),
    ("watermelon", "watermelon", "carrot", "bean"),
)
PURSES: Final = (("carrot",) * 2, ("turnip",) * 3 + ("bean",) * 2, ("pumpkin",) * 3 + ("carrot",) * 3)
DRAWS: Final = (
    *("pumpkin", "eggplant", "eggplant", "watermelon"),
    *("tomato", "carrot", "pumpkin", "bean"),
    *("melon", "turnip", "turnip", "bean"),
)
"""The top of the deck: for each turn of the first round, its market and then its refill."""
LATER_CARDS: Final = 18
"""Enough for the deck to run out in the third round."""


class JalizLesson(Lesson[State, View]):
    steps = 9

    def start(self, seed: bytes) -> State:
        options = RULES.newest(Options(tokens=False))
        rest = Counter(options.numbers.cards(len(FIELDS)))
        rest.subtract(card for cards in (*HANDS, *PURSES, DRAWS) for card in cards)
        rest.subtract(field.crop for fields in FIELDS for field in fields if field.crop for _ in range(field.cards))
        pile = shuffled(list(rest.elements()), seed, "lesson")
        return State(
            options,
            seed,
            farms=tuple(Farm(seat, FIELDS[seat], len(HANDS[seat]), PURSES[seat]) for seat in range(len(FIELDS))),
            hands=tuple(map(in_order, HANDS)),
            deck=(*DRAWS, *pile[:LATER_CARDS]),
            burnt=in_order(pile[LATER_CARDS:]),
            fertilizers=len(FIELDS) + 1,
            round=FIRST_ROUND,
            turn=FIRST_TURN,
            run_outs=options.numbers.run_outs - 1,
        )

    def step(self, view: View) -> LessonStep | None:
        turn, market, fields = view.turn - FIRST_TURN, view.market, view.fields
        if turn == PLAYER:
            return _first_turn(view)
        if turn == FIRST_BOT:
            return (
                _buying(view, market)
                if market and view.prompt
                else LessonStep("watch", 6 + bool(market and market.authors))
            )
        if turn == SECOND_BOT:
            return LessonStep("orders", 8, sets_orders=True) if view.prompt else LessonStep("watch", 8)
        if turn > view.seats or view.phase is not Phase.PLANT:
            return None
        if fields[1].contents and fields[1].is_full:
            return LessonStep("harvest", 9, Harvest(1, fields[1].contents))
        return LessonStep("free", 9, sets_orders=True, is_free=True)

    def bot_move(self, view: View) -> Action | None:
        if view.turn == FIRST_TURN and view.seat == FIRST_BOT and view.market and view.market.asks:
            return RefuseAsk(view.market.asks[0].id)
        if view.turn - FIRST_TURN not in (FIRST_BOT, SECOND_BOT) or view.seat != view.active:
            return None
        if view.market is None:
            assert view.prompt is not None
            return Plant(view.prompt.id, default_plan(view.fields, _growing(view, view.hand)))
        return _sell(view, view.market)

    def orders(self, view: View) -> Orders | None:
        """Only one offer is made unasked: the first bot's, in the player's first market."""
        if view.turn - FIRST_TURN > SECOND_BOT:
            return None
        if view.seat == FIRST_BOT and view.turn == FIRST_TURN:
            return Orders(take_gifts=False, wants=(Want("pumpkin"),), spare=("melon",), take_asks=OF_A_BOT.take_asks)
        return STOPPED if view.seat == PLAYER else Orders(take_gifts=False, pass_calls=True)


def _first_turn(view: View) -> LessonStep:
    fields, market = view.fields, view.market
    if market is None:
        assert view.prompt is not None
        if fields[0].crop:
            return LessonStep("goal", 1, Harvest(0, Contents("pea", fields[0].cards)))
        return LessonStep("plant", 2, Plant(view.prompt.id, default_plan(fields, ("melon", "melon"))))
    if market.asks:
        return LessonStep("watch", 3)
    for offer in market.offers:
        if PLAYER not in market.authors and not view.me.third_field:
            return LessonStep(
                "haggle", 3, MakeAsk(market.id, Terms(offer.cards, ("melon", "melon"), offer.buyer), offer.id)
            )
    if not view.me.third_field:
        return LessonStep("shop", 4, Buy(Item.THIRD_FIELD))
    sale = Sale(tuple(offer.id for offer in market.offers), default_plan(fields, cards_to_plant(market.offers, market)))
    return LessonStep("deal", 5, Sell(market.id, sale) if sale.offers else Keep(market.id, sale.plan))


def _buying(view: View, market: Market) -> LessonStep:
    plan = default_plan(view.fields, ("tomato",))
    if market.asks:
        return LessonStep("accept", 7, AcceptAsk(market.asks[0].id, plan))
    return LessonStep("buy", 6, MakeOffer(market.id, ("tomato",), plan, ("bean",)))


def _growing(view: View, cards: Cards) -> Cards:
    return tuple(card for card in cards if any(field.crop == card for field in view.fields))


def _sell(view: View, market: Market) -> Action:
    """Wait for the player, sell them the card that the bot does not grow, and keep the other. A bean is countered."""
    if not market.called:
        return CallForOffers(market.id)
    for offer in market.offers:
        if offer.payment == ("bean",) and view.seat == FIRST_BOT and market.waits < MOST_WAITS:
            counter = Terms(offer.cards, ("carrot",), PLAYER)
            return CallForOffers(market.id, (counter,), asked_only=True, replaces=offer.id)
        if not _growing(view, offer.cards):
            return AcceptOffer(offer.id, default_plan(view.fields, offer.payment))
    return Keep(market.id, default_plan(view.fields, market.cards))
