"""How the cards move when another player's turn is played back."""

from games.boards.contract import Motion
from games.boards.golf.pictures import card
from games.rules.contract import Happening
from games.rules.golf.happenings import Closed, Discarded, Drew, LineCompleted, Placed, Took, TurnedUp


def motions(happening: Happening) -> list[Motion]:
    match happening:
        case Drew():
            return [Motion(card(happening.card), "deck", "held")]
        case Took():
            return [Motion(card(happening.card), "pile", "held")]
        case Discarded():
            return [Motion(card(happening.card), "held", "pile")]
        case Placed():
            cell, before = _cell(happening), card(None if happening.was_face_down else happening.replaced)
            return [Motion(card(happening.replaced), cell, "pile"), Motion(card(happening.card), "held", cell, before)]
        case TurnedUp():
            return [Motion(card(happening.card), end=_cell(happening), covers=card(None))]
        case LineCompleted() | Closed():
            return [Motion(end=f"board-{happening.seat}")]
    return []


def _cell(happening: Placed | TurnedUp) -> str:
    """The `data-place` of a card, as templates/boards/golf/cell.html gives it."""
    return f"cards-{happening.seat}-{happening.row}-{happening.column}"
