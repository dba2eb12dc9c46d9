"""Reading the form that changes a seat's standing orders: one field, `order`, such as `want:melon,2,1`."""

import zlib
from typing import Final

import msgspec
from django.http import QueryDict
from msgspec.structs import replace

from games.boards.codes import RefusalCode
from games.boards.jaliz.draft import Draft
from games.boards.jaliz.plans import read_plan
from games.bots.jaliz.advice import suggested_orders
from games.bots.jaliz.orders import Orders
from games.rules.contract import Refusal
from games.rules.jaliz.crops import in_order
from games.rules.jaliz.refusals import Code
from games.rules.jaliz.view import View
from jaliz_site.integers import whole_number

LONGEST: Final = 120


def fingerprint(shown: object) -> int:
    """A checksum of what a player was shown, so that their tap is refused if that has changed since."""
    return zlib.crc32(msgspec.json.encode(shown)) % 10**9


def read_orders(form: QueryDict, orders: Orders, view: View) -> Orders:
    """Apply the form's change to the orders. Idempotent: the form sets values and does not toggle them."""
    key, _colon, values = form.get("order", "")[:LONGEST].partition(":")
    words = Draft(f"order:{values}").words("order")
    if key == "ahead":
        return _planted_ahead(orders, view, words)
    if key == "refuse":
        return replace(orders, not_wanted=in_order({*orders.not_wanted, *words} & {*view.crops}))
    match key, [word if word in view.crops else whole_number(word) for word in words]:
        case "want", [str(crop), int(cards), int(pay)]:
            return orders.wanting(crop, cards, pay)
        case "spare", [str(crop), int(cards)]:
            return orders.sparing(crop, cards, view.hand)
        case "shun", [int(seat), int(on)] if seat < view.seats and seat != view.seat:
            return orders.shunning(seat, bool(on))
        case "clear", [int(index), int(cards), str(crop)] if index < len(view.fields):
            field = view.fields[index]
            if cards and (field.crop, field.cards) != (crop, cards):
                raise Refusal(Code.FIELD_CHANGED, field=index)
            return orders.clearing(view.fields, index, bool(cards))
        case "passed", [int(market)]:
            return replace(orders, passed=market)
        case "gifts", [int(on)]:
            return replace(orders, take_gifts=bool(on))
        case "screens", [int(on)]:
            return replace(orders, screen_calls=bool(on))
        case "passes", [int(on)]:
            return replace(orders, pass_calls=bool(on))
        case "suggested", [int(seen)]:
            return _suggested(orders, view, seen)
    raise Refusal(RefusalCode.BAD_FORM)


def _suggested(orders: Orders, view: View, seen: int) -> Orders:
    for candidate in (orders, suggested_orders(orders, view)):
        if candidate is not None and fingerprint((candidate.wants, candidate.spare)) == seen:
            return candidate
    raise Refusal(Code.STALE_PROMPT)


def _planted_ahead(orders: Orders, view: View, words: list[str]) -> Orders:
    """The words are the plan's fingerprint and its steps; with none, the planting is cancelled."""
    if not words:
        return orders.planting_ahead(view, ())
    seen, *steps = words
    if not steps or any(step.partition(".")[0] not in view.crops for step in steps):
        raise Refusal(RefusalCode.BAD_FORM)
    plan = read_plan(view.fields, steps)
    if fingerprint(plan) != whole_number(seen):
        raise Refusal(Code.STALE_PROMPT)
    return orders.planting_ahead(view, plan)
