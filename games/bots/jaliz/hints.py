"""Hints: the strong bot's move, and the facts of the position that speak for a move."""

from enum import StrEnum, auto
from random import Random

from msgspec.structs import replace

from games.bots.contract import Hint
from games.bots.jaliz import selling, strong
from games.bots.jaliz.forecast import Forecast
from games.rules.contract import Action, Prompt
from games.rules.jaliz import RULES, View, actions
from games.rules.jaliz.crops import Cards, without
from games.rules.jaliz.fields import Fields, Plan, cards_of
from games.rules.jaliz.happenings import FinalPlanting, LastRound
from games.rules.jaliz.planner import Outcome, default_plan, preview
from games.rules.jaliz.public import Item, Market, Offer, Phase, Pick, Sale
from games.rules.jaliz.sale import go_together


class Reason(StrEnum):
    """The reason for a move. A comment says what must be true of the position, and names the details in brackets."""

    RAISES_PAY = auto()  # The field of (crop) then pays (coins), which is more than now.
    BUILDS_FIELD = auto()  # The field of (crop) grows, and is then (missing) cards from paying (coins).
    STARTS_FIELD = auto()  # (crop) needs no harvest; (held) more are in the hand and (unseen) are unseen.
    CHEAPEST_HARVEST = auto()  # The cards need a harvest, and no field has fewer cards to burn than that of (crop).
    MAKES_ROOM = auto()  # (crop) is harvested for (coins), to start (other), of which (unseen) are unseen.
    NOTHING_TO_PLANT = auto()  # No card may be planted, or none would add a coin.
    KEEPS_CARDS = auto()  # A card could be planted, but need not be.
    FIELD_IS_FULL = auto()  # The field of (crop) can pay no more.
    SAVES_FOR_FIELD = auto()  # The harvest brings the coins that the third field lacks.
    ROOM_TO_GROW = auto()  # The third field, with about (rounds) rounds left; it scores (points) at the end.
    PLANTS_MORE = auto()  # The tractor, with (held) cards in the hand.
    FERTILIZER_PAYS = auto()  # Fertilizer, with about (rounds) rounds left.
    MORE_TO_CHOOSE_FROM = auto()  # Seeds, with (held) cards in the hand.
    GOOD_PAYMENT = auto()  # The payment has (crop), which is growing.
    BRINGS_TOKEN = auto()  # More tokens come than go, worth (points).
    SPARES_A_HARVEST = auto()  # Keeping the cards would harvest (crop), and the deal does not.
    NOT_GROWN = auto()  # What is sold has (crop), which is not growing.
    WORTH_ASKING = auto()  # (seat) grows (crop), which is on the market.
    MAY_FIND_TAKER = auto()  # Keeping the cards would harvest (crop).
    COSTS_NOTHING = auto()  # A wait leaves the choice to keep the cards.
    WORTH_COUNTERING = auto()  # The offer is countered with other terms.
    WORTH_ITS_PRICE = auto()  # A swap brings (crop), which is growing.
    NOTHING_FITS = auto()  # No card of the market fits a field without a harvest.
    NOTHING_WORTH_IT = auto()  # A pass or a refusal keeps the hand and the fields as they are.
    OFFER_STANDS = auto()  # The player's own offer is open, and a pass leaves it so.
    SPARE_FOR_USEFUL = auto()  # A swap gives a crop that is not growing for one that is.
    HURTS_MOST = auto()  # The neighbour's field of (crop) then pays (coins) less.
    SETS_BACK = auto()  # The neighbour's field of (crop) loses a card.
    FREEZES = auto()  # The neighbour can neither plant in that field nor harvest it.
    LOSES_LEAST = auto()  # The drought burns (cards) cards, which pay (coins).
    FREE_CARDS = auto()  # The cards cost nothing.
    GAINS_MOST = auto()  # None of the above: only the bot's estimate.


class Ends(StrEnum):
    """What a move brings to an end, as the detail "ends"."""

    DECK = auto()
    LAST_ROUND = auto()


Explanation = tuple[Reason, dict[str, int | str]]


