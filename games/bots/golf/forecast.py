"""Estimates what a board will score, from a count of the cards that nobody has seen."""

from statistics import NormalDist
from typing import Final

from games.rules.golf import View
from games.rules.golf.cards import POINTS, Faces
from games.rules.golf.scoring import lines

LOOKS_A_TURN: Final = 0.4
"""Chances per turn to draw a line's missing card. Under 1, as a card kept for a line cannot also be replaced."""
REPAIR: Final = 1.3
"""The expected improvement of a bad card given unlimited turns, as a multiple of what one draw saves."""
REPAIR_TURNS: Final = 1.5
"""The turns in which the worst card gets half of `REPAIR`; the second worst needs twice as many, and so on."""
LAST_TURN_SPREAD: Final = 2.5


class Forecast:
    def __init__(self, view: View) -> None:
        unseen = view.unseen()
        count = unseen.total()
        self.odds = {rank: copies / count for rank, copies in unseen.items()}
        self.mean = sum(POINTS[rank] * odds for rank, odds in self.odds.items())
        self._variance = sum((POINTS[rank] - self.mean) ** 2 * odds for rank, odds in self.odds.items())
        self._points: dict[str | None, float] = {None: self.mean, **{rank: POINTS[rank] for rank in POINTS}}
        self._saved_by_a_draw = {
            face: sum(max(points - POINTS[rank], 0) * odds for rank, odds in self.odds.items())
            for face, points in self._points.items()
        }
        self._lines = [line.cells for line in lines(view.options.shape)]

    def score(self, faces: Faces, turns: float) -> float:
        """The points to expect of a board whose player has this many turns left."""
        counting = [1.0] * len(faces)
        for cells in self._lines:
            if chance := self._chance_of_line([faces[cell] for cell in cells], turns):
                for cell in cells:
                    counting[cell] *= 1 - chance
        cards = [(self._points[face] * share, share, face) for face, share in zip(faces, counting, strict=True)]
        total = sum(card[0] for card in cards)
        if turns:
            cards.sort(key=lambda card: -card[0])
            for place, (_, share, face) in enumerate(cards, 1):
                total -= share * self._saved_by_a_draw[face] * REPAIR * turns / (turns + REPAIR_TURNS * place)
        return total

    def after_last_turn(self, faces: Faces) -> NormalDist:
        spread = (faces.count(None) * self._variance + LAST_TURN_SPREAD**2) ** 0.5
        return NormalDist(self.score(faces, 1), spread)

    def _chance_of_line(self, line: list[str | None], turns: float) -> float:
        """How likely a line is to end as one rank. Nobody works towards a line of jokers or kings."""
        best = 0.0
        for rank in line:
            if rank is None:
                continue
            missing = len(line) - line.count(rank)
            if not missing:
                return 1.0
            if missing > 2 or POINTS[rank] <= 0:
                continue
            hidden = line.count(None)
            if turns:
                looks = (LOOKS_A_TURN * turns + hidden) / missing
                best = max(best, (1 - (1 - self.odds[rank]) ** looks) ** missing)
            elif hidden == missing:
                best = self.odds[rank] ** missing
        return best
