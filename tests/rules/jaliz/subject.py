"""Jaliz in the generic suite."""

from collections import Counter

from msgspec.structs import replace

from games.rules.jaliz import RULES, Numbers, Options
from games.rules.jaliz import actions as do
from games.rules.jaliz.crops import less, without
from games.rules.jaliz.fields import Clearance, Contents, Placement, after
from games.rules.jaliz.planner import default_plan, plans
from games.rules.jaliz.public import Item, Pick, Sale, Terms
from tests.rules.jaliz.fits import fits


def some(things, rng, least=0, most=2):
    return tuple(rng.sample(things, rng.randint(min(least, len(things)), min(most, len(things)))))


def any_plan(choices, cards, rng):
    found = plans(choices.fields, cards)
    return (found[0] if rng.random() < 0.7 else rng.choice(found)).plan


def any_terms(choices, rng):
    sell = choices.sell
    buyer = rng.choice(sell.buyers)
    leaves = tuple(Clearance(harvest.field, harvest.contents) for harvest in choices.harvests if harvest.contents)
    return Terms(
        some(sell.cards, rng, 1),
        some(choices.crops, rng, most=rng.choice((0, 1, 2))),
        rng.choice((None, buyer.seat)),
        some(buyer.tokens, rng, most=rng.random() < 0.2),
        some(choices.tokens, rng, most=rng.random() < 0.2),
        some(leaves, rng),
    )


def selling(choices, rng):
    sell = choices.sell
    yield 1, do.Keep(sell.market, any_plan(choices, some(sell.cards, rng, 1), rng))
    taken = some(sell.offers, rng)
    cards = (*less(sell.cards, sum((each.cards for each in taken), ())), *sum((each.payment for each in taken), ()))
    sale = Sale(tuple(each.id for each in taken), any_plan(choices, cards, rng))
    yield 1, do.Sell(sell.market, sale)
    if sell.may_wait_again:
        asks = tuple(any_terms(choices, rng) for _ in range(rng.randrange(2)))
        yield 2, do.CallForOffers(sell.market, asks, seen=max((0, *(each.id for each in sell.offers))), sale=sale)
    for offer in sell.offers:
        yield 2, do.AcceptOffer(offer.id, any_plan(choices, offer.payment, rng))
        yield 0.5, do.DeclineOffer(offer.id)
        if sell.may_offer:
            counter = replace(any_terms(choices, rng), to=offer.buyer)
            yield 1, do.MakeAsk(sell.market, counter, offer.id)
            yield 1, do.CallForOffers(sell.market, (counter,), asked_only=True, replaces=offer.id)
        if sell.may_wait_again:
            paid = any_plan(choices, offer.payment, rng)
            rest = default_plan(after(choices.fields, paid), without(sell.cards, offer.cards))
            yield 1, do.CallForOffers(sell.market, (), rest, seen=offer.id, take=offer.id, take_plan=paid)
    if sell.may_offer:
        yield 1, do.MakeAsk(sell.market, any_terms(choices, rng), rng.choice([None, *(ask.id for ask in sell.asks)]))
    if sell.may_call or sell.may_wait_again:
        asks = tuple(any_terms(choices, rng) for _ in range(rng.randrange(3)))
        fallback = rng.choice((None, any_plan(choices, sell.cards, rng)))
        yield 2, do.CallForOffers(sell.market, asks, fallback, asked_only=len(asks) == 1)
    if sell.may_close:
        yield 0.5, do.CloseWindow(sell.market)
    for ask in sell.asks:
        yield 0.3, do.WithdrawAsk(ask.id)


def bidding(choices, rng):
    bid = choices.bid
    wanted = some(bid.cards, rng, 1)
    offer = do.MakeOffer(
        bid.market,
        wanted,
        any_plan(choices, wanted, rng),
        some(choices.hand, rng, most=3),
        some(choices.tokens, rng, most=rng.random() < 0.3),
        some(bid.seller.tokens, rng, most=rng.random() < 0.2),
    )
    yield 1, offer
    for standing in bid.offers:
        yield 0.3, do.WithdrawOffer(standing.id)
        yield 0.3, replace(offer, replaces=standing.id)
    for asked in bid.asks:
        yield 1, do.AcceptAsk(asked.ask.id, any_plan(choices, asked.ask.terms.cards, rng))
        yield 1, do.RefuseAsk(asked.ask.id)
        if bid.may_counter:
            yield 1, replace(offer, replaces=asked.ask.id)


def shopping(choices, rng):
    shop = choices.shop
    partner = rng.choice(shop.partners)
    give, want = some(choices.hand, rng), some(choices.crops, rng, most=1)
    swap = do.ProposeSwap(shop.round, partner.seat, give, want, some(choices.tokens, rng), some(partner.tokens, rng))
    yield 2, swap
    for received in shop.received:
        yield 2, do.AcceptSwap(received.swap.id)
        yield 0.5, do.DeclineSwap(received.swap.id)
        yield 0.5, replace(swap, replaces=received.swap.id)
    for sent in shop.sent:
        yield 0.3, do.WithdrawSwap(sent.id)


