"""Golf's part in a review. Rounds do not affect each other, so a playout stops at the end of one."""

from random import Random
from typing import Final

from games.bots.golf import normal, strong
from games.bots.reviewing import Alternative, Reviewer
from games.rules.contract import Action
from games.rules.golf import RULES, Phase, State, View
from games.rules.golf.actions import Discard, Place, Take, TurnUp
from games.rules.golf.state import prompt_id

MOST_ALTERNATIVES: Final = 2
ALIKE: Final = 1e-6
"""An epsilon: moves whose costs differ by less are the same move on another, equally unknown, card."""


class GolfReviewer(Reviewer[State, View]):
    least_points = 2.0
    guess_weight = 40
    steps = 36_000

    def joined(self, first: Action, second: Action) -> Action | None:
        match first, second:
            case Take(cell=None), Place(prompt=prompt, cell=cell):
                return Take(prompt, cell)
            case Discard(cell=None), TurnUp(prompt=prompt, cell=cell):
                return Discard(prompt, cell)
        return None

    def alternatives(self, view: View, made: Action, rng: Random) -> list[Alternative]:
        """The moves that the strong bot likes best, and the normal bot's."""
        prompt = prompt_id(view.round, view.turn)
        costs = {move.action: move.cost for move in strong.Turn(view, prompt).moves()}
        if made not in costs:
            return []
        distinct = [made]
        for action in sorted(costs, key=costs.__getitem__):
            if all(abs(costs[action] - costs[other]) > ALIKE for other in distinct):
                distinct.append(action)
        usual = normal.decide(view, prompt)
        chosen = [each for place, each in enumerate(distinct[1:]) if place < MOST_ALTERNATIVES or each == usual]
        return [Alternative((action,), costs[made] - costs[action]) for action in chosen]

    def finish_turn(self, start: View, state: State) -> Action | None:
        """A draw is only as good as what is done with the card, and the normal bot would end the round carelessly."""
        if (state.round, state.turn) != (start.round, start.turn) or state.phase is Phase.OVER:
            return None
        return strong.Turn(RULES.view(state, state.active), prompt_id(state.round, state.turn)).best().action

    def is_far_enough(self, start: View, state: State) -> bool:
        return state.round > start.round

    def points(self, state: State) -> dict[int, float]:
        return {seat: -score for seat, score in enumerate(state.scorecard[-1].scores) if score is not None}
