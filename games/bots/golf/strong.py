"""The strong bot: it counts cards, and weighs every move against every card that it might draw or turn up.

A move's cost is the score that it expects for the round, with the closer's bonus or penalty, plus what the card
that it throws away is worth to the next player. The work is bounded by ranks times cells.
"""

from math import prod
from typing import Final, NamedTuple

from games.bots.golf import normal
from games.bots.golf.forecast import Forecast
from games.rules.contract import Action
from games.rules.golf import Phase, View
from games.rules.golf.actions import Discard, Draw, Place, Take, TurnUp
from games.rules.golf.cards import Faces
from games.rules.golf.scoring import CLOSER_BONUS, CLOSER_PENALTY, visible_score

TURNS_PER_CARD: Final = 1.2
"""How many turns an opponent takes to show one more card."""
PATIENCE: Final = 3
"""After this many turns per card of a board, the bot only turns cards up, so that two such bots cannot stall."""


class Move(NamedTuple):
    cost: float
    action: Action


def decide(view: View, prompt: str) -> Action:
    if out_of_patience(view):
        return normal.cautious(view, prompt)
    return Turn(view, prompt).best().action


def out_of_patience(view: View) -> bool:
    return view.closer is None and view.turn > PATIENCE * view.options.board * view.out_after.count(None)


def with_card(faces: Faces, cell: int, card: str) -> Faces:
    return (*faces[:cell], card, *faces[cell + 1 :])


def _cheapest(moves: list[Move]) -> Move:
    return min(moves, key=lambda move: move.cost)


class Turn:
    """The costs of the active player's moves."""

    def __init__(self, view: View, prompt: str) -> None:
        self._view, self._prompt = view, prompt
        self._forecast = forecast = Forecast(view)
        self._faces = view.faces[view.active]
        after = [(view.active + step) % view.seats for step in range(1, view.seats)]
        others = [view.faces[seat] for seat in after if view.faces[seat]]
        self._finals = [forecast.after_last_turn(faces) for faces in others]
        self._turns_left = TURNS_PER_CARD * min(faces.count(None) for faces in others)
        self._gifts = self._worth_to(others[0], share=1 / len(others))
        self._boards: dict[tuple[int, str], float] = {}
        self._turn_up = min((self._turning_up(cell), cell) for cell in view.face_down(view.active))

    def best(self) -> Move:
        view = self._view
        if view.phase is Phase.TURNING:
            return Move(self._turn_up[0], TurnUp(self._prompt, self._turn_up[1]))
        if view.held is not None:
            return self._drawn(view.held) if view.phase is Phase.DRAWN else self._place(view.held)
        cost, cell = self._placing(view.discards[-1])
        return _cheapest([self._drawing(), Move(cost, Take(self._prompt, cell))])

    def moves(self) -> list[Move]:
        """Every move, with a card taken or discarded counting as one move with the cell that follows."""
        view, prompt = self._view, self._prompt
        card, face_down = view.held or view.discards[-1], view.face_down(view.active)
        if view.phase is Phase.TURNING:
            return [Move(self._turning_up(cell), TurnUp(prompt, cell)) for cell in face_down]
        placing = Take if view.phase is Phase.CHOOSING else Place
        moves = [
            Move(self._board(cell, card) + self._gifts[face], placing(prompt, cell))
            for cell, face in enumerate(self._faces)
        ]
        if view.phase is Phase.DRAWN:
            moves += [Move(self._turning_up(cell) + self._gifts[card], Discard(prompt, cell)) for cell in face_down]
        return [self._drawing(), *moves] if view.phase is Phase.CHOOSING else moves

    def chance_of_lowest(self, points: float) -> float:
        """If the round were closed now with this many points."""
        return prod(1 - final.cdf(points - 0.5) for final in self._finals)

    def _drawing(self) -> Move:
        cost = sum(odds * self._drawn(rank).cost for rank, odds in self._forecast.odds.items())
        return Move(cost, Draw(self._prompt))

    def _drawn(self, card: str) -> Move:
        cost, cell = self._turn_up
        return _cheapest([self._place(card), Move(cost + self._gifts[card], Discard(self._prompt, cell))])

    def _place(self, card: str) -> Move:
        cost, cell = self._placing(card)
        return Move(cost, Place(self._prompt, cell))

    def _placing(self, card: str) -> tuple[float, int]:
        return min((self._board(cell, card) + self._gifts[face], cell) for cell, face in enumerate(self._faces))

    def _turning_up(self, cell: int) -> float:
        return sum(odds * self._board(cell, rank) for rank, odds in self._forecast.odds.items())

    def _board(self, cell: int, card: str) -> float:
        if (cell, card) not in self._boards:
            self._boards[cell, card] = self._round_score(with_card(self._faces, cell, card))
        return self._boards[cell, card]

    def _round_score(self, faces: Faces) -> float:
        if self._view.closer is not None:
            return self._forecast.score(faces, 0)
        if None in faces:
            return self._forecast.score(faces, self._turns_left)
        points = visible_score(faces)
        lowest = self.chance_of_lowest(points)
        return points - lowest * CLOSER_BONUS + (1 - lowest) * max(points, CLOSER_PENALTY)

    def _worth_to(self, faces: Faces, share: float) -> dict[str | None, float]:
        """How much better than a draw each discard would be for this board. None is a card not yet seen."""
        odds = self._forecast.odds
        if None not in faces:
            return dict.fromkeys((None, *odds), 0.0)
        savings = {rank: self._saving(faces, rank) for rank in odds}
        draw = sum(odds[rank] * saving for rank, saving in savings.items())
        gifts = {rank: share * max(saving - draw, 0) for rank, saving in savings.items()}
        return {None: sum(odds[rank] * gift for rank, gift in gifts.items()), **{rank: gifts[rank] for rank in odds}}

    def _saving(self, faces: Faces, card: str) -> float:
        now = visible_score(faces)
        return max(
            0,
            *(
                now - visible_score(with_card(faces, cell, card)) + (self._forecast.mean if face is None else 0)
                for cell, face in enumerate(faces)
            ),
        )