def likely_actions(choices, rng):
    """(weight, action) for actions of the right shape; a few are not legal."""
    for harvest in choices.harvests:
        if harvest.contents:
            yield 0.3 if harvest.reaping.coins else 0.02, do.Harvest(harvest.field, harvest.contents)
    for purchase in choices.purchases:
        yield 0.3, do.Buy(purchase.item, rng.choice(purchase.fields or (None,)))
    if choices.may_pass:
        yield 1.5, do.Pass(choices.prompt.id, choices.shop and choices.shop.newest_swap)
    if plant := choices.plant:
        cards = some(choices.hand, rng, plant.least, plant.most)
        yield 3, do.Plant(plant.prompt, any_plan(choices, cards, rng), bool(cards) and rng.random() < 0.2)
    if choices.pick and choices.pick.picks:
        yield 3, do.Choose(choices.pick.prompt, rng.choice(choices.pick.picks))
    if choices.rank:
        yield 3, do.RankPicks(choices.rank.prompt, some(choices.rank.crops, rng, 1, 3))
    for part, actions in ((choices.sell, selling), (choices.bid, bidding), (choices.shop, shopping)):
        if part:
            yield from actions(choices, rng)


def wild(name, view, rng):
    """Any value for the action's attribute of this name, near enough to the truth to be right sometimes."""
    crops = (*view.hand, *(view.market.cards * 3 if view.market else ()), *view.crops[:3], "cucumber", "tulip")

    def contents():
        return rng.choice([*(field.contents for field in view.fields), Contents(rng.choice(crops), 1)])

    def placement():
        return Placement(rng.choice(crops), rng.randint(-1, 3), rng.choice((None, contents())))

    match name:
        case "prompt":
            return rng.choice([*(prompt.id for prompt in view.prompts), "t0.plant"])
        case "plan" | "fallback" | "take_plan":
            return tuple(placement() for _ in range(rng.choice((0, 1, 1, 2, 4))))
        case "cards" | "payment" | "price" | "crops" | "give" | "want":
            return tuple(rng.choices(crops, k=rng.choice((0, 1, 1, 2, 9))))
        case "tokens" | "seller_tokens" | "give_tokens" | "want_tokens":
            return tuple(rng.choices(range(-1, view.seats), k=rng.randrange(3)))
        case "offer" | "ask" | "swap" | "replaces" | "newest_swap" | "seen" | "take":
            return view.last_id + rng.randint(-3, 1)
        case "sale":
            return spoil(Sale((), default_plan(view.fields, view.market.cards if view.market else ())), view, rng)
        case "offers":
            return tuple(wild("offer", view, rng) for _ in range(rng.randrange(4)))
        case "asks":
            terms = Terms(crops[len(view.hand) :][:1])
            return (spoil(terms, view, rng),) * rng.choice((1, 1, 2, 5))
        case "terms":
            return spoil(Terms(crops[len(view.hand) :][:1]), view, rng)
        case "may_harvest":
            return (Clearance(rng.randint(-1, 2), contents() or Contents("pea", 1)),)
    return {
        "market": view.turn - (rng.random() < 0.2),
        "round": view.round - (rng.random() < 0.2),
        "field": rng.randint(-1, 3),
        "to": rng.randint(-1, view.seats),
        "contents": contents() or Contents("pea", 1),
        "item": rng.choice(list(Item)),
        "more": rng.random() < 0.5,
        "asked_only": rng.random() < 0.5,
        "provisional": rng.random() < 0.5,
        "flags": ("haggling",),
        "pick": Pick(rng.choice((None, -1, 0, 1, 2)), rng.choice((None, rng.choice(crops)))),
    }[name]


def spoil(record, view, rng):
    name = rng.choice(record.__struct_fields__)
    return replace(record, **{name: wild(name, view, rng)})


class Jaliz:
    rules = RULES
    cases = (
        ("3", Options(), 3),
        ("3-haggling", Options(haggling=True, numbers=Numbers(offers_a_turn=4, harvest_out_of_turn=False)), 3),
        ("4-no-tokens", RULES.newest(Options(tokens=False)), 4),
        ("7", RULES.newest(Options()), 7),
        ("3-advanced", Options(advanced=True), 3),
        ("4-advanced", RULES.newest(Options(advanced=True)), 4),
        ("5-advanced", RULES.newest(Options(advanced=True)), 5),
        ("6-advanced", Options(advanced=True), 6),
    )
    fits = staticmethod(fits)

    def cards(self, state):
        cards = Counter(state.deck + state.burnt + (state.market.cards if state.market else ()))
        for farm, hand in zip(state.farms, state.hands, strict=True):
            assert farm.hand_size == len(hand)
            cards.update(hand + farm.purse + tuple(f"token {owner}" for owner in farm.tokens))
            cards.update(field.crop for field in farm.fields for _ in range(field.cards))
            cards.update("fertilizer" for field in farm.fields if field.fertilizer)
            cards.update(["model_farmer"] * farm.model_farmer)
        cards.update(["fertilizer"] * state.fertilizers + list(state.event_cards))
        return cards

    def legal_action(self, choices, rng):
        legal = [(weight, action) for weight, action in likely_actions(choices, rng) if fits(choices, action)]
        if not legal or (choices.prompt is None and rng.random() > sum(weight for weight, _ in legal)):
            return None
        return rng.choices([action for _, action in legal], [weight for weight, _ in legal])[0]

    def any_action(self, view, rng):
        if rng.random() < 0.25:
            kind = rng.choice(RULES.action_types)
            return kind(*(wild(name, view, rng) for name in kind.__struct_fields__))
        weights, actions = zip(*likely_actions(RULES.choices(view), rng), strict=True)
        action = rng.choices(actions, weights)[0]
        return spoil(action, view, rng) if rng.random() < 0.7 else action


SUBJECT = Jaliz()
