"""What a simulation counts besides scores: deals in any game, and whatever a game adds to `TALLIES`."""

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


class Tally(NamedTuple):
    """How often each of some things happened, over all the games."""

    name: str
    keys: Sequence[str]
    """Reported even where the count is 0."""
    key_of: Callable[[Happening], str | None]


def _closing(happening: Happening) -> str | None:
    if isinstance(happening, Scored) and happening.score != happening.points:
        return "bonus" if happening.score < happening.points else "penalty"
    return None


def _golf(options: Any) -> list[Tally]:
    return [
        Tally("closers", ("bonus", "penalty"), _closing),
        Tally("lines", tuple(Direction), lambda each: each.direction if isinstance(each, LineCompleted) else None),
    ]


def _jaliz(options: Any) -> list[Tally]:
    events = Tally("events", tuple(EVENTS), lambda each: each.event if isinstance(each, EventTurned) else None)
    return [events] if options.advanced else []


TALLIES: dict[str, Callable[[Any], list[Tally]]] = {"jaliz": _jaliz, "golf": _golf}
"""For each game, the tallies that its options call for."""


def tallies(game: str, options: Any) -> list[Tally]:
    return TALLIES[game](options) if game in TALLIES else []


def has_deals(rules: Rules[Any, Any, Any]) -> bool:
    return type(rules).deal is not Rules.deal


def count(rules: Rules[Any, Any, Any], options: Any, happenings: Iterable[Happening]) -> Counter[tuple[str, str]]:
    counts: Counter[tuple[str, str]] = Counter()
    wanted = tallies(rules.key, options)
    for happening in happenings:
        if deal := rules.deal(happening):
            counts[TRADES] += 1
            counts[GIFTS] += not (deal.given and deal.paid)
        for tally in wanted:
            if (key := tally.key_of(happening)) is not None:
                counts[tally.name, key] += 1
    return counts
