"""How the last round ended: every board turned up and summed, and the scorecard. The HTML is cached."""

from functools import lru_cache
from typing import Any

from django.utils.safestring import SafeString
from django.utils.translation import get_language, gettext

from games.boards.contract import Reader, Scene
from games.boards.golf import pictures
from games.rules.golf import Phase, View
from games.rules.golf.happenings import RoundEnded
from games.rules.golf.scoring import CLOSER_PENALTY, card_points
from games.rules.golf.state import Ending, RoundScores, totals
from jaliz_site.wording import number


def draw(scene: Scene[View]) -> SafeString:
    view = scene.view
    if view.ending is None:
        return SafeString()
    is_open = _is_open(scene)
    # The page leaves a <details> as its reader left it, until its id changes. A replay decides afresh at each move.
    key = f"{view.ending.round}" if scene.url else f"{view.ending.round}-{'open' if is_open else 'shut'}"
    is_last, limit = view.phase is Phase.OVER, view.options.score_limit
    return _draw(view.ending, view.scorecard, limit, key, is_open, is_last, scene.reader, get_language())


def _is_open(scene: Scene[View]) -> bool:
    """It covers the next round's board from the move that ended the round until the player's own first move."""
    view = scene.view
    if view.phase is Phase.OVER:
        return True
    if not scene.url or view.viewer is None or not view.faces[view.viewer]:
        return any(isinstance(happening, RoundEnded) for happening in scene.news)
    # A first turn always leaves a card face up.
    has_begun = any(view.faces[view.viewer]) or (view.active == view.viewer and view.phase is not Phase.CHOOSING)
    return not has_begun or any(isinstance(happening, RoundEnded) for happening in scene.news)


@lru_cache(maxsize=256)
def _draw(
    ending: Ending,
    scorecard: tuple[RoundScores, ...],
    limit: int,
    key: str,
    is_open: bool,
    is_last: bool,
    reader: Reader,
    language: str,
) -> SafeString:
    boards = [_board(ending, scorecard[-1], seat, reader) for seat, cards in enumerate(ending.boards) if cards]
    context = {
        "round": ending.round,
        "key": key,
        "is_open": is_open,
        "is_last": is_last,
        "boards": sorted(boards, key=lambda board: board["score"]),
        "names": reader.names,
        "rows": [[(score, seat == row.closer) for seat, score in enumerate(row.scores)] for row in scorecard],
        "totals": totals(scorecard, len(reader.names)),
        "limit": limit,
    }
    return pictures.render("boards/golf/round_ending.html", context)


def _board(ending: Ending, row: RoundScores, seat: int, reader: Reader) -> dict[str, Any]:
    cards, points, score = ending.boards[seat], row.points[seat] or 0, row.scores[seat] or 0
    if seat == reader.seat:
        label = gettext("Your board at the end of round %(round)s")
    else:
        label = gettext("The board of %(name)s at the end of round %(round)s")
    label %= {"name": reader.names[seat], "round": number(ending.round)}
    return {
        "seat": seat,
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
