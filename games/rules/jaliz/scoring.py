"""The scores, item by item."""

from collections.abc import Sequence
from enum import StrEnum, auto

from games.rules.contract import Result, Score, ranks
from games.rules.jaliz.options import MODEL_FARMER_POINTS, TRACTOR_POINTS, Numbers
from games.rules.jaliz.public import Farm


class Points(StrEnum):
    """The items of a score. All but coins are left out when they are zero."""

    COINS = auto()
    FIELDS = auto()
    """What the fields would pay, in a game that is not over."""
    THIRD_FIELD = auto()
    TRACTOR = auto()
    MODEL_FARMER = auto()
    TOKENS_HELD = auto()
    TOKEN_OWED = auto()


def _items(farm: Farm, farms: Sequence[Farm], numbers: Numbers) -> tuple[tuple[str, int], ...]:
    points = {
        Points.COINS: farm.coins,
        Points.FIELDS: sum(field.worth.coins for field in farm.fields),
        Points.THIRD_FIELD: numbers.third_field_points * farm.third_field,
        Points.TRACTOR: TRACTOR_POINTS * farm.tractor,
        Points.MODEL_FARMER: MODEL_FARMER_POINTS * farm.model_farmer,
        Points.TOKENS_HELD: numbers.token_points * sum(owner != farm.seat for owner in farm.tokens),
        Points.TOKEN_OWED: -numbers.token_points * any(farm.seat in f.tokens for f in farms if f.seat != farm.seat),
    }
    return tuple((item.value, value) for item, value in points.items() if value or item is Points.COINS)


def scores_now(farms: Sequence[Farm], numbers: Numbers) -> Result:
    """The scores if every field were harvested now."""
    items = [_items(farm, farms, numbers) for farm in farms]
    totals = [sum(points for _, points in lines) for lines in items]
    places = ranks([-total for total in totals])
    return Result(tuple(Score(seat, totals[seat], places[seat], items[seat]) for seat in range(len(farms))))
