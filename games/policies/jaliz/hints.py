"""Hints: the strong bot's move, with a code for its reason."""

from enum import StrEnum, auto
from random import Random

from games.policies.contract import Hint
from games.policies.jaliz import strong
from games.policies.jaliz.forecast import Forecast
from games.rules.contract import Action, Prompt
from games.rules.jaliz import View, actions
from games.rules.jaliz.fields import Plan
from games.rules.jaliz.planner import preview
from games.rules.jaliz.public import Item, Question


class Reason(StrEnum):
    """The reason for a hint. A comment says what to tell the player, and names the details in brackets."""

    RAISES_PAY = auto()  # The planting makes the field of (crop) pay (coins).
    BUILDS_FIELD = auto()  # It adds to the field of (crop), which can still grow.
    STARTS_FIELD = auto()  # (crop) is the best start: (held) more are in the hand and (unseen) still unseen.
    CHEAPEST_HARVEST = auto()  # Something must be harvested, and (crop) loses least.
    NOTHING_TO_PLANT = auto()  # No card may be planted, or none would add a coin.
    FIELD_IS_FULL = auto()  # Harvest: the field of (crop) can pay no more.
    SAVES_FOR_FIELD = auto()  # Harvest: its coins pay for the third field.
    ROOM_TO_GROW = auto()  # Buy the third field: with about (rounds) rounds left it saves forced harvests.
    PLANTS_MORE = auto()  # Buy the tractor: a third card a turn earns back more than it costs.
    FERTILIZER_PAYS = auto()  # Buy fertilizer: it earns back more than it costs.
    MORE_TO_CHOOSE_FROM = auto()  # Buy seeds: three more cards to choose from are worth the coin.
    GOOD_PAYMENT = auto()  # Accept: the payment is worth more here than the cards sold.
    SPARES_A_HARVEST = auto()  # Accept: giving the cards away is better than finding room for them.
    WORTH_ASKING = auto()  # Call: somebody may well give more than what is on the table.
    WORTH_COUNTERING = auto()  # Counter: the offer falls short, and these terms would be worth having.
    WORTH_ITS_PRICE = auto()  # Offer, or accept an ask or a swap: what comes is worth more than what goes.
    NOTHING_WORTH_IT = auto()  # Pass: nothing on offer is worth what it would cost.
    SPARE_FOR_USEFUL = auto()  # Propose a swap: a card that is of no use for one that fits a field.
    HURTS_MOST = auto()  # Crow, Snow: this is the field that sets the neighbour back most.
    LOSES_LEAST = auto()  # Drought: this field is the least loss.
    GAINS_MOST = auto()  # Any other event: this choice gains most.


Explanation = tuple[Reason, dict[str, int | str]]

_PURCHASES = {
    Item.TRACTOR: Reason.PLANTS_MORE,
    Item.FERTILIZER: Reason.FERTILIZER_PAYS,
    Item.SEEDS: Reason.MORE_TO_CHOOSE_FROM,
}
_EVENTS = {"crow": Reason.HURTS_MOST, "snow": Reason.HURTS_MOST, "drought": Reason.LOSES_LEAST}


def hint(view: View, prompt: Prompt, rng: Random) -> Hint:
    action = strong.decide(Forecast(view), prompt, rng)
    return Hint(action, *_why(view, prompt, action))


def _why(view: View, prompt: Prompt, action: Action) -> Explanation:
    match action:
        case actions.Plant(plan=plan):
            return _why_plant(view, plan, from_hand=True)
        case actions.Keep(plan=plan):
            return _why_plant(view, plan, from_hand=False)
        case actions.Harvest(field=index, contents=contents) if view.fields[index].worth.to_next is None:
            return Reason.FIELD_IS_FULL, {"crop": contents.crop}
        case actions.Harvest():
            return Reason.SAVES_FOR_FIELD, {}
        case actions.Buy(item=Item.THIRD_FIELD):
            return Reason.ROOM_TO_GROW, {"rounds": view.ending.rounds_left}
        case actions.Buy(item=item):
            return _PURCHASES[item], {}
        case actions.AcceptOffer(offer=accepted) if view.market:
            gift = any(offer.id == accepted and offer.gift for offer in view.market.offers)
            return Reason.SPARES_A_HARVEST if gift else Reason.GOOD_PAYMENT, {}
        case actions.CallForOffers(replaces=int()) | actions.MakeOffer(replaces=int()):
            return Reason.WORTH_COUNTERING, {}
        case actions.CallForOffers():
            return Reason.WORTH_ASKING, {}
        case actions.MakeOffer() | actions.AcceptAsk() | actions.AcceptSwap():
            return Reason.WORTH_ITS_PRICE, {}
        case actions.ProposeSwap():
            return Reason.SPARE_FOR_USEFUL, {}
        case actions.Pass():
            return Reason.NOTHING_TO_PLANT if prompt.kind == Question.EVENT else Reason.NOTHING_WORTH_IT, {}
    return _EVENTS.get(view.event.key if view.event else "", Reason.GAINS_MOST), {}


def _why_plant(view: View, plan: Plan, *, from_hand: bool) -> Explanation:
    if not plan:
        return Reason.NOTHING_TO_PLANT, {}
    outcome = preview(view.fields, plan)
    changed = [(view.fields[each.field], outcome.fields[each.field]) for each in plan]
    for old, new in changed:
        if new.crop and new.worth.coins > (old.worth.coins if old.crop == new.crop else 0):
            return Reason.RAISES_PAY, {"crop": new.crop, "coins": new.worth.coins}
    if outcome.harvests and not from_hand:
        return Reason.CHEAPEST_HARVEST, {"crop": outcome.harvests[0].crop}
    for old, new in changed:
        if new.crop and old.crop == new.crop:
            return Reason.BUILDS_FIELD, {"crop": new.crop}
    if outcome.harvests:
        return Reason.CHEAPEST_HARVEST, {"crop": outcome.harvests[0].crop}
    crop = plan[-1].crop
    held = view.hand.count(crop) - from_hand * sum(each.crop == crop for each in plan)
    return Reason.STARTS_FIELD, {"crop": crop, "held": held, "unseen": view.unseen()[crop]}
