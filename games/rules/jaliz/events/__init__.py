"""The advanced game's event deck: turning a card up, and carrying it out."""

from typing import Final

from msgspec.structs import replace

from games.rules.jaliz.events.cards import CARDS
from games.rules.jaliz.events.kinds import open_event
from games.rules.jaliz.fields import Field
from games.rules.jaliz.happenings import (
    Drew,
    Effect,
    EventEnded,
    EventsReshuffled,
    EventTurned,
    Mark,
    MarksCleared,
    PastEvent,
)
from games.rules.jaliz.public import OpenEvent, Phase
from games.rules.jaliz.state import State
from games.rules.jaliz.turn import begin_turn

EVENTS: Final = {card.key: card for card in CARDS}


def turn_event(state: State) -> None:
    _clear_marks(state)
    if not state.event_deck:
        state.event_deck = state.shuffle(state.event_cards, "events")
        state.tell(EventsReshuffled(len(state.event_deck)))
    key, state.event_deck = state.event_deck[0], state.event_deck[1:]
    state.phase = Phase.EVENT
    state.event = OpenEvent(key, waiting=(), asked_again=(0,) * state.seats)
    state.past_events += (PastEvent(state.round, key),)
    state.tell(EventTurned(state.round, key))
    EVENTS[key].begin(state)


def advance_event(state: State) -> None:
    """Advance the event after an action: resolve what can be, record its effects, and if done start the round."""
    key = open_event(state).key
    EVENTS[key].resolve(state)
    effects = tuple(
        replace(happening, cards=()) if isinstance(happening, Drew) else happening
        for happening in state.happened
        if isinstance(happening, Effect)
    )
    *earlier, current = state.past_events
    state.past_events = (*earlier, replace(current, effects=current.effects + effects))
    if not open_event(state).waiting:
        state.event, state.answers = None, ()
        state.tell(EventEnded(key))
        begin_turn(state)


def _clear_marks(state: State) -> None:
    fields = [field for farm in state.farms for field in farm.fields]
    marked = {
        Mark.SNOW: any(field.frozen for field in fields),
        Mark.RAIN: any(field.rain for field in fields),
        Mark.BREEDING: any(field.breeding for field in fields),
    }
    for mark in filter(marked.get, marked):
        state.tell(MarksCleared(mark))
    for farm in state.farms:
        state.change_farm(farm.seat, fields=tuple(Field(f.crop, f.cards, f.fertilizer) for f in farm.fields))
