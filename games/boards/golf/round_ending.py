"""How the last round ended: every board turned up and summed, and the scorecard. The HTML is cached."""

from typing import Any

from django.utils.safestring import SafeString
from django.utils.translation import gettext

from games.boards.contract import Reader, Scene
from games.boards.golf import pictures
from games.boards.pieces import per_language, render
from games.rules.golf import Phase, View
from games.rules.golf.happenings import RoundEnded
from games.rules.golf.scoring import CLOSER_PENALTY, card_points
from games.rules.golf.state import Ending, RoundScores, totals
from jaliz_site.wording import number


def draw(scene: Scene[View]) -> SafeString:
    """The last round's boards and the scorecard. At a finished table the boards are in `finale` instead."""
    view = scene.view
    if view.ending is None:
        return SafeString()
    is_open, is_last = _is_open(scene), view.phase is Phase.OVER
    # The page leaves a <details> as its reader left it, until its id changes. A replay decides afresh at each move.
    key = f"{view.ending.round}" if scene.url else f"{view.ending.round}-{'open' if is_open else 'shut'}"
    context = {
        "round": view.ending.round,
        "key": key,
        "is_open": is_open,
        "is_last": is_last,
        "boards": "" if is_last and scene.url else _boards(scene),
        "scorecard": _scorecard(view.scorecard, view.options.score_limit, scene.reader),
    }
    return render("golf/round_ending", **context)


def finale(scene: Scene[View]) -> SafeString:
    view = scene.view
    if view.phase is not Phase.OVER or view.ending is None:
        return SafeString()
    context = {"round": view.ending.round, "boards": _boards(scene), "shape": view.options.shape, "seats": view.seats}
    return render("golf/finale", **context)


def _is_open(scene: Scene[View]) -> bool:
    """Whether to show the last round's summary over the board: from the round's end until the player's first move."""
    view = scene.view
    if view.phase is Phase.OVER:
        return True
    if not scene.url or view.viewer is None or not view.faces[view.viewer]:
        return any(isinstance(happening, RoundEnded) for happening in scene.news)
    # A first turn always leaves a card face up.
    has_begun = any(view.faces[view.viewer]) or (view.active == view.viewer and view.phase is not Phase.CHOOSING)
    return not has_begun or any(isinstance(happening, RoundEnded) for happening in scene.news)


def _boards(scene: Scene[View]) -> SafeString:
    view = scene.view
    out = {seat for seat, after in enumerate(view.out_after) if view.ending and after == view.ending.round}
    if all(after is not None for after in view.out_after):
        # When all who are left reach the limit together, the best of them wins.
        out -= {seat for seat in out if view.totals[seat] == min(view.totals[each] for each in out)}
    assert view.ending
    return _cached_boards(view.ending, view.scorecard[-1], frozenset(out), scene.reader)


@per_language
def _cached_boards(ending: Ending, row: RoundScores, out: frozenset[int], reader: Reader) -> SafeString:
    boards = [
        _board(ending, row, seat, reader) | {"is_out": seat in out} for seat, cards in enumerate(ending.boards) if cards
    ]
    return render("golf/ended_boards", boards=sorted(boards, key=lambda each: each["score"]))


@per_language
def _scorecard(scorecard: tuple[RoundScores, ...], limit: int, reader: Reader) -> SafeString:
    context = {
        "players": [(name, reader.face(seat)) for seat, name in enumerate(reader.names)],
        "rows": [[(score, seat == row.closer) for seat, score in enumerate(row.scores)] for row in scorecard],
        "totals": totals(scorecard, len(reader.names)),
        "limit": limit,
    }
    return render("golf/scorecard", **context)


def _board(ending: Ending, row: RoundScores, seat: int, reader: Reader) -> dict[str, Any]:
    cards, points, score = ending.boards[seat], row.points[seat] or 0, row.scores[seat] or 0
    if seat == reader.seat:
        label = gettext("Your board at the end of round %(round)s")
    else:
        label = gettext("The board of %(name)s at the end of round %(round)s")
    label %= {"name": reader.names[seat], "round": number(ending.round)}
    return {
        "face": reader.face(seat),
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
        doubled = gettext("Ended the round without the lowest board: doubled, from %(points)s to %(score)s.")
        return doubled % {"points": number(points), "score": number(score)}
    return sentence % {"change": number(abs(score - points))}