def move(view: View, prompt: Prompt, rng: Random) -> Action:
    """The strong bot's move. Of several offers that it would make at once, only the best."""
    match action := strong.decide(Forecast(view), prompt, rng):
        case actions.CallForOffers():
            return replace(action, asks=action.asks[:1])
        case actions.Keep() | actions.AcceptOffer():
            return _whole_sale(view, action)
        case actions.Plant() | actions.AcceptAsk() | actions.MakeOffer():
            return replace(action, plan=_without_needless_harvest(view.fields, action.plan))
    return action


def _whole_sale(view: View, step: actions.Keep | actions.AcceptOffer) -> Action:
    """Combine the bot's selling steps, from `step` on, into the single action that the seller's screen submits."""
    assert view.market
    market, seat, state = view.market, view.me.seat, RULES.sample(view, Random(0))
    taken: list[Offer] = []
    plan: Plan = ()
    while True:
        plan += step.plan
        taken += (each for each in market.offers if isinstance(step, actions.AcceptOffer) and each.id == step.offer)
        state = RULES.apply(state, seat, step).state
        if not (left := state.market):
            break
        others = tuple(each for each in left.offers if go_together([*taken, each], market, view.farms))
        step = selling.best_sale(Forecast(RULES.view(state, seat)), replace(left, offers=others)).action
    plan = _without_needless_harvest(view.fields, plan)
    return (
        actions.Sell(market.id, Sale(tuple(each.id for each in taken), plan))
        if taken
        else actions.Keep(market.id, plan)
    )


def _without_needless_harvest(fields: Fields, plan: Plan) -> Plan:
    """Use the default plan if the bot's harvests a growing field while another has room: a hint cannot explain that."""
    cards, is_early = cards_of(plan), any(harvest.worth.to_next for harvest in preview(fields, plan).harvests)
    return default_plan(fields, cards) if is_early and not _harvested_by_keeping(fields, cards) else plan


def explain(view: View, action: Action) -> Hint:
    """Any legal move of the viewer's, with what speaks for it and what it ends."""
    reason, details = _why(view, action)
    # When the deck runs out depends on its size alone, so any deal will tell.
    happenings = RULES.apply(RULES.sample(view, Random(0)), view.me.seat, action).happenings
    for kind, ends in ((LastRound, Ends.DECK), (FinalPlanting, Ends.LAST_ROUND)):
        if any(isinstance(happening, kind) for happening in happenings):
            details["ends"] = ends.value
    return Hint(action, reason, details)


def _why(view: View, action: Action) -> Explanation:
    match action:
        case actions.Plant(plan=()):
            return _why_nothing(view)
        case actions.Plant(plan=plan):
            return _why_plant(view, plan, without(view.hand, cards_of(plan)))
        case actions.Keep(plan=plan) | actions.AcceptAsk(plan=plan) | actions.MakeOffer(plan=plan):
            return _why_plant(view, plan, without(view.hand, _payment(view, action)))
        case actions.Harvest(field=index, contents=contents) if view.fields[index].is_full:
            return Reason.FIELD_IS_FULL, {"crop": contents.crop}
        case actions.Harvest(field=index) if _affords_field(view, view.fields[index].worth.coins):
            return Reason.SAVES_FOR_FIELD, {}
        case actions.Buy(item=item):
            return _why_buy(view, item)
        case actions.AcceptOffer(offer=id, plan=plan) | actions.Sell(sale=Sale(offers=(id, *_), plan=plan)) if (
            view.market
        ):
            return _why_sell(view, view.market, id, plan)
        case actions.CallForOffers() if view.market:
            return _why_wait(view, view.market, action)
        case actions.AcceptSwap() | actions.ProposeSwap():
            return _why_swap(view, action)
        case actions.Choose(pick=pick):
            return _why_pick(view, pick)
        case actions.RankPicks(crops=crops) if _grown(view.fields, crops[:1]):
            return Reason.WORTH_ITS_PRICE, {"crop": crops[0]}
        case actions.Pass() | actions.DeclineOffer() | actions.RefuseAsk():
            return _why_nothing(view) if view.phase is Phase.FINAL else _why_pass(view)
    return Reason.GAINS_MOST, {}


