"""Golf's guided game: one round of seven turns, which the player ends and wins."""

from collections import Counter
from typing import Final

from games.bots.lessons import Lesson, LessonStep
from games.rules.chance import shuffled
from games.rules.contract import Action
from games.rules.golf import Options, Phase, State, View
from games.rules.golf.actions import Discard, Draw, Place, Take, TurnUp
from games.rules.golf.cards import JOKER, full_deck
from games.rules.golf.state import prompt_id

BOARDS: Final = (("J", "7", "9", "8", "10", "6"), ("K", "J", "9", "10", "8", "Q"))
"""The bot replaces its cards in order, which is how the king and the 9 reach the discard pile."""
FIRST_DISCARD: Final = "10"
DRAWS: Final = ("2", "4", "5", "Q", "3", "6", JOKER, "7", "K", "3", "A", "5")
"""The top of the deck, as the two players draw it."""

_STEPS: Final[dict[tuple[int, Phase], tuple[str, type[Action], int | None]]] = {
    (1, Phase.CHOOSING): ("goal", Draw, None),
    (1, Phase.DRAWN): ("keep_low", Place, 0),
    (2, Phase.CHOOSING): ("take", Take, None),
    (2, Phase.TAKEN): ("place_taken", Place, 1),
    (3, Phase.CHOOSING): ("draw_again", Draw, None),
    (3, Phase.DRAWN): ("discard", Discard, None),
    (3, Phase.TURNING): ("turn_up", TurnUp, 2),
    (4, Phase.CHOOSING): ("line", Take, None),
    (4, Phase.TAKEN): ("complete_line", Place, 5),
    (5, Phase.CHOOSING): ("draw_joker", Draw, None),
    (5, Phase.DRAWN): ("joker", Place, 3),
    (6, Phase.CHOOSING): ("improve", Draw, None),
    (6, Phase.DRAWN): ("replace", Place, 0),
    (7, Phase.CHOOSING): ("closing", Draw, None),
    (7, Phase.DRAWN): ("close", Place, 4),
}
"""By the player's turn and its phase: the step, and the kind and the cell of its move."""


class GolfLesson(Lesson[State, View]):
    steps = 7

    def start(self, seed: bytes) -> State:
        options = Options(rounds=1)
        rest = Counter(full_deck(len(BOARDS), options.board)) - Counter((*BOARDS[0], *BOARDS[1], FIRST_DISCARD, *DRAWS))
        return State(
            options,
            seed,
            out_after=(None,) * len(BOARDS),
            round=1,
            boards=BOARDS,
            faces=((None,) * options.board,) * len(BOARDS),
            deck=(*shuffled(list(rest.elements()), seed, "lesson"), *reversed(DRAWS)),
            discards=(FIRST_DISCARD,),
        )

    def step(self, view: View) -> LessonStep | None:
        if view.phase is Phase.OVER:
            return None
        turn = (view.turn + 1) // 2
        if view.active != view.viewer:
            return LessonStep("watch", turn)
        if (turn, view.phase) not in _STEPS:  # A moderator has made a move for the player.
            return None
        # The ace ends the lesson whenever it comes: stored games were dealt it a turn sooner.
        key, kind, cell = _STEPS[self.steps if view.held == "A" else turn, view.phase]
        prompt = prompt_id(view.round, view.turn)
        return LessonStep(key, turn, kind(prompt) if cell is None else kind(prompt, cell))

    def bot_move(self, view: View) -> Action:
        prompt = prompt_id(view.round, view.turn)
        if view.phase is Phase.CHOOSING:
            return Draw(prompt)
        face_down = view.face_down(view.active)
        # It leaves the ending of the round to the player.
        return Place(prompt, 0 if len(face_down) == 1 and view.closer is None else face_down[0])
