"""What a simulation counts besides scores: deals in any game, and whatever a game adds to `COUNTERS`."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from typing import Any, Final, NamedTuple

from games.rules.contract import Happening, Rules
from games.rules.golf.happenings import LineCompleted, Scored
from games.rules.golf.scoring import Direction
from games.rules.jaliz.events import EVENTS
from games.rules.jaliz.happenings import EventTurned

TRADES: Final = ("deals", "all")
GIFTS: Final = ("deals", "gifts")


class HappeningCounter(NamedTuple):
    """Counts happenings of one sort by key, such as event cards by name."""

    name: str
    keys: Sequence[str]
    """Reported even where the count is 0."""
    key_of: Callable[[Happening], str | None]


def _closing(happening: Happening) -> str | None:
    if isinstance(happening, Scored) and happening.score != happening.points:
        return "bonus" if happening.score < happening.points else "penalty"
    return None


def _golf(options: Any) -> list[HappeningCounter]:
    return [
        HappeningCounter("closers", ("bonus", "penalty"), _closing),
        HappeningCounter(
            "lines", tuple(Direction), lambda each: each.direction if isinstance(each, LineCompleted) else None
        ),
    ]


def _jaliz(options: Any) -> list[HappeningCounter]:
    events = HappeningCounter(
        "events", tuple(EVENTS), lambda each: each.event if isinstance(each, EventTurned) else None
    )
    return [events] if options.advanced else []


COUNTERS: dict[str, Callable[[Any], list[HappeningCounter]]] = {"jaliz": _jaliz, "golf": _golf}
"""For each game, the counters that its options call for."""


def counters(game: str, options: Any) -> list[HappeningCounter]:
    return COUNTERS[game](options) if game in COUNTERS else []


def has_deals(rules: Rules[Any, Any, Any]) -> bool:
    return type(rules).deal is not Rules.deal


def count(rules: Rules[Any, Any, Any], options: Any, happenings: Iterable[Happening]) -> Counter[tuple[str, str]]:
    counts: Counter[tuple[str, str]] = Counter()
    wanted = counters(rules.key, options)
    for happening in happenings:
        if deal := rules.deal(happening):
            counts[TRADES] += 1
            counts[GIFTS] += not (deal.given and deal.paid)
        for counter in wanted:
            if (key := counter.key_of(happening)) is not None:
                counts[counter.name, key] += 1
    return counts
