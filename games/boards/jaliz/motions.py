"""How cards move across the board when the others' moves are played back."""

from django.utils.safestring import SafeString

from games.boards.contract import Motion
from games.boards.jaliz import names
from games.boards.pieces import piece
from games.rules.contract import Happening
from games.rules.jaliz import happenings as h
from games.rules.jaliz.crops import Cards
from games.rules.jaliz.public import Item, Tokens


def _card(picture: str, count: int = 1) -> SafeString:
    return piece("jaliz/parts/moving_card", picture=picture, cards=count)


def _handed(giver: int, taker: int, cards: Cards, tokens: Tokens) -> list[Motion]:
    pictures = (*cards, *("token",) * len(tokens))
    return [
        Motion(_card(each, pictures.count(each)), f"hand-{giver}", f"farm-{taker}") for each in dict.fromkeys(pictures)
    ]


def motions(what: Happening) -> list[Motion]:
    """The places are the `data-place` attributes of the board's templates."""
    match what:
        case h.Planted(source=h.Source.TRADE):
            return []  # The trade itself shows these cards on their way.
        case h.Planted():
            start = f"hand-{what.seat}" if what.source in (h.Source.HAND, h.Source.GARDENER) else "market"
            return [Motion(_card(what.crop, what.cards), start, f"field-{what.seat}-{what.field}")]
        case h.Harvested(final=False):
            field = f"field-{what.seat}-{what.field}"
            paid = [Motion(_card("coin", what.coins), field, f"coins-{what.seat}")] if what.coins else []
            return [Motion(_card(what.crop, what.cards), field), *paid]
        case h.MarketOpened():
            return [Motion(_card(crop), "deck", f"market-{place}") for place, crop in enumerate(what.cards)]
        case h.Traded():
            sold = [
                Motion(_card(crop), f"market-{place}", f"farm-{what.buyer}") for place, crop in enumerate(what.cards)
            ]
            paid = _handed(what.buyer, what.seller, what.payment, what.tokens)
            return [*sold, *paid, *_handed(what.seller, what.buyer, (), what.seller_tokens)]
        case h.Bought():
            end = f"farm-{what.seat}" if what.field is None else f"field-{what.seat}-{what.field}"
            return [Motion(_card("field" if what.item is Item.THIRD_FIELD else what.item.value), end=end)]
    return _event_motions(what)


def _event_motions(what: Happening) -> list[Motion]:
    match what:
        case h.EventTurned():
            return [Motion(piece("jaliz/parts/event_card", key=what.event, name=str(names.EVENT_NAMES[what.event])))]
        case h.CardsBurnt():
            field = f"field-{what.seat}-{what.field}"
            return [
                Motion(_card(f"event-{what.event}"), f"farm-{what.by}", field),
                Motion(_card(what.crop, what.cards), field),
            ]
        case h.FieldMarked():
            return [Motion(_card(f"event-{what.mark}"), end=f"field-{what.seat}-{what.field}")]
        case h.CardStolen():
            return [Motion(_card(what.crop), f"field-{what.seat}-{what.field}", f"hand-{what.by}")]
        case h.CardRecycled():
            return [Motion(_card(what.crop), "deck", f"hand-{what.seat}")]
        case h.CoinTaxed():
            return [Motion(_card("coin"), f"coins-{what.seat}")]
        case h.ModelFarmerWon():
            return [Motion(_card("event-model_farmer"), end=f"farm-{what.seat}")]
        case h.Drew(why=h.Draw.SEED_SALE):
            return [Motion(_card("seeds", what.count), "deck", f"hand-{what.seat}")]
        case h.Swapped(swap=swap):
            given = _handed(swap.seat, swap.to, swap.give, swap.give_tokens)
            return [*given, *_handed(swap.to, swap.seat, swap.want, swap.want_tokens)]
    return []
