"""Harvesting and buying, which a player may do in anybody's turn."""

from typing import Final

from msgspec.structs import replace

from games.rules.contract import Refusal
from games.rules.jaliz.actions import Buy, Harvest
from games.rules.jaliz.fields import Field, field_at
from games.rules.jaliz.happenings import Bought, Draw
from games.rules.jaliz.options import FERTILIZER_PRICE, SEEDS_CARDS, SEEDS_PRICE, TRACTOR_PRICE, Numbers
from games.rules.jaliz.public import Item, Phase
from games.rules.jaliz.refusals import Code, require
from games.rules.jaliz.state import State
from games.rules.jaliz.view import View

_CLOSED: Final = {
    Phase.EVENT_COMING: Code.EVENT_COMING,
    Phase.EVENT: Code.EVENT_UNDER_WAY,
    Phase.OVER: Code.GAME_OVER,
}
_PRICES: Final = {Item.TRACTOR: TRACTOR_PRICE, Item.FERTILIZER: FERTILIZER_PRICE, Item.SEEDS: SEEDS_PRICE}


def price_of(item: Item, numbers: Numbers) -> int:
    return numbers.third_field_price if item == Item.THIRD_FIELD else _PRICES[item]


def why_not_harvest(game: State | View, field: Field, seat: int | None = None) -> Code | None:
    """Why the seat may not harvest its field now. A view's seat is its viewer."""
    seat = game.seat if isinstance(game, View) else seat
    if game.phase in _CLOSED:
        return _CLOSED[game.phase]
    if not game.options.numbers.harvest_out_of_turn and game.phase is not Phase.FINAL and seat != game.active:
        return Code.NOT_YOUR_TURN
    if field.crop is None:
        return Code.FIELD_EMPTY
    if field.frozen and not game.last_round:
        return Code.FIELD_FROZEN
    return None


def why_not_buy(game: State | View, seat: int, item: Item) -> Code | None:
    farm = game.farms[seat]
    if game.phase in _CLOSED:
        return _CLOSED[game.phase]
    if item == Item.FERTILIZER:
        if all(field.fertilizer for field in farm.fields):
            return Code.ALREADY_FERTILIZED
        if not game.fertilizers:
            return Code.SOLD_OUT
    elif farm.tractor if item == Item.TRACTOR else farm.bought_seeds if item == Item.SEEDS else farm.third_field:
        return Code.ALREADY_BOUGHT
    if item == Item.SEEDS and not game.deck_size and not game.burnt:
        return Code.NO_CARDS_LEFT
    if farm.coins < price_of(item, game.options.numbers):
        return Code.TOO_FEW_COINS
    return None


def harvest(state: State, seat: int, action: Harvest) -> None:
    field = field_at(state.farms[seat].fields, action.field)
    if code := why_not_harvest(state, field, seat):
        raise Refusal(code, field=action.field)
    require(field.contents == action.contents, Code.FIELD_CHANGED, field=action.field)
    state.harvest(seat, action.field)


def buy(state: State, seat: int, action: Buy) -> None:
    farm, item = state.farms[seat], Item(action.item)
    price = price_of(item, state.options.numbers)
    if code := why_not_buy(state, seat, item):
        raise Refusal(code, price=price, coins=farm.coins)
    require((action.field is not None) == (item is Item.FERTILIZER), Code.NO_SUCH_FIELD)
    state.burn_coins(seat, price)
    state.tell(Bought(seat, item, price, action.field))
    if action.field is not None:
        field = field_at(farm.fields, action.field)
        require(not field.fertilizer, Code.ALREADY_FERTILIZED)
        state.set_field(seat, action.field, replace(field, fertilizer=True))
        state.fertilizers -= 1
    elif item is Item.THIRD_FIELD:
        state.change_farm(seat, fields=(*farm.fields, Field()))
    elif item is Item.TRACTOR:
        state.change_farm(seat, tractor=True)
    else:
        state.change_farm(seat, bought_seeds=True)
        state.draw(seat, SEEDS_CARDS, Draw.SEEDS)
