"""Golf, as the generic property suite plays it."""

from collections import Counter
from itertools import chain

from games.rules.golf import RULES, Options
from games.rules.golf.actions import Discard, Draw, DrawAndPlay, Place, Take, TurnUp
from games.rules.golf.state import prompt_id


class GolfSubject:
    rules = RULES
    cases = (
        ("usual", Options(rounds=2), 2),
        ("knockout", Options(board=4, rounds=0, limit=60, knockout=True), 4),
        ("refilled", Options(board=9, rounds=1), 6),
        ("largest", Options(board=16, rounds=1), 4),
    )

    def cards(self, state):
        return Counter(chain(state.deck, state.discards, *state.boards, filter(None, [state.held])))

    def legal_action(self, choices, rng):
        return rng.choice(self._legal(choices)) if choices.prompt else None

    def any_action(self, view, rng):
        prompt = prompt_id(view.round, view.turn - (rng.random() < 0.1))
        cell = rng.randrange(-1, view.options.board + 1)
        return rng.choice(
            [
                Draw(prompt),
                Take(prompt),
                Discard(prompt),
                *(kind(prompt, cell) for kind in (Take, Place, Discard, TurnUp)),
                DrawAndPlay(prompt, cell, 5),
            ]
        )

    def fits(self, choices, action):
        return action in self._legal(choices)

    def _legal(self, choices):
        prompt, actions = choices.prompt, []
        if choices.draw:
            actions += [Draw(prompt), *(DrawAndPlay(prompt, cell, 5) for cell in choices.face_down)]
        if choices.take:
            actions += [Take(prompt), *(Take(prompt, cell) for cell in choices.cells)]
        if choices.discard:
            actions += [Discard(prompt), *(Discard(prompt, cell) for cell in choices.face_down)]
        if choices.place:
            actions += [Place(prompt, cell) for cell in choices.cells]
        if choices.turn_up:
            actions += [TurnUp(prompt, cell) for cell in choices.face_down]
        return actions


SUBJECT = GolfSubject()
