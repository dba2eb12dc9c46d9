"""Hints: the strong bot's move, with a code for its reason."""

from enum import StrEnum

from games.policies.contract import Hint
from games.policies.golf import strong
from games.rules.golf import RULES, View
from games.rules.golf.actions import Discard, Draw, DrawAndPlay, Place, Take, TurnUp
from games.rules.golf.cards import POINTS
from games.rules.golf.scoring import completed_lines, lines, visible_score


class Reason(StrEnum):
    DRAW_IS_BETTER = "draw_is_better"
    COMPLETES_LINE = "completes_line"
    BUILDS_LINE = "builds_line"
    SAVES_POINTS = "saves_points"
    BEATS_FACE_DOWN = "beats_face_down"
    CLOSES_AHEAD = "closes_ahead"
    CLOSES_ANYWAY = "closes_anyway"
    KEEPS_ROUND_OPEN = "keeps_round_open"
    NO_USE = "no_use"
    BEST_TO_TURN_UP = "best_to_turn_up"
    BEST_OF_THE_REST = "best_of_the_rest"


def hint(view: View, prompt: str) -> Hint:
    action = strong.decide(view, prompt)
    match action:
        case Take(cell=int(cell)) | Place(cell=cell):
            reason, details = _why_place(view, prompt, view.held or view.discards[-1], cell)
            return Hint(action, reason, details)
        case Discard():
            return Hint(action, Reason.NO_USE)
        case TurnUp():
            return Hint(action, Reason.BEST_TO_TURN_UP)
    assert isinstance(action, Draw | DrawAndPlay)
    return Hint(Draw(prompt), Reason.DRAW_IS_BETTER)


def _why_place(view: View, prompt: str, card: str, cell: int) -> tuple[Reason, dict[str, int | str]]:
    before = view.faces[view.active]
    after = strong.with_card(before, cell, card)
    closing_cell = RULES.choices(view).closing_cell
    saved = visible_score(before) - visible_score(after)
    if cell == closing_cell:
        chance = strong.Turn(view, prompt).chance_of_lowest(visible_score(after))
        percent = min(max(round(chance * 100), 1), 99)
        return (Reason.CLOSES_AHEAD if chance >= 0.5 else Reason.CLOSES_ANYWAY), {"percent": percent}
    if after != before and any(cell in line.cells for line in completed_lines(after)):
        return Reason.COMPLETES_LINE, {}
    if before[cell] is not None and saved > 0:
        return Reason.SAVES_POINTS, {"points": saved}
    if closing_cell is not None:
        return Reason.KEEPS_ROUND_OPEN, {}
    mates = (other for line in lines(view.options.shape) if cell in line.cells for other in line.cells if other != cell)
    if POINTS[card] > 0 and view.closer is None and any(before[other] == card for other in mates):
        return Reason.BUILDS_LINE, {}
    if before[cell] is None and POINTS[card] <= 5:
        return Reason.BEATS_FACE_DOWN, {}
    return Reason.BEST_OF_THE_REST, {}
