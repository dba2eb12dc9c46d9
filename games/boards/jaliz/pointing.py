"""Which controls a hint or a step of the guide points at: the next taps on the way to its move."""

from games.boards.jaliz.cards import card_keys, chosen_keys, crop_of
from games.boards.jaliz.context import BoardContext
from games.boards.jaliz.decisions.controls import wanted_cards
from games.boards.jaliz.farms import MOST_SPREAD
from games.rules.contract import Action
from games.rules.jaliz import actions as a
from games.rules.jaliz.crops import Cards, kinds, less
from games.rules.jaliz.fields import cards_of
from games.rules.jaliz.public import Item, Pick, Terms, Tokens


def targets(context: BoardContext) -> list[str]:
    """The ids of the controls. One that is not on the board just now is harmless."""
    shown = context.draft.word("show")
    match action := context.hinted:
        case None if not context.scene.points_at_orders:
            return []
        case a.Harvest(field=index):
            return ["harvest" if shown == f"field{index}" else "drawer-close" if shown else _field(context, index)]
        case a.Buy(item=item, field=index):
            buy = f"fertilize{index}" if item == Item.FERTILIZER else f"buy-{Item(item).value}"
            return [buy] if shown == "shop" else ["open-shop"]
    if shown:
        return ["drawer-close"]
    return _on_the_stage(context, action) if action else ["take-suggestion"]


def _field(context: BoardContext, index: int) -> str:
    """While cards are chosen for planting, a tap on a field moves them, so they are put back first."""
    return next(iter(_in_hand(context, "sow", ())), f"field{index}")


def _on_the_stage(context: BoardContext, action: Action) -> list[str]:
    match action:
        case a.Plant(plan=plan):
            return _in_hand(context, "sow", cards_of(plan)) or ["plant"]
        case a.Keep():
            return _in_the_plan(context, ()) or ["deal"]
        case a.Sell(sale=sale):
            return _in_the_plan(context, sale.offers) or ["deal"]
        case a.MakeAsk(terms=terms) | a.CallForOffers(asks=(terms, *_)):
            return _to_price(context, terms, action.replaces)
        case a.CallForOffers():
            return _in_the_plan(context, () if action.take is None else (action.take,)) or ["wait"]
        case a.MakeOffer():
            return _to_offer(context, action)
        case a.AcceptAsk(ask=id):
            return _to_accept(context, id)
        case a.AcceptSwap(swap=id) | a.DeclineSwap(swap=id):
            answer = "accept" if isinstance(action, a.AcceptSwap) else "decline"
            return ["back", answer if context.draft.number("deal") == id else f"offer{id}"]
        case a.ProposeSwap():
            if context.draft.number("to") != action.to:
                return ["back", f"to{action.to}"]
            cards = _in_hand(context, "pay", action.give) + _wanted(context, action.want)
            return cards + _tokens(context, action.give_tokens, action.want_tokens) or ["send"]
        case a.RankPicks(crops=crops):
            return _to_rank(context, crops)
        case a.Choose(pick=pick):
            return _to_pick(context, pick)
    return ["pass", "plant", "back"]


def _differences(chosen: list[str], keys: list[str], cards: Cards) -> list[str]:
    """The card keys to tap next so that exactly `cards` are selected: surplus ones first, then missing ones."""
    have = tuple(map(crop_of, chosen))
    extra = chosen_keys(less(have, cards), have)
    surplus = [key for key, alike in zip(chosen, card_keys(have), strict=True) if alike in extra]
    free = [key for key in keys if key not in chosen]
    missing = chosen_keys(less(cards, have), tuple(map(crop_of, free)))
    return surplus or [
        key for key, alike in zip(free, card_keys(tuple(map(crop_of, free))), strict=True) if alike in missing
    ]


def _in_hand(context: BoardContext, key: str, cards: Cards) -> list[str]:
    hand = context.view.hand
    taps = _differences(chosen_keys(context.draft.words(key), hand), card_keys(hand), cards)
    return [f"hand-{crop_of(each) if len(hand) > MOST_SPREAD else each.replace('.', '-')}" for each in taps]


def _on_the_market(context: BoardContext, cards: Cards) -> list[str]:
    market = context.view.market.cards if context.view.market else ()
    keys = card_keys(market)
    taps = _differences(chosen_keys(context.draft.words("take"), market), keys, cards)
    return [f"market{keys.index(each)}" for each in taps]


def _wanted(context: BoardContext, cards: Cards) -> list[str]:
    wanted = wanted_cards(context)
    return ["erase"] if less(wanted, cards) else [f"want-{crop}" for crop in kinds(less(cards, wanted))]


def _tokens(context: BoardContext, mine: Tokens, theirs: Tokens) -> list[str]:
    seats, sides = range(context.view.seats), (("mine", mine), ("theirs", theirs))
    return [f"{key}{owner}" for key, tokens in sides for owner in {*tokens} ^ {*context.draft.numbers(key, seats)}]


def _in_the_plan(context: BoardContext, offers: tuple[int, ...]) -> list[str]:
    if context.draft.word("sell"):
        return ["back"]
    standing = [offer.id for offer in context.view.market.offers] if context.view.market else []
    chosen = context.draft.numbers("pick", standing)
    return [f"offer{id}" for id in ([id for id in offers if id not in chosen] or {*chosen} - {*offers})]


def _to_price(context: BoardContext, terms: Terms, replaces: int | None) -> list[str]:
    draft = context.draft
    if not draft.word("sell"):
        # A wish for a gift has no button of its own, so it is answered by naming a price.
        rows = [each.id for each in context.view.market.offers if not each.gift] if context.view.market else []
        return [f"haggle{replaces}" if replaces in rows else "sell"]
    if draft.number("to") != terms.to:
        return ["to-all" if terms.to is None else f"to{terms.to}"]
    taps = _on_the_market(context, terms.cards) or _wanted(context, terms.price)
    return taps or _tokens(context, terms.seller_tokens, terms.tokens) or ["send"]


def _to_offer(context: BoardContext, offer: a.MakeOffer) -> list[str]:
    if offer.replaces is not None and context.draft.number("deal") != offer.replaces:
        return [f"offer{offer.replaces}"]
    taps = _on_the_market(context, offer.cards) or _in_hand(context, "pay", offer.payment)
    return taps or _tokens(context, offer.tokens, offer.seller_tokens) or ["offer"]


def _to_accept(context: BoardContext, id: int) -> list[str]:
    for ask in context.view.market.asks if context.view.market else ():
        if ask.id == id == context.draft.number("deal"):
            changed = _on_the_market(context, ask.terms.cards) or _in_hand(context, "pay", ask.terms.price)
            if not (changed or _tokens(context, ask.terms.tokens, ask.terms.seller_tokens)):
                return ["accept"]
    return [f"offer{id}"]


def _to_rank(context: BoardContext, crops: Cards) -> list[str]:
    ranked, rank = context.draft.words("rank"), context.choices.rank
    crops = crops[: rank.ahead + 1 if rank else 1]
    if wrong := [crop for place, crop in enumerate(ranked) if crops[place : place + 1] != (crop,)]:
        return [f"rank-{wrong[0]}"]
    return [f"rank-{crops[len(ranked)]}" if len(ranked) < len(crops) else "choose"]


def _to_pick(context: BoardContext, pick: Pick) -> list[str]:
    if pick.crop:
        return _in_hand(context, "sow", (pick.crop,)) or ["choose"]
    return ["choose" if pick.field in (None, context.draft.number("field")) else f"pick-{pick.field}"]
