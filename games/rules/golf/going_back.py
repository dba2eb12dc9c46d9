"""Support for rolling back Golf: where turns start, and how many hidden cards each seat has seen since."""

from collections.abc import Sequence

from games.rules.contract import Happening
from games.rules.golf.happenings import Discarded, Drew, Placed, RoundBegan, Took, TurnedUp


def turn_starts(log: Sequence[Sequence[Happening]]) -> list[tuple[int, int]]:
    """The turn starts since the last deal. Earlier ones are out of reach: the end of a round reveals every card."""
    starts: list[tuple[int, int]] = []
    for index, happenings in enumerate(log):
        for happening in happenings:
            if isinstance(happening, RoundBegan):
                starts.clear()
            elif isinstance(happening, Drew | Took) and index > 0:
                starts.append((index - 1, happening.seat))
    return starts


def cards_seen(happenings: Sequence[Happening], viewer: int) -> int:
    seen, is_drawn_card_hidden = 0, False
    for happening in happenings:
        if isinstance(happening, Drew):
            is_drawn_card_hidden = happening.seat != viewer
            seen += not is_drawn_card_hidden
        elif isinstance(happening, Placed | Discarded):
            seen += is_drawn_card_hidden + (isinstance(happening, Placed) and happening.was_face_down)
            is_drawn_card_hidden = False
        elif isinstance(happening, TurnedUp):
            seen += 1
    return seen