def _grown(fields: Fields, cards: Cards) -> list[str]:
    return [card for card in cards if any(field.crop == card for field in fields)]


def _payment(view: View, action: Action) -> Cards:
    if isinstance(action, actions.AcceptAsk) and view.market:
        return next(ask.terms.price for ask in view.market.asks if ask.id == action.ask)
    return action.payment if isinstance(action, actions.MakeOffer) else ()


def _affords_field(view: View, coins: int) -> bool:
    return not view.me.third_field and view.me.coins < view.options.numbers.third_field_price <= view.me.coins + coins


def _why_nothing(view: View) -> Explanation:
    choice = RULES.choices(view).plant
    most = choice.most if choice else 0
    pays = sum(field.worth.coins for field in view.fields)
    for crop in view.hand if most else ():
        outcome = preview(view.fields, default_plan(view.fields, (crop,) * min(most, view.hand.count(crop))))
        if outcome.coins + sum(field.worth.coins for field in outcome.fields) > pays:
            return Reason.KEEPS_CARDS, {}
    return Reason.NOTHING_TO_PLANT, {}


def _raised(fields: Fields, outcome: Outcome) -> Explanation | None:
    """The explanation "raises the pay", if the plan makes a field pay more without harvesting it."""
    reaped = [harvest.field for harvest in outcome.harvests]
    for index in (placement.field for placement in outcome.plan if placement.field not in reaped):
        new = outcome.fields[index]
        if new.crop and new.worth.coins > fields[index].worth.coins:
            return Reason.RAISES_PAY, {"crop": new.crop, "coins": new.worth.coins}
    return None


def _why_plant(view: View, plan: Plan, hand_after: Cards) -> Explanation:
    outcome = preview(view.fields, plan)
    if raised := _raised(view.fields, outcome):
        return raised
    for harvest in outcome.harvests[:1]:
        if harvest.worth.to_next is None:
            return Reason.FIELD_IS_FULL, {"crop": harvest.crop}
        free = [field for field in view.fields if not field.frozen]
        has_choice = any(field.takes(card) for field in free for card in view.hand if view.market is None)
        is_forced = not has_choice and all(field.crop for field in free)
        if is_forced and harvest.burnt <= min(field.cards - field.worth.coins for field in free):
            return Reason.CHEAPEST_HARVEST, {"crop": harvest.crop}
        other = next(placement.crop for placement in plan if placement.harvest)
        details: dict[str, int | str] = {"crop": harvest.crop, "coins": harvest.coins, "other": other}
        return Reason.MAKES_ROOM, details | {"unseen": view.unseen()[other]}
    for placement in plan:
        worth = outcome.fields[placement.field].worth
        if view.fields[placement.field].crop and worth.to_next and worth.next_coins:
            return Reason.BUILDS_FIELD, {"crop": placement.crop, "missing": worth.to_next, "coins": worth.next_coins}
    for crop in (placement.crop for placement in plan if not view.fields[placement.field].crop):
        return Reason.STARTS_FIELD, {"crop": crop, "held": hand_after.count(crop), "unseen": view.unseen()[crop]}
    return Reason.GAINS_MOST, {}


def _why_buy(view: View, item: Item) -> Explanation:
    rounds, held = view.ending.rounds_left, len(view.hand)
    if item == Item.THIRD_FIELD:
        return Reason.ROOM_TO_GROW, {"rounds": rounds, "points": view.options.numbers.third_field_points}
    if item == Item.FERTILIZER:
        return Reason.FERTILIZER_PAYS, {"rounds": rounds}
    return Reason.PLANTS_MORE if item == Item.TRACTOR else Reason.MORE_TO_CHOOSE_FROM, {"held": held}


def _harvested_by_keeping(fields: Fields, cards: Cards) -> list[str]:
    """The crops that planting these cards would harvest before they reach their maximum pay."""
    return [each.crop for each in preview(fields, default_plan(fields, cards)).harvests if each.worth.to_next]


