"""Which controls a hint or a step of the guide points at: the next taps on the way to its move."""

from games.boards.jaliz.context import BoardContext
from games.rules.contract import Action
from games.rules.jaliz import actions as a
from games.rules.jaliz.crops import Cards, kinds
from games.rules.jaliz.fields import cards_of
from games.rules.jaliz.public import Item, Terms


def targets(context: BoardContext) -> list[str]:
    """The ids of the controls. One that is not on the board just now is harmless."""
    shown = context.draft.word("show")
    if context.scene.points_at_orders:
        return ["take-suggestion"] if shown == "orders" else ["drawer-close" if shown else "open-orders"]
    match action := context.hinted:
        case None:
            return []
        case a.Harvest(field=index):
            return [f"harvest{index}"] if shown in ("harvest", f"field{index}") else ["open-harvest"]
        case a.Buy(item=item, field=index):
            buy = f"fertilize{index}" if item == Item.FERTILIZER else f"buy-{Item(item).value}"
            return [buy] if shown == "shop" else ["open-shop"]
    return ["drawer-close"] if shown else _on_the_stage(context, action)


def _on_the_stage(context: BoardContext, action: Action) -> list[str]:
    match action:
        case a.Plant(plan=plan):
            return _to_choose(context, "sow", "hand", cards_of(plan)) or ["plant"]
        case a.Keep(plan=plan):
            is_whole = context.view.market is not None and len(plan) == len(context.view.market.cards)
            return ["keep" if is_whole else f"keep-{plan[0].crop}", "cancel"]
        case a.MakeOffer():
            return _to_offer(context, action.cards, action.replaces) or (
                _to_choose(context, "pay", "hand", action.payment) or ["offer"]
            )
        case a.CallForOffers(asks=asks):
            return _to_wait(context, asks[0] if asks else None, action.replaces)
        case a.AcceptOffer(offer=id) | a.AcceptAsk(ask=id) | a.AcceptSwap(swap=id):
            return [f"accept{id}", "cancel"]
        case a.DeclineOffer(offer=id) | a.RefuseAsk(ask=id) | a.DeclineSwap(swap=id):
            return [f"decline{id}", "cancel"]
        case a.ProposeSwap():
            cards = _to_choose(context, "pay", "hand", action.give) + _to_choose(context, "want", "want", action.want)
            return (cards or ["propose"]) if context.draft.word("to") == str(action.to) else [f"to{action.to}"]
        case a.RankPicks(crops=crops):
            return [f"rank-{crops[0]}", "take"]
        case a.Choose(pick=pick):
            return [f"pick-{pick.field}", f"pick-{pick.field}-{pick.crop}".lower()]
    return ["pass", "cancel", "plant"]


def _to_choose(context: BoardContext, key: str, prefix: str, cards: Cards) -> list[str]:
    """The cards of which the draft has too few or too many."""
    chosen = context.draft.words(key)
    return [f"{prefix}-{crop}" for crop in kinds((*cards, *chosen)) if chosen.count(crop) != cards.count(crop)]


def _to_offer(context: BoardContext, cards: Cards, replaces: int | None) -> list[str]:
    """The taps that begin an offer for these cards; none once it is begun."""
    taken, market = context.draft.words("take"), context.view.market
    if not taken and replaces is not None:
        return [f"counter{replaces}"]
    assert market is not None
    if not taken:
        return [f"offer-{cards[0]}", f"market{market.cards.index(cards[0])}"]
    return [f"market{place}" for place, crop in enumerate(market.cards) if taken.count(crop) != cards.count(crop)]


def _to_wait(context: BoardContext, terms: Terms | None, replaces: int | None) -> list[str]:
    if context.draft.word("wait"):
        return ["start-waiting"]
    if terms is None:
        return ["wait"]
    if begin := _to_offer(context, terms.cards, replaces):
        return begin
    chosen, missing = context.draft.words("pay"), []
    if terms.to is not None and context.draft.word("to") != str(terms.to):
        return [f"to{terms.to}"]
    for crop in kinds((*terms.price, *chosen)):
        if chosen.count(crop) != terms.price.count(crop):
            missing.append(f"pay-{crop}" if chosen.count(crop) < terms.price.count(crop) else f"fewer-{crop}")
    missing += [f"theirs{token}" for token in terms.tokens if str(token) not in context.draft.words("theirs")]
    return missing or ["send-and-wait"]
