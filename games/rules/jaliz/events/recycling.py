"""Recycling day. Players take cards one after another, so they may rank their picks ahead."""

from random import Random

from games.rules.jaliz.actions import RankPicks
from games.rules.jaliz.crops import kinds, without
from games.rules.jaliz.events.kinds import Event, ask_again, change_event, open_event, seal, stop_waiting
from games.rules.jaliz.happenings import CardRecycled, Reason
from games.rules.jaliz.public import Answer, OpenEvent, Question
from games.rules.jaliz.refusals import Code, require
from games.rules.jaliz.state import State


class RecyclingDay(Event):
    """From the round's last player backwards, each takes a card from the burnt pile.

    The next to take must answer. The others may rank their picks now, or pass to be asked when their time comes.
    """

    key = "recycling_day"
    question = Question.RECYCLING

    def begin(self, state: State) -> None:
        if not state.burnt:
            return self.nothing(state, Reason.BURNT_PILE_EMPTY)
        queue = tuple(reversed(range(state.seats)))
        # Whoever gets the pile's last card, or none, has nothing to choose.
        return change_event(state, queue=queue, waiting=tuple(sorted(queue[: len(state.burnt) - 1])))

    def requires(self, event: OpenEvent, seat: int) -> bool:
        return seat == event.queue[0]

    def rank(self, state: State, seat: int, action: RankPicks) -> None:
        require(action.crops, Code.NO_CARDS_NAMED)
        # A ranking outlives the crops that others took while it was being made.
        ranking = tuple(crop for crop in kinds(action.crops) if crop in state.burnt)
        require(ranking, Code.NOT_IN_BURNT_PILE)
        seal(state, Answer(seat, ranking=ranking))

    def resolve(self, state: State) -> None:
        moved = False
        while queue := open_event(state).queue:
            seat = queue[0]
            ranking = next((answer.ranking for answer in state.answers if answer.seat == seat), ())
            state.answers = tuple(answer for answer in state.answers if answer.seat != seat)
            left = kinds(state.burnt)
            wanted = left if len(left) == 1 else tuple(crop for crop in ranking if crop in left)
            if left and not wanted:
                if moved:
                    ask_again(state, seat)
                return
            if wanted:
                state.burnt = without(state.burnt, wanted[:1])
                state.change_hand(seat, add=wanted[:1])
                state.tell(CardRecycled(seat, wanted[0]))
            else:
                self.nothing(state, Reason.BURNT_PILE_EMPTY, seat)
            stop_waiting(state, seat)
            change_event(state, queue=queue[1:])
            moved = True

    def any_answer(self, state: State, seat: int, rng: Random) -> Answer:
        left = kinds(state.burnt)
        return Answer(seat, ranking=tuple(rng.sample(left, len(left))))
