"""Hints: the strong bot's move, and the facts of the position that speak for a move."""

from enum import StrEnum, auto

from games.bots.contract import Hint
from games.bots.golf import strong
from games.bots.golf.forecast import Forecast
from games.rules.contract import Action
from games.rules.golf import RULES, View
from games.rules.golf.actions import Discard, Place, Take, TurnUp
from games.rules.golf.cards import POINTS, Faces
from games.rules.golf.scoring import completed_lines, lines, visible_score


class Reason(StrEnum):
    """The reason for a move. A comment says what must be true of the position, and names the details in brackets."""

    DRAW_IS_BETTER = auto()  # (percent) of the unseen cards would save more than the discard.
    DRAW_IS_FREE = auto()  # A drawn card may be thrown away, and a taken one may not.
    COMPLETES_LINE = auto()
    BUILDS_LINE = auto()  # The card joins one of its rank in a line that is not complete.
    SAVES_POINTS = auto()  # The visible total falls by (points).
    BEATS_FACE_DOWN = auto()  # The card counts less than the unseen cards' mean, which is about (points).
    CLOSES_AHEAD = auto()  # The round ends, with an estimated chance of (percent), at least half, of being lowest.
    CLOSES_ANYWAY = auto()  # The same, with less than half.
    KEEPS_ROUND_OPEN = auto()  # The last face-down card stays so; in its place the chance would be (percent).
    DENIES_LINE = auto()  # The card would complete a line for the next player.
    NO_USE = auto()  # The card lowers no face-up card, and counts more than the mean, which is about (points).
    LITTLE_USE = auto()  # The card would save about (points) at most.
    MAY_MATCH = auto()  # The card to turn up shares a line with a face-up one.
    BEST_TO_TURN_UP = auto()  # A card must be turned up.
    BEST_OF_THE_REST = auto()  # None of the above: only the bot's estimate.


class Ends(StrEnum):
    """How a move bears on the end of the round, as the detail "ends"."""

    ROUND = auto()
    LAST_TURN = auto()
    MAYBE = auto()
    """After this draw, only replacing a face-up card keeps the round open."""


Explanation = tuple[Reason, dict[str, int | str]]


def hint(view: View, prompt: str) -> Hint:
    return explain(view, strong.Turn(view, prompt).best().action)


def explain(view: View, action: Action) -> Hint:
    """Any legal move of the viewer's, with what speaks for it and whether it ends the round."""
    card, closing = view.held or view.discards[-1], RULES.choices(view).closing_cell
    cell = getattr(action, "cell", None)
    match action:
        case Take(cell=int(cell)) | Place(cell=cell):
            reason, details = _why_place(view, card, cell)
        case Discard():
            reason, details = _why_discard(view, card)
        case TurnUp(cell=cell):
            has_mate = any(view.faces[view.active][other] for other in _mates(view, cell))
            reason, details = Reason.MAY_MATCH if has_mate else Reason.BEST_TO_TURN_UP, {}
        case _:
            reason, details = _why_draw(view, card)
    if view.closer is not None:
        details["ends"] = Ends.LAST_TURN.value
    elif closing is not None and cell in (None, closing):
        details["ends"] = (Ends.MAYBE if cell is None else Ends.ROUND).value
    return Hint(action, reason, details)


def saving(faces: Faces, cell: int, card: str, mean: float) -> float:
    """The points that a card takes off a board in that cell, where a face-down card counts as the mean."""
    return visible_score(faces) - visible_score(strong.with_card(faces, cell, card)) + mean * (faces[cell] is None)


def chance_after_closing(view: View, action: Action) -> float | None:
    """The chance of being lowest if this move ends the round; None if it does not end it."""
    closing, faces = RULES.choices(view).closing_cell, view.faces[view.active]
    if closing is None or getattr(action, "cell", None) != closing:
        return None
    odds = {view.held or view.discards[-1]: 1.0} if isinstance(action, Take | Place) else Forecast(view).odds
    chance_with = strong.Turn(view, "").chance_of_lowest
    return sum(
        share * chance_with(visible_score(strong.with_card(faces, closing, card))) for card, share in odds.items()
    )


def _most_saved(faces: Faces, card: str, mean: float) -> float:
    return max(saving(faces, cell, card, mean) for cell in range(len(faces)))


def _mates(view: View, cell: int) -> list[int]:
    return [other for line in lines(view.options.shape) if cell in line.cells for other in line.cells if other != cell]


def _percent(chance: float) -> dict[str, int | str]:
    return {"percent": min(max(round(chance * 100), 1), 99)}


def _why_draw(view: View, discard: str) -> Explanation:
    forecast, faces = Forecast(view), view.faces[view.active]
    to_beat = _most_saved(faces, discard, forecast.mean)
    better = sum(odds for rank, odds in forecast.odds.items() if _most_saved(faces, rank, forecast.mean) > to_beat)
    return (Reason.DRAW_IS_BETTER, _percent(better)) if better >= 0.3 else (Reason.DRAW_IS_FREE, {})


def _why_discard(view: View, card: str) -> Explanation:
    mean = Forecast(view).mean
    saved = _most_saved(view.faces[view.active], card, mean)
    if saved <= 0 and POINTS[card] > mean:
        return Reason.NO_USE, {"points": round(mean)}
    return Reason.LITTLE_USE, {"points": max(1, round(saved))}


def _why_place(view: View, card: str, cell: int) -> Explanation:
    before, closing = view.faces[view.active], RULES.choices(view).closing_cell
    after, mean = strong.with_card(before, cell, card), Forecast(view).mean
    chance = 0.0
    if closing is not None:
        chance = strong.Turn(view, "").chance_of_lowest(visible_score(strong.with_card(before, closing, card)))
    if cell == closing:
        return Reason.CLOSES_AHEAD if chance >= 0.5 else Reason.CLOSES_ANYWAY, _percent(chance)
    if after != before and POINTS[card] > 0 and any(cell in line.cells for line in completed_lines(after)):
        return Reason.COMPLETES_LINE, {}
    if before[cell] is not None and (saved := visible_score(before) - visible_score(after)) > 0:
        return Reason.SAVES_POINTS, {"points": saved}
    if closing is not None:
        return Reason.KEEPS_ROUND_OPEN, _percent(chance)
    if POINTS[card] > 0 and view.closer is None and any(before[other] == card for other in _mates(view, cell)):
        return Reason.BUILDS_LINE, {}
    if before[cell] is None and POINTS[card] < round(mean):
        return Reason.BEATS_FACE_DOWN, {"points": round(mean)}
    if before[cell] != card and _completes_next_players_line(view, card):
        return Reason.DENIES_LINE, {}
    return Reason.BEST_OF_THE_REST, {}


def _completes_next_players_line(view: View, card: str) -> bool:
    after = ((view.active + step) % view.seats for step in range(1, view.seats))
    seat = next(seat for seat in after if view.faces[seat])
    faces = view.faces[seat]
    return seat != view.closer and any(
        sum(faces[cell] == card for cell in line.cells) == len(line.cells) - 1 for line in lines(view.options.shape)
    )
