"""The base classes of the event cards."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from random import Random
from typing import Any

from msgspec.structs import replace

from games.rules.contract import Refusal
from games.rules.jaliz.actions import Choose, Pass
from games.rules.jaliz.crops import Cards
from games.rules.jaliz.fields import Field
from games.rules.jaliz.happenings import EventAnswered, NoEffect, Reason
from games.rules.jaliz.public import Answer, Farm, OpenEvent, Pick, Question
from games.rules.jaliz.refusals import Code, require
from games.rules.jaliz.state import State


def open_event(state: State) -> OpenEvent:
    if state.event is None:
        raise Refusal(Code.NOT_ASKED)
    return state.event


def change_event(state: State, **changes: Any) -> None:
    state.event = replace(open_event(state), **changes)


def ask_again(state: State, seat: int) -> None:
    """Give the seat a new prompt."""
    event = open_event(state)
    counts = tuple(count + (other == seat) for other, count in enumerate(event.asked_again))
    change_event(state, waiting=tuple(sorted({*event.waiting, seat})), asked_again=counts)


def stop_waiting(state: State, seat: int) -> None:
    change_event(state, waiting=tuple(other for other in open_event(state).waiting if other != seat))


def seal(state: State, answer: Answer) -> None:
    state.answers = tuple(sorted((*state.answers, answer), key=lambda sealed: sealed.seat))
    stop_waiting(state, answer.seat)
    state.tell(EventAnswered(answer.seat, open_event(state).key))


class Event(ABC):
    """An event card. It is over when it waits for nobody; one that needs no decision has only `begin`."""

    key: str
    question = Question.EVENT
    required = True
    window = False

    @abstractmethod
    def begin(self, state: State) -> None:
        """Do all that needs no decision, and ask those who have one."""

    def resolve(self, state: State) -> None:  # noqa: B027
        """Carry out as much of the event as the answers allow. It runs after `begin` and after every action."""

    def requires(self, event: OpenEvent, seat: int) -> bool:
        return self.required

    def decline(self, state: State, seat: int, action: Pass) -> None:
        seal(state, Answer(seat))

    def any_answer(self, state: State, seat: int, rng: Random) -> Answer:
        """A random valid answer for the seat, to stand in for its secret one in a sampled state."""
        return Answer(seat)

    def nothing(self, state: State, reason: Reason, seat: int | None = None) -> None:
        state.tell(NoEffect(self.key, reason, seat))


class Choice(Event):
    """An event in which everybody picks at once. Picks stay sealed, and are then carried out in seat order."""

    no_pick: Reason
    """Why a seat has nothing to pick."""

    def whose(self, seat: int, seats: int) -> int:
        """The seat among whose fields this seat picks."""
        return seat

    def suits(self, field: Field) -> bool:
        return field.crop is not None

    def picks(self, farms: Sequence[Farm], seat: int, hand: Cards) -> tuple[Pick, ...]:
        fields = farms[self.whose(seat, len(farms))].fields
        return tuple(Pick(index) for index, field in enumerate(fields) if self.suits(field))

    def concerns(self, state: State, seat: int) -> bool:
        """Whether the seat is asked. It may use only public facts, since everybody sees who is asked."""
        return bool(self.picks(state.farms, seat, ()))

    @abstractmethod
    def carry_out(self, state: State, seat: int, pick: Pick) -> None: ...

    def begin(self, state: State) -> None:
        for seat in range(state.seats):
            if not self.concerns(state, seat):
                self.nothing(state, self.no_pick, seat)
            elif forced := self._forced(state, seat):
                state.answers += (Answer(seat, forced),)
            else:
                ask_again(state, seat)

    def _forced(self, state: State, seat: int) -> Pick | None:
        """The pick, if one must be made and all lead to the same outcome."""
        if not self.required:
            return None
        picks = self.picks(state.farms, seat, ())
        fields = state.farms[self.whose(seat, state.seats)].fields
        outcomes = {(None if pick.field is None else fields[pick.field], pick.crop) for pick in picks}
        return picks[0] if len(outcomes) == 1 else None

    def choose(self, state: State, seat: int, action: Choose) -> None:
        require(action.pick in self.picks(state.farms, seat, state.hands[seat]), Code.NOT_AN_OPTION)
        seal(state, Answer(seat, action.pick))

    def resolve(self, state: State) -> None:
        if open_event(state).waiting:
            return
        for answer in state.answers:
            if answer.pick is None:
                self.nothing(state, Reason.DECLINED, answer.seat)
            else:
                self.carry_out(state, answer.seat, answer.pick)

    def any_answer(self, state: State, seat: int, rng: Random) -> Answer:
        picks = self.picks(state.farms, seat, state.hands[seat])
        return Answer(seat, rng.choice(picks if self.required else (*picks, None)))


class FieldChoice(Choice):
    """A choice of one field, the seat's own or a neighbour's."""

    @abstractmethod
    def strike(self, state: State, seat: int, owner: int, index: int, field: Field) -> None: ...

    def carry_out(self, state: State, seat: int, pick: Pick) -> None:
        assert pick.field is not None
        owner = self.whose(seat, state.seats)
        self.strike(state, seat, owner, pick.field, state.farms[owner].fields[pick.field])
