"""The scorecard, and how the last round ended. They change once a round, so their HTML is kept."""

from functools import lru_cache
from typing import Any

from django.template.loader import render_to_string
from django.utils.safestring import SafeString
from django.utils.translation import get_language, gettext

from games.rules.golf import Phase, View
from games.rules.golf.scoring import CLOSER_PENALTY, card_points
from games.rules.golf.state import Ending, RoundScores, totals
from games.ui.contract import Reader
from games.ui.golf import pictures
from jaliz_site.wording import number


def is_recent(view: View) -> bool:
    """Whether some player may not have moved since the last round ended."""
    return view.ending is not None and (view.turn <= view.seats or view.phase is Phase.OVER)


def draw(view: View, reader: Reader) -> SafeString:
    if view.ending is None:
        return SafeString()
    return _draw(view.ending, view.scorecard, view.options.score_limit, is_recent(view), reader, get_language())


@lru_cache(maxsize=256)
def _draw(
    ending: Ending, scorecard: tuple[RoundScores, ...], limit: int, is_open: bool, reader: Reader, language: str
) -> SafeString:
    context = {
        "round": ending.round,
        "is_open": is_open,
        "boards": [_ended(ending, scorecard[-1], seat, reader) for seat, cards in enumerate(ending.boards) if cards],
        "names": reader.names,
        "rows": [[(score, seat == row.closer) for seat, score in enumerate(row.scores)] for row in scorecard],
        "totals": totals(scorecard, len(reader.names)),
        "limit": limit,
    }
    return render_to_string("golf/record.html", context)


def _ended(ending: Ending, row: RoundScores, seat: int, reader: Reader) -> dict[str, Any]:
    cards, points, score = ending.boards[seat], row.points[seat] or 0, row.scores[seat] or 0
    if seat == reader.seat:
        label = gettext("Your board at the end of round %(round)s")
    else:
        label = gettext("The board of %(name)s at the end of round %(round)s")
    label %= {"name": reader.names[seat], "round": number(ending.round)}
    return {
        "name": reader.names[seat],
        "mine": seat == reader.seat,
        "score": score,
        "grid": pictures.grid(f"ended-{seat}", label, cards),
        "lines": pictures.lines_note(cards),
        "sum": _sum([term for term in card_points(cards) if term]),
        "closing": _closing(points, score) if seat == row.closer else "",
        "penalised": score > points,
    }


def _sum(terms: list[int]) -> str:
    """The arithmetic, such as "9 + 2 − 3 = 8"."""
    if len(terms) < 2:
        return number(sum(terms))
    rest = "".join(f" {'−' if term < 0 else '+'} {number(abs(term))}" for term in terms[1:])
    return f"{number(terms[0])}{rest} = {number(sum(terms))}"


def _closing(points: int, score: int) -> str:
    if score < points:
        sentence = gettext("Ended the round with the lowest board: %(change)s off.")
    elif score - points == CLOSER_PENALTY:
        sentence = gettext("Ended the round without the lowest board: %(change)s more.")
    else:
        sentence = gettext("Ended the round without the lowest board: doubled.")
    return sentence % {"change": number(abs(score - points))}
