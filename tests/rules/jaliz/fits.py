"""Whether an action fits a seat's choices: a second reading of them, which shares no code with `apply`."""

from collections import Counter

from games.rules.jaliz import actions as do


def within(part, whole):
    return Counter(part) <= Counter(whole)


def crops(plan):
    return [placement.crop for placement in plan]


def plantable(choices, plan, cards=None):
    ground = {i: (field.crop, field.cards) for i, field in enumerate(choices.fields) if not field.frozen}
    for placement in plan:
        if placement.field not in ground:
            return False
        crop, count = ground[placement.field]
        if placement.harvest:
            if (placement.harvest.crop, placement.harvest.cards) != (crop, count):
                return False
            crop, count = None, 0
        if crop not in (None, placement.crop):
            return False
        ground[placement.field] = (placement.crop, count + 1)
    return cards is None or Counter(crops(plan)) == Counter(cards)


def has_room(choices, terms):
    """A field that may be harvested can take any number of crops, one after another."""
    free = {i: field.crop for i, field in enumerate(choices.fields) if not field.frozen}
    new = set(terms.price) - set(free.values())
    return any(leave.field in free for leave in terms.may_harvest) or len(new) <= [*free.values()].count(None)


def askable(choices, terms):
    sell = choices.sell
    harvestable = [(harvest.field, harvest.contents) for harvest in choices.harvests]
    return (
        terms.cards
        and within(terms.cards, sell.cards)
        and len(terms.price) <= sell.most_price
        and set(terms.price) <= set(choices.crops)
        and within(terms.seller_tokens, choices.tokens)
        and any(terms.to in (None, buyer.seat) and within(terms.tokens, buyer.tokens) for buyer in sell.buyers)
        and all((leave.field, leave.contents) in harvestable for leave in terms.may_harvest)
        and has_room(choices, terms)
    )


def deal_of(terms):
    return terms.to, *(sorted(part) for part in (terms.cards, terms.price, terms.tokens, terms.seller_tokens))


def offerable(choices, asks, replaces):
    """Whether a haggling seller may add these asks, the first in place of `replaces`."""
    sell = choices.sell
    buyers = {offer.id: offer.buyer for offer in sell.offers}
    standing = [ask.terms for ask in sell.asks if ask.id != replaces]
    if replaces is not None and not (
        asks and (len(standing) < len(sell.asks) or asks[0].to == buyers.get(replaces, -9))
    ):
        return False
    for place, terms in enumerate(asks):
        is_full = len(standing) >= sell.most_asks and (place or replaces is None)
        if is_full or not askable(choices, terms) or deal_of(terms) in map(deal_of, standing):
            return False
        standing.append(terms)
    return len(asks) <= sell.offers_left


def is_whole(choices, sale):
    """Whether a sale's offers all stand, share nothing, and leave just what its plan plants."""
    sell = choices.sell
    taken = [offer for offer in sell.offers if offer.id in sale.offers]
    sold = [card for offer in taken for card in offer.cards]
    if len(taken) != len(sale.offers) or not within(sold, sell.cards):
        return False
    if len(taken) == 2:
        one, other = sorted(taken, key=lambda offer: sale.offers.index(offer.id))
        (buyer,) = (each for each in sell.buyers if each.seat == one.buyer)
        shared = {*one.payment, *one.tokens} & {*other.payment, *other.tokens}
        if one.buyer == other.buyer and (shared or not plantable(buyer, one.plan + other.plan)):
            return False
        if set(one.seller_tokens) & set(other.seller_tokens):
            return False
    kept = Counter(sell.cards) - Counter(sold)
    return plantable(choices, sale.plan, [*kept.elements(), *(card for offer in taken for card in offer.payment)])


def has_an_ending(choices, call):
    """Whether a wait's fallback, if it has one, plants the payment of the offer that it takes and every other card."""
    sell = choices.sell
    stands = [offer for offer in sell.offers if offer.id != call.replaces or sell.countered_offers_stand]
    if call.sale:
        is_alone = call.fallback is None and call.take is None and not call.take_plan
        return is_alone and {*call.sale.offers} <= {each.id for each in stands} and is_whole(choices, call.sale)
    taken = [offer for offer in stands if offer.id == call.take]
    if call.take is None:
        return not call.take_plan and (call.fallback is None or plantable(choices, call.fallback, sell.cards))
    return (
        taken
        and call.fallback is not None
        and Counter(crops(call.take_plan)) == Counter(taken[0].payment)
        and Counter(crops(call.fallback)) + Counter(taken[0].cards) == Counter(sell.cards)
        and plantable(choices, call.take_plan + call.fallback)
    )


