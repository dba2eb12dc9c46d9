"""The scores by round as a line chart, in percentages, so that it fills any width and its text keeps its size."""

from collections.abc import Mapping, Sequence
from itertools import count, pairwise
from math import ceil
from typing import Any, NamedTuple

from django.utils.translation import get_language_bidi
from django.utils.translation import gettext as _

from accounts.faces import Face
from games.boards.contract import Reader
from games.tables.results.score_history import RoundScore
from jaliz_site import wording

MOST_SCORE_STEPS = 5
MOST_ROUND_LABELS = 10


class Point(NamedTuple):
    x: str
    y: str


class Series(NamedTuple):
    """One seat's line."""

    seat: int
    name: str
    face: Face
    strokes: list[tuple[Point, Point]]
    marks: list[Point]


def chart(rounds: Sequence[RoundScore], reader: Reader, knocked_out: Mapping[int, int]) -> dict[str, Any]:
    """The chart's lines, axes and words. `knocked_out` has the round at which a seat's line stops."""
    rows = [(0,) * len(reader.names), *(after.totals for after in rounds)]
    scale = _scale(min(map(min, rows)), max(map(max, rows)))
    labelled = range(len(rounds), 0, -ceil(len(rounds) / MOST_ROUND_LABELS))
    mirrored = get_language_bidi()

    def across(place: int) -> str:
        return _percent(1 - place / len(rounds) if mirrored else place / len(rounds))

    def down(score: int) -> str:
        return _percent((scale[-1] - score) / (scale[-1] - scale[0]))

    series = []
    for seat, name in enumerate(reader.names):
        points = [Point(across(place), down(row[seat])) for place, row in enumerate(rows)]
        points = points[: 1 + sum(after.round <= knocked_out.get(seat, after.round) for after in rounds)]
        marked = sorted({min(place, len(points) - 1) for place in labelled})
        series.append(
            Series(seat, name, reader.face(seat), list(pairwise(points)), [points[place] for place in marked])
        )
    return {
        "series": series,
        "start": across(0),
        "outward": 10 if mirrored else -10,
        "scores": [(down(score), score) for score in scale],
        "rounds": [(across(place), rounds[place - 1].round) for place in labelled],
        "in_words": [(after.move, _in_words(after, reader, knocked_out)) for after in rounds],
    }


def _percent(share: float) -> str:
    return f"{100 * share:.4g}%"


def _scale(lowest: int, highest: int) -> range:
    """Round scores, evenly spaced, that take in both."""
    steps = (digit * 10**power for power in count() for digit in (1, 2, 5))
    step = next(step for step in steps if step * MOST_SCORE_STEPS >= highest - lowest)
    return range(lowest // step * step, max(highest, lowest + 1) + step, step)


def _in_words(after: RoundScore, reader: Reader, knocked_out: Mapping[int, int]) -> str:
    scores = [
        _("%(name)s has %(score)s") % {"name": name, "score": wording.number(total)}
        for seat, (name, total) in enumerate(zip(reader.names, after.totals, strict=True))
        if after.round <= knocked_out.get(seat, after.round)
    ]
    return _("After round %(round)s: %(scores)s.") % {
        "round": wording.number(after.round),
        "scores": wording.listed(scores),
    }
