"""A field, what it is worth, and the rules for planting in it."""

from collections.abc import Sequence
from functools import cache

from games.rules.contract import Record, Refusal
from games.rules.jaliz.crops import CROPS, Cards, harvest_value, kinds
from games.rules.jaliz.refusals import Code


class Contents(Record, frozen=True):
    """What somebody saw in a field when they chose to harvest it."""

    crop: str
    cards: int


class Worth(Record, frozen=True):
    """What a field pays now, and how far it is from paying more."""

    coins: int
    """What a harvest pays now."""
    with_one_more: int
    to_next: int | None
    """How many more cards would raise the pay; None if the field is empty or at its top."""
    next_coins: int | None
    """What it would pay then."""
    wasted: int
    """Cards that earn nothing now: the field would pay as much without them."""


class Field(Record, frozen=True, omit_defaults=True, cache_hash=True):
    crop: str | None = None
    cards: int = 0
    fertilizer: bool = False
    frozen: bool = False
    rain: bool = False
    breeding: bool = False

    @property
    def contents(self) -> Contents | None:
        return None if self.crop is None else Contents(self.crop, self.cards)

    @property
    def worth(self) -> Worth:
        return _worth(self)

    @property
    def is_full(self) -> bool:
        """Whether it has a crop that can pay no more."""
        return self.crop is not None and _worth(self).to_next is None

    def pays(self, cards: int) -> int:
        """What it would pay with this many cards of its crop."""
        if self.crop is None:
            return 0
        return harvest_value(self.crop, cards, fertilizer=self.fertilizer, rain=self.rain, breeding=self.breeding)

    def takes(self, crop: str) -> bool:
        """Whether the crop can be planted here without a harvest."""
        return not self.frozen and self.crop in (None, crop)

    def sown(self, crop: str, cards: int = 1) -> "Field":
        """The field with more cards of the crop."""
        return Field(crop, self.cards + cards, self.fertilizer, self.frozen, self.rain, self.breeding)

    def less(self, cards: int) -> "Field":
        """The field with fewer cards. If that empties it, rain and fertilizer stay and the breeding mark goes."""
        if cards >= self.cards:
            return Field(None, 0, self.fertilizer, self.frozen, self.rain)
        return Field(self.crop, self.cards - cards, self.fertilizer, self.frozen, self.rain, self.breeding)

    def cleared(self) -> "Field":
        return self.less(self.cards)


Fields = tuple[Field, ...]


@cache
def _worth(field: Field) -> Worth:
    if field.crop is None:
        return Worth(0, 0, None, None, 0)
    coins = field.pays(field.cards)
    top = CROPS[field.crop].steps[-1][0]
    better = next((cards for cards in range(field.cards + 1, top + 1) if field.pays(cards) > coins), None)
    enough = next(cards for cards in range(field.cards + 1) if field.pays(cards) == coins)
    return Worth(
        coins=coins,
        with_one_more=field.pays(field.cards + 1),
        to_next=None if better is None else better - field.cards,
        next_coins=None if better is None else field.pays(better),
        wasted=field.cards - enough,
    )


class Placement(Record, frozen=True, omit_defaults=True):
    """One card into one field, which is harvested first if `harvest` names what is in it by then."""

    crop: str
    field: int
    harvest: Contents | None = None


Plan = tuple[Placement, ...]


class Clearance(Record, frozen=True):
    """Permission to harvest a field, for as long as it holds what its owner saw."""

    field: int
    contents: Contents


def cards_of(plan: Plan) -> Cards:
    return tuple([placement.crop for placement in plan])


def field_at(fields: Sequence[Field], index: int | None) -> Field:
    if index is None or not 0 <= index < len(fields):
        raise Refusal(Code.NO_SUCH_FIELD)
    return fields[index]


def placed(fields: Sequence[Field], placement: Placement) -> Field:
    """The placement's field with the card in it. Raises `Refusal` if it cannot go there."""
    field = field_at(fields, placement.field)
    if field.frozen:
        raise Refusal(Code.FIELD_FROZEN, field=placement.field)
    if placement.harvest is not None:
        if placement.harvest != field.contents:
            raise Refusal(Code.FIELD_CHANGED, field=placement.field)
        field = field.cleared()
    if field.crop is not None and field.crop != placement.crop:
        raise Refusal(Code.FIELD_TAKEN, field=placement.field, crop=field.crop)
    return field.sown(placement.crop)


def after(fields: Fields, plan: Plan) -> Fields:
    """The fields once the plan is carried out. Raises `Refusal` if it cannot be."""
    changed = list(fields)
    for placement in plan:
        changed[placement.field] = placed(changed, placement)
    return tuple(changed)


def cards_burnt(fields: Fields, plan: Plan) -> int:
    """How many cards the plan's harvests would burn without turning them into coins; or a refusal."""
    changed, burnt = list(fields), 0
    for placement in plan:
        sown = placed(changed, placement)
        if placement.harvest:
            burnt += changed[placement.field].cards - changed[placement.field].worth.coins
        changed[placement.field] = sown
    return burnt


def plan_holds(fields: Fields, plan: Plan) -> bool:
    try:
        after(fields, plan)
    except Refusal:
        return False
    return True


def check_plan(fields: Fields, plan: Plan, cards: Cards) -> None:
    """Refuse a plan that does not plant exactly these cards."""
    if sorted(cards_of(plan)) != sorted(cards):
        raise Refusal(Code.PLAN_MISMATCH)
    after(fields, plan)


def first_fit(fields: Fields, cards: Cards, may_harvest: Sequence[Clearance]) -> Plan | None:
    """Where the price of an ask is planted while its seller is away, or None if there is no room.

    Each crop goes to its longest field, else an empty one, else the first that may be harvested. Replays depend on
    this, so it is a fixed rule, unlike the planner's taste.
    """
    now = list(fields)
    free = [index for index, field in enumerate(fields) if not field.frozen]
    spare = [
        leave.field for leave in may_harvest if leave.field in free and now[leave.field].contents == leave.contents
    ]
    growing = {fields[index].crop for index in free}
    plan = []
    for crop in sorted(kinds(cards), key=lambda crop: crop not in growing):
        fitting = [index for index in free if now[index].takes(crop)]
        if not fitting and not spare:
            return None
        index = max(fitting, key=lambda index: now[index].cards) if fitting else spare[0]
        if not fitting:
            spare.append(spare.pop(0))
        for _ in range(cards.count(crop)):
            plan.append(Placement(crop, index, None if now[index].takes(crop) else now[index].contents))
            now[index] = placed(now, plan[-1])
    return tuple(plan)
