"""Golf: swap and turn up the cards of your board for the lowest score."""

from collections import Counter
from collections.abc import Sequence
from itertools import chain
from random import Random

from games.rules.contract import Action, Happening, Prompt, Result, Rules, Step
from games.rules.golf import actions, going_back, happenings, rounds, turn
from games.rules.golf.options import MAX_SEATS, MIN_SEATS, Options, check
from games.rules.golf.scoring import board_score, closer_score
from games.rules.golf.state import Phase, State, prompt_id
from games.rules.golf.view import Choices, View, choices, open_view_of, sample, view_of

__all__ = ["RULES", "Choices", "Options", "Phase", "State", "View", "board_score", "closer_score"]


class Golf(Rules[Options, State, View]):
    key = "golf"
    min_seats = MIN_SEATS
    max_seats = MAX_SEATS
    lowest_wins = True
    options_type = Options
    state_type = State
    action_types = actions.ACTIONS
    happening_types = happenings.HAPPENINGS

    def check_options(self, options: Options, seats: int) -> None:
        check(options, seats)

    def start(self, options: Options, seats: int, seed: bytes) -> Step[State]:
        check(options, seats)
        log: list[Happening] = []
        return Step(rounds.deal(State(options, seed, out_after=(None,) * seats), 0, log), log)

    def apply(self, state: State, actor: int, action: Action) -> Step[State]:
        return turn.apply(state, actor, action)

    def waiting_for(self, state: State) -> tuple[Prompt, ...]:
        if state.phase is Phase.OVER:
            return ()
        return (Prompt(prompt_id(state.round, state.turn), state.active, "turn"),)

    def choices(self, view: View) -> Choices:
        return choices(view)

    def view(self, state: State, viewer: int | None) -> View:
        return view_of(state, viewer)

    def open_view(self, state: State, viewer: int | None) -> View:
        return open_view_of(state, viewer)

    def told(self, happening: Happening, viewer: int | None) -> Happening | None:
        return happenings.told(happening, viewer)

    def sample(self, view: View, rng: Random) -> State:
        return sample(view, rng)

    def result(self, state: State) -> Result:
        return rounds.result(state)

    def cards(self, state: State) -> Counter[str]:
        return Counter(chain(state.deck, state.discards, *state.boards, filter(None, [state.held])))

    def knocked_out(self, state: State) -> dict[int, int]:
        winners = rounds.result(state).winners
        return {seat: out for seat, out in enumerate(state.out_after) if out is not None and seat not in winners}

    def round(self, state: State) -> int:
        return state.round

    def turn_starts(self, log: Sequence[Sequence[Happening]]) -> list[tuple[int, int]]:
        return going_back.turn_starts(log)

    def cards_seen(self, happenings: Sequence[Happening], viewer: int) -> int:
        return going_back.cards_seen(happenings, viewer)

    def shows_cards(self, happening: Happening) -> bool:
        return happenings.shows_cards(happening)


RULES = Golf()
