"""Every phase, drawer and event of Jaliz at a full table: a position, and what its first seat presses there."""

from tests.rules.jaliz.build import playing, terms, turned

HAND = "2 melon pea onion carrot turnip"
FARMS = {
    0: ["4 melon fertilizer", "3 bean"],
    1: ["5 onion", "2 pea"],
    2: ["6 turnip", "watermelon", "3 tomato fertilizer"],
    3: ["2 chili", ""],
    4: ["4 carrot", "3 eggplant"],
    5: ["7 potato", "2 pumpkin"],
    6: ["9 cucumber", "2 bean"],
}
_MIDGAME = {
    "hands": {0: HAND, 1: "2 bean onion", 2: "melon pumpkin potato"},
    "fields": FARMS,
    "coins": {0: 4, 1: 2, 2: 11},
    "tokens": {0: (0, 3), 3: ()},
    "tractors": (2,),
    "burnt": "2 pea bean 3 pumpkin tomato",
}


def basic(**position):
    return playing(7, **_MIDGAME | position)


def event(key, **position):
    return turned(key, 6, **_MIDGAME | position)


def _offers():
    return basic(market="onion pumpkin").offer(1, "onion", "2 bean").offer(5, "pumpkin").offer(2, "pumpkin", "melon")


def _called():
    asks = terms("melon", "onion"), terms("tomato", to=0), terms("melon", "3 pea")
    return basic(market="melon tomato", active=1).call(*asks).offer(2, "tomato", "potato")


def _swaps():
    return event("shopping_day").propose(1, 0, "bean", "onion").propose(0, 2, "pea", "melon").propose(2, 1, "potato")


def _answered(game):
    for seat in list(game.prompts):
        game.choose(seat, game.choices(seat).pick.picks[0].field)
    return game


def _final():
    return basic(active=6, run_outs=2).play_turn()


SITUATIONS = {
    "first turn": (lambda: playing(3, hands={0: "melon pea bean carrot turnip"}),),
    "planting": (basic,),
    "planting with a harvest": (basic, "#hand-melon", "#hand-onion"),
    "changing a plan": (basic, "#hand-melon", "#hand-onion", "#edit-plan"),
    "a large hand": (
        lambda: basic(hands={0: "3 melon pea 2 onion carrot turnip chili bean potato cucumber"}, tractors=(0,)),
        "#hand-chili",
        "#hand-onion",
    ),
    "waiting": (lambda: basic(active=2),),
    "a field": (basic, "#field1"),
    "the harvest": (basic, "#open-harvest"),
    "the shop": (basic, "#open-shop"),
    "standing orders": (lambda: basic(active=2), "#open-orders", "#wish-melon", "#spare-pea"),
    "the piles": (basic, "#open-piles"),
    "my market": (lambda: basic(market="onion melon"),),
    "offers": (_offers,),
    "an offer's plan": (_offers, "[id^=plan]"),
    "calling": (lambda: basic(market="onion melon"), "#call"),
    "asking": (lambda: basic(market="onion melon"), "#call", "#market0", "#price-bean"),
    "waiting for offers": (lambda: basic(market="onion melon").call(terms("onion", "bean"), fallback=True),),
    "their market": (lambda: basic(market="melon tomato", active=1),),
    "called": (_called,),
    "offering": (_called, "#market0", "#hand-pea"),
    "the final planting": (_final, "#hand-melon"),
    "an event is coming": (lambda: playing(6, event="tax", **_MIDGAME),),
    **{key: (lambda key=key: event(key),) for key in ("crow", "gardener", "snow", "drought", "thief", "shopping_day")},
    "rain": (lambda: event("rain", fields=FARMS | {0: ["4 melon", "3 bean", "pea fertilizer"]}),),
    "seed_sale": (lambda: event("seed_sale", hands={0: "pea"}),),
    "recycling_day": (lambda: event("recycling_day"), "#rank-bean", "#rank-pea"),
    **{key: (lambda key=key: event(key),) for key in ("tax", "breeding", "model_farmer")},
    "a sealed choice": (lambda: event("crow").choose(0, 1),),
    "swaps": (_swaps,),
    "countering": (_swaps, "[id^=counter]"),
    "after the snow": (lambda: _answered(event("snow")), "#hand-melon"),
    "past events": (lambda: _answered(event("crow")), "#open-events"),
}