def _why_sell(view: View, market: Market, id: int, plan: Plan) -> Explanation:
    offer = next(offer for offer in market.offers if offer.id == id)
    outcome = preview(view.fields, plan)
    if raised := _raised(view.fields, outcome):
        return raised
    if points := max(0, len(offer.tokens) - len(offer.seller_tokens)) * view.options.numbers.token_points:
        return Reason.BRINGS_TOKEN, {"points": points}
    if not outcome.harvests:
        for crop in _harvested_by_keeping(view.fields, offer.cards):
            return Reason.SPARES_A_HARVEST, {"crop": crop}
    for crop in _grown(view.fields, offer.payment):
        return Reason.GOOD_PAYMENT, {"crop": crop}
    for crop in without(offer.cards, _grown(view.fields, offer.cards)):
        return Reason.NOT_GROWN, {"crop": crop}
    return Reason.GAINS_MOST, {}


def _why_wait(view: View, market: Market, action: actions.CallForOffers) -> Explanation:
    if action.replaces is not None:
        return Reason.WORTH_COUNTERING, {}
    cards, to = (action.asks[0].cards, action.asks[0].to) if action.asks else (market.cards, None)
    for farm in view.farms:
        if farm.seat != view.seat and to in (None, farm.seat) and (crops := _grown(farm.fields, cards)):
            return Reason.WORTH_ASKING, {"seat": farm.seat, "crop": crops[0]}
    for crop in _harvested_by_keeping(view.fields, market.cards):
        return Reason.MAY_FIND_TAKER, {"crop": crop}
    return Reason.COSTS_NOTHING, {}


def _why_pass(view: View) -> Explanation:
    market = view.market
    if market and any(offer.buyer == view.seat for offer in market.offers):
        return Reason.OFFER_STANDS, {}
    is_buyer = market and market.seller != view.seat
    if market and is_buyer and not any(field.takes(crop) for field in view.fields for crop in market.cards):
        return Reason.NOTHING_FITS, {}
    return Reason.NOTHING_WORTH_IT, {}


def _why_swap(view: View, action: actions.AcceptSwap | actions.ProposeSwap) -> Explanation:
    if isinstance(action, actions.ProposeSwap):
        gets, gives = action.want, action.give
    else:
        swap = next(swap for swap in (view.event.swaps if view.event else ()) if swap.id == action.swap)
        gets, gives = swap.give, swap.want
    for crop in _grown(view.fields, gets):
        is_spare = gives and not _grown(view.fields, gives)
        return (Reason.SPARE_FOR_USEFUL, {}) if is_spare else (Reason.WORTH_ITS_PRICE, {"crop": crop})
    return Reason.GAINS_MOST, {}


def _why_pick(view: View, pick: Pick) -> Explanation:
    choice = RULES.choices(view).pick
    if choice is None or pick.field is None:
        return Reason.FREE_CARDS, {}
    field = view.farms[choice.owner].fields[pick.field]
    if choice.event == "snow":
        return Reason.FREEZES, {}
    if choice.event == "drought":
        return Reason.LOSES_LEAST, {"cards": field.cards, "coins": field.worth.coins}
    if choice.event in ("crow", "thief") and field.crop:
        if lost := field.worth.coins - field.less(1).worth.coins:
            return Reason.HURTS_MOST, {"crop": field.crop, "coins": lost}
        return Reason.SETS_BACK, {"crop": field.crop}
    grown = field.sown(pick.crop) if pick.crop else replace(field, rain=True)
    if grown.crop and grown.worth.coins > field.worth.coins:
        return Reason.RAISES_PAY, {"crop": grown.crop, "coins": grown.worth.coins}
    if grown.crop and grown.worth.to_next and grown.worth.next_coins:
        return Reason.BUILDS_FIELD, {
            "crop": grown.crop,
            "missing": grown.worth.to_next,
            "coins": grown.worth.next_coins,
        }
    return Reason.GAINS_MOST, {}
