"""Every phase, drawer and event of Jaliz: a position, and what its first seat presses there."""

from games.rules.jaliz import offers
from games.rules.jaliz.actions import CallForOffers
from tests.rules.jaliz.build import cards, playing, terms, turned

HAND = "2 melon pea bean carrot turnip"
FARMS = {
    0: ["4 melon fertilizer", "3 bean"],
    1: ["5 carrot", "2 pea"],
    2: ["6 turnip", "watermelon", "3 tomato fertilizer"],
    3: ["2 chili", ""],
    4: ["4 onion", "3 eggplant"],
    5: ["7 potato", "2 pumpkin"],
    6: ["9 cucumber", "2 bean"],
}
_MIDGAME = {
    "hands": {0: HAND, 1: "2 bean pumpkin", 2: "melon pumpkin eggplant"},
    "fields": FARMS,
    "coins": {0: 4, 1: 2, 2: 11},
    "tokens": {0: (0, 3), 3: ()},
    "tractors": (2,),
    "burnt": "2 pea bean 3 pumpkin tomato",
}


def basic(seats=4, **position):
    return playing(seats, **_MIDGAME | position)


def event(key, seats=4, **position):
    return turned(key, seats, **_MIDGAME | position)


def seller_offers(game, wanted, price="", to=None):
    view = game.view(game.state.active)
    return game.do(view.seat, offers.send(view, offers.drafted(view, cards(wanted), cards(price), to=to)))


def seller_waits(game):
    view = game.view(game.state.active)
    return game.do(view.seat, offers.wait(view, sale=game.sale()))


def _offers(seats=4):
    game = basic(seats, market="carrot pumpkin").offer(1, "carrot", "2 bean").offer(3, "pumpkin")
    return game.offer(2, "pumpkin", "melon").offer(2, "carrot", "eggplant")


def _asked(seats=4):
    game = seller_offers(basic(seats, market="melon tomato", active=1), "melon", "carrot")
    return seller_waits(seller_offers(game, "tomato", to=0)).offer(2, "tomato", "pumpkin")


def _old_market():
    return basic(market="melon tomato", active=1, old_rules=True).call(terms("melon", "pea"), terms("tomato", to=0))


def _swaps():
    return event("shopping_day").propose(1, 0, "bean", "carrot").propose(0, 2, "pea", "melon").propose(2, 1, "pumpkin")


def _answered(game):
    for seat in list(game.prompts):
        game.choose(seat, game.choices(seat).pick.picks[0].field)
    return game


def _final():
    return basic(active=3, run_outs=2).play_turn()


def _mine():
    return basic(market="carrot melon")


def _countered():
    game = basic(market="melon tomato", active=1).offer(0, "melon", "pea")
    return game.do(1, CallForOffers(2, (terms("melon", "pea carrot", to=0),), asked_only=True, replaces=1))


def _crowd():
    game = _offers(7).offer(4, "pumpkin").offer(5, "carrot").offer(6, "pumpkin")
    return game.offer(5, "carrot pumpkin", "turnip carrot", tokens=(5,))


SITUATIONS = {
    "first turn": (lambda: playing(3, hands={0: "melon pea bean watermelon tomato"}),),
    "planting with a harvest": (basic, "#hand-melon", "#hand-carrot"),
    "planting in the other field": (basic, "#hand-pea", "#field0"),
    "a large hand": (
        lambda: basic(hands={0: "3 melon pea 2 eggplant carrot turnip chili bean tomato pumpkin"}, tractors=(0,)),
        "#hand-chili",
        "#hand-eggplant",
    ),
    "watching": (lambda: basic(active=2),),
    "planting ahead": (lambda: basic(active=2), "#hand-melon"),
    "planted ahead": (lambda: basic(active=2), "#plant-ahead", "#hand-melon", "#save-ahead", "#take-suggestion"),
    "a field": (basic, "#field0"),
    "the shop": (basic, "#open-shop"),
    "standing orders": (lambda: basic(active=2), "#open-orders", "#wish-melon", "#spare-pea", "#wish-pea"),
    "the piles": (basic, "#open-piles"),
    "a farm": (lambda: basic(7), "#open-farm2"),
    "my market": (_mine,),
    "offers": (_offers,),
    "a plan": (_offers, "#offer1", "#offer2"),
    "offers at a full table": (_crowd, "#offer3"),
    "haggling as the seller": (_offers, "#haggle1", "#want-bean"),
    "naming a price at a full table": (lambda: basic(7, market="carrot melon"), "#sell", "#to2", "#want-onion"),
    "waiting for offers": (lambda: seller_waits(seller_offers(_offers(5), "carrot", "bean", to=4)),),
    "their market": (lambda: basic(market="melon tomato", active=1),),
    "asked for offers": (lambda: seller_waits(basic(3, market="melon tomato", active=1, tokens={})),),
    "asked": (_asked,),
    "offering": (lambda: basic(market="melon tomato", active=1), "#market0", "#hand-pea", "#mine0"),
    "countered": (_countered,),
    "countering as a buyer": (_countered, "#hand-carrot", "#hand-turnip"),
    "a market without haggling": (_old_market,),
    "the final planting": (_final, "#hand-melon"),
    "an event is coming": (lambda: playing(4, event="tax", **_MIDGAME),),
    **{key: (lambda key=key: event(key), "#pick-1") for key in ("crow", "snow", "drought")},
    "thief": (lambda: event("thief"), "#pick-0"),
    "gardener": (lambda: event("gardener"), "#hand-melon"),
    "shopping_day": (lambda: event("shopping_day"),),
    "rain": (lambda: event("rain", 6, fields=FARMS | {0: ["4 melon", "3 bean", "pea fertilizer"]}),),
    "seed_sale": (lambda: event("seed_sale", hands={0: "pea"}),),
    "recycling_day": (lambda: event("recycling_day"), "#rank-bean", "#rank-pea"),
    "a sealed choice": (lambda: event("crow").choose(0, 1),),
    "swaps": (_swaps, "#offer1"),
    "countering a swap": (_swaps, "#haggle1"),
    "after the snow": (lambda: _answered(event("snow")), "#hand-melon"),
    "past events": (lambda: _answered(event("crow")), "#open-events"),
}