def selling(choices, action):
    sell = choices.sell
    offers = {offer.id: offer for offer in sell.offers}
    match action:
        case do.Keep(market, plan) if market == sell.market:
            return plan and within(crops(plan), sell.cards) and plantable(choices, plan)
        case do.AcceptOffer(offer, plan) if offer in offers:
            return plantable(choices, plan, offers[offer].payment)
        case do.Sell(market, sale) if market == sell.market:
            return is_whole(choices, sale)
        case do.DeclineOffer(offer):
            return offer in offers
        case do.MakeAsk(market, terms, replaces) if market == sell.market and sell.may_offer:
            return offerable(choices, (terms,), replaces)
        case do.CallForOffers(market, asks) if market == sell.market and sell.may_wait_again:
            has_company = sell.may_call or asks or sell.newly_asked
            return has_company and offerable(choices, asks, action.replaces) and has_an_ending(choices, action)
        case do.CallForOffers(market, asks) if market == sell.market and sell.may_call:
            return (
                len(asks) <= sell.most_asks
                and all(askable(choices, terms) for terms in asks)
                and (action.replaces, action.take, action.sale) == (None, None, None)
                and has_an_ending(choices, action)
            )
        case do.CloseWindow(market):
            return market == sell.market and sell.may_close
        case do.WithdrawAsk(ask):
            return ask in [mine.id for mine in sell.asks]
    return False


def bidding(choices, action):
    def deal(offer):
        return [sorted(part) for part in (offer.cards, offer.payment, offer.tokens, offer.seller_tokens)]

    bid = choices.bid
    offers = {offer.id: offer for offer in bid.offers}
    asks = {asked.ask.id: asked for asked in bid.asks}
    match action:
        case do.MakeOffer() if action.market == bid.market:
            countered = asks[action.replaces].ask.countered if action.replaces in asks else None
            replaced = (action.replaces, countered and countered.id)
            replaceable = [*offers] * bid.may_change + [*asks] * bid.may_counter
            return (
                (bid.offers_left if action.replaces is None else action.replaces in replaceable)
                and action.cards
                and within(action.cards, bid.cards)
                and within(action.payment, choices.hand)
                and within(action.tokens, choices.tokens)
                and within(action.seller_tokens, bid.seller.tokens)
                and plantable(choices, action.plan, action.cards)
                and all(deal(action) != deal(offer) for offer in bid.offers if offer.id not in replaced)
            )
        case do.WithdrawOffer(offer):
            return offer in offers
        case do.AcceptAsk(ask, plan) if ask in asks:
            return not asks[ask].why_not and plantable(choices, plan, asks[ask].ask.terms.cards)
        case do.RefuseAsk(ask):
            return ask in asks
    return False


def shopping(choices, action):
    shop = choices.shop
    received = {choice.swap.id: choice for choice in shop.received}
    sent = [swap.id for swap in shop.sent]
    match action:
        case do.ProposeSwap() if action.round == shop.round and shop.swaps_left:
            return (
                (action.give or action.want or action.give_tokens or action.want_tokens)
                and within(action.give, choices.hand)
                and len(action.want) <= shop.most_wanted
                and set(action.want) <= set(choices.crops)
                and within(action.give_tokens, choices.tokens)
                and any(action.to == other.seat and within(action.want_tokens, other.tokens) for other in shop.partners)
                and action.replaces in (None, *received, *sent)
            )
        case do.AcceptSwap(swap):
            return swap in received and not received[swap].why_not
        case do.DeclineSwap(swap):
            return swap in received
        case do.WithdrawSwap(swap):
            return swap in sent
    return False


def fits(choices, action):
    plant, pick, rank = choices.plant, choices.pick, choices.rank
    match action:
        case do.Harvest(field, contents):
            return any((h.field, h.contents, h.why_not) == (field, contents, None) for h in choices.harvests)
        case do.Buy(item, field):
            return any(p.item == item and not p.why_not and field in (p.fields or [None]) for p in choices.purchases)
        case do.Pass(prompt):
            return choices.may_pass and prompt == choices.prompt.id
        case do.Plant(prompt, plan, more) if plant and prompt == plant.prompt:
            counted = max(plant.least, more) <= len(plan) <= plant.most
            return counted and within(crops(plan), choices.hand) and plantable(choices, plan)
        case do.Choose(prompt, picked) if pick and prompt == pick.prompt:
            return picked in pick.picks
        case do.RankPicks(prompt, ranking) if rank and prompt == rank.prompt:
            return not set(ranking).isdisjoint(rank.crops)
    parts = ((choices.sell, selling), (choices.bid, bidding), (choices.shop, shopping))
    return any(part and allows(choices, action) for part, allows in parts)
