"""Finds good ways to plant cards, and previews the harvests that a plan needs."""

from collections.abc import Collection, Iterable, Iterator
from functools import cache, lru_cache
from typing import Final, NamedTuple

from games.rules.contract import Record
from games.rules.jaliz.crops import CROPS, Cards, in_order, kinds, without
from games.rules.jaliz.fields import Field, Fields, Placement, Plan, Worth, placed

CHANCE_OF_A_CARD: Final = 0.6
"""A rough chance that a growing field gets one more card."""
EMPTY_FIELD: Final = 0.7
"""Roughly what it is worth, in coins, to have a field free."""
BEAM: Final = 30
"""The beam search's width: how many partial plans are kept at each step."""
MANY_CROPS: Final = 5
NARROW_BEAM: Final = 6
"""For a payment of many crops, so that even a whole hand is planned quickly."""


class Reaping(Record, frozen=True):
    """A preview of one harvest."""

    field: int
    crop: str
    cards: int
    worth: Worth
    loss: float
    """An estimate of the coins that the field would still have added."""

    @property
    def coins(self) -> int:
        return self.worth.coins

    @property
    def burnt(self) -> int:
        return self.cards - self.worth.coins

    @property
    def wasteful(self) -> bool:
        """Whether to warn: it burns cards that were on their way to a coin, or is one card short of more."""
        return self.worth.to_next is not None and (self.worth.wasted > 0 or self.worth.to_next == 1)


class Outcome(Record, frozen=True):
    """A plan, with the fields and the harvests that it leads to."""

    plan: Plan
    fields: Fields
    harvests: tuple[Reaping, ...]

    @property
    def coins(self) -> int:
        return sum(reaping.coins for reaping in self.harvests)

    @property
    def loss(self) -> float:
        return sum(reaping.loss for reaping in self.harvests)

    @property
    def value(self) -> float:
        """The coins gained and the fields' prospects: to compare with another outcome, or `prospects` before."""
        return self.coins + prospects(self.fields)


@cache
def prospect(field: Field) -> float:
    """An estimate of what a field will pay: what it pays now, and its best hope of more."""
    if field.crop is None:
        return 0.0
    now = field.worth.coins
    missing = range(1, CROPS[field.crop].steps[-1][0] - field.cards + 1)
    return now + max(((field.pays(field.cards + n) - now) * CHANCE_OF_A_CARD**n for n in missing), default=0.0)


def prospects(fields: Fields) -> float:
    """An estimate of what all of the fields will pay."""
    return sum(EMPTY_FIELD if field.crop is None else prospect(field) for field in fields)


@cache
def reaping(field: Field, index: int) -> Reaping | None:
    """What harvesting the field would do; None if it is empty."""
    if field.crop is None:
        return None
    return Reaping(index, field.crop, field.cards, field.worth, prospect(field) - field.worth.coins)


def preview(fields: Fields, plan: Plan) -> Outcome:
    """The outcome of a plan. Raises the `Refusal` that the plan would meet."""
    now = list(fields)
    harvests = []
    for placement in plan:
        sown = placed(now, placement)
        if placement.harvest and (reaped := reaping(now[placement.field], placement.field)):
            harvests.append(reaped)
        now[placement.field] = sown
    return Outcome(plan, tuple(now), tuple(harvests))


def plans(fields: Fields, cards: Iterable[str], may_harvest: Collection[int] | None = None) -> tuple[Outcome, ...]:
    """The sensible ways to plant all the cards, best first, each with a different result.

    The best harvests the fewest growing fields, and then keeps the most value. There is always one, unless
    `may_harvest` limits the fields that may be harvested.
    """
    return _plans(fields, in_order(cards), None if may_harvest is None else frozenset(may_harvest))


def best_plan(fields: Fields, cards: Iterable[str], may_harvest: Collection[int] | None = None) -> Outcome | None:
    """The default plan. None only when `may_harvest` leaves no room."""
    found = plans(fields, cards, may_harvest)
    return found[0] if found else None


def default_plan(fields: Fields, cards: Iterable[str]) -> Plan:
    """The best plan when any field may be harvested. Snow freezes one field at most, so there always is one."""
    return plans(fields, cards)[0].plan


class _Draft(NamedTuple):
    rank: tuple[int, int, int, float]
    """Growing fields harvested, cards piled on a field at its top, harvests, and the value negated."""
    left: Cards
    outcome: Outcome


@cache
def _room(field: Field, crop: str) -> int:
    """How many more cards the field can turn into coins."""
    room = 0
    while field.crop is None or field.worth.to_next is not None:
        field, room = field.sown(crop), room + 1
    return room


def _next_drafts(draft: _Draft, may_harvest: frozenset[int] | None) -> Iterator[_Draft]:
    """Each way to plant one crop's cards together: all of them, or as many as bring a field to its top."""
    plan, fields, harvests = draft.outcome.plan, draft.outcome.fields, draft.outcome.harvests
    for crop in kinds(draft.left):
        count = draft.left.count(crop)
        for index, field in enumerate(fields):
            if field.frozen:
                continue
            ways: list[Reaping | None] = [None] if field.takes(crop) else []
            ripe = field.crop is not None and field.worth.to_next is None
            if (ripe or not ways) and (may_harvest is None or index in may_harvest):
                ways.append(reaping(field, index))
            for reaped in ways:
                ground = field.cleared() if reaped else field
                room = _room(ground, crop)
                first = Placement(crop, index, field.contents if reaped else None)
                for cards in (room, count) if 0 < room < count else (count,):
                    outcome = Outcome(
                        (*plan, first, *(Placement(crop, index),) * (cards - 1)),
                        (*fields[:index], ground.sown(crop, cards), *fields[index + 1 :]),
                        (*harvests, reaped) if reaped else harvests,
                    )
                    rank = (
                        draft.rank[0] + (reaped is not None and not ripe),
                        draft.rank[1] + max(0, cards - room),
                        len(outcome.harvests),
                        -round(outcome.value, 6),
                    )
                    yield _Draft(rank, without(draft.left, (crop,) * cards), outcome)


@lru_cache(maxsize=2048)
def _plans(fields: Fields, cards: Cards, may_harvest: frozenset[int] | None) -> tuple[Outcome, ...]:
    drafts = [_Draft((0, 0, 0, 0.0), cards, Outcome((), fields, ()))]
    done: list[_Draft] = []
    width = BEAM if len(kinds(cards)) < MANY_CROPS else NARROW_BEAM
    while drafts:
        done += (draft for draft in drafts if not draft.left)
        drafts = _distinct((new for draft in drafts for new in _next_drafts(draft, may_harvest)), width)
    return tuple(draft.outcome for draft in _distinct(done, width))


def _distinct(drafts: Iterable[_Draft], width: int) -> list[_Draft]:
    """The best `width` drafts, deduplicated: those that differ only in the order of their fields count as one."""
    best: dict[object, _Draft] = {}
    for draft in sorted(drafts, key=lambda draft: draft.rank):
        fields = draft.outcome.fields
        alike = frozenset((field, fields.count(field)) for field in fields)
        best.setdefault((draft.left, alike, draft.outcome.coins), draft)
        if len(best) == width:
            break
    return list(best.values())
