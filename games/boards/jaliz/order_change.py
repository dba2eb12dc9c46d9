"""A change of a seat's standing orders as a program sends it. It allows just what the orders' form does."""

from typing import Annotated

from msgspec import UNSET, Meta, UnsetType
from msgspec.structs import replace

from games.boards.codes import RefusalCode
from games.bots.jaliz.orders import MOST_PAID, MOST_WANTED, Orders
from games.rules.contract import Record, Refusal
from games.rules.jaliz.crops import Cards, holds, in_order
from games.rules.jaliz.fields import Clearance, Plan, field_at
from games.rules.jaliz.refusals import Code, require
from games.rules.jaliz.view import View

_SWITCHES = ("take_gifts", "screen_calls", "pass_calls")


class Wanted(Record, frozen=True):
    crop: str
    cards: Annotated[int, Meta(ge=1, le=MOST_WANTED)] = 1
    pay: Annotated[int, Meta(ge=0, le=MOST_PAID, description="The most cards to pay for one.")] = 1


class OrderChange(Record, frozen=True):
    """Each part that is given replaces that part of the orders. `ahead` plants ahead, and an empty one cancels that."""

    wants: tuple[Wanted, ...] | UnsetType = UNSET
    spare: Cards | UnsetType = UNSET
    may_harvest: tuple[Clearance, ...] | UnsetType = UNSET
    shunned: tuple[int, ...] | UnsetType = UNSET
    take_gifts: bool | UnsetType = UNSET
    screen_calls: bool | UnsetType = UNSET
    pass_calls: bool | UnsetType = UNSET
    ahead: Plan | UnsetType = UNSET


def changed(change: OrderChange, orders: Orders, view: View) -> Orders:
    orders = replace(orders, **{name: on for name in _SWITCHES if (on := getattr(change, name)) is not UNSET})
    if change.wants is not UNSET:
        orders = replace(orders, wants=())
        for want in change.wants:
            require(want.crop in view.crops, Code.CROP_NOT_IN_PLAY)
            orders = orders.wanting(want.crop, want.cards, want.pay)
    if change.spare is not UNSET:
        require(holds(view.hand, change.spare), Code.NOT_IN_HAND)
        orders = replace(orders, spare=in_order(change.spare))
    if change.may_harvest is not UNSET:
        orders = replace(orders, may_harvest=())
        for leave in change.may_harvest:
            require(
                field_at(view.fields, leave.field).contents == leave.contents, Code.FIELD_CHANGED, field=leave.field
            )
            orders = orders.clearing(view.fields, leave.field, True)
    if change.shunned is not UNSET:
        if not set(change.shunned) <= set(range(view.seats)) - {view.seat}:
            raise Refusal(RefusalCode.NO_SUCH_SEAT)
        orders = replace(orders, shunned=tuple(sorted(set(change.shunned))))
    return orders if change.ahead is UNSET else orders.planting_ahead(view, change.ahead)
