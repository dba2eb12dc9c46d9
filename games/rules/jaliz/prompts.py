"""Whom the game waits for."""

from games.rules.contract import TABLE, Prompt, Refusal
from games.rules.jaliz.events import EVENTS
from games.rules.jaliz.refusals import Code, require
from games.rules.jaliz.state import State
from games.rules.jaliz.table import Market, Phase, Question


def open_prompts(state: State) -> tuple[Prompt, ...]:
    if state.phase is Phase.PLANT:
        return (Prompt(f"t{state.turn}.plant", state.active, Question.PLANT.value),)
    if state.market:
        return _market_prompts(state, state.market)
    if state.phase is Phase.EVENT_COMING:
        return (Prompt(f"r{state.round}.event", TABLE, Question.TURN_EVENT.value, notice="event"),)
    if event := state.event:
        card = EVENTS[event.key]
        return tuple(
            Prompt(
                f"r{state.round}.{event.key}.{seat}.{event.asked_again[seat]}",
                seat,
                card.question.value,
                required=card.requires(event, seat),
                window=card.window,
                notice="event",
            )
            for seat in event.waiting
        )
    return tuple(Prompt(f"final.{seat}", seat, Question.FINAL.value, required=False) for seat in state.still_planting)


def _market_prompts(state: State, market: Market) -> tuple[Prompt, ...]:
    if market.window is None:
        name = "decide" if market.called else "market"
        return (Prompt(f"t{market.id}.{name}", market.seller, Question.MARKET.value),)
    return tuple(
        Prompt(
            f"t{market.id}.offers.{seat}",
            seat,
            Question.OFFERS.value,
            required=False,
            window=True,
            people_first=any(ask.open_to(state.farms[seat]) for ask in market.asks),
            notice="offers",
        )
        for seat in market.window.waiting
    )


def answering(state: State, actor: int, prompt_id: str) -> Prompt:
    """The actor's open prompt, if it is the one that they saw."""
    for prompt in open_prompts(state):
        if prompt.actor == actor:
            require(prompt.id == prompt_id, Code.STALE_PROMPT)
            return prompt
    raise Refusal(Code.NOT_ASKED)


def renewed(state: State, actor: int, prompt_id: str) -> str:
    """The id that an event has since given to the actor's prompt, so that a ranking on its way still counts."""
    stem = prompt_id.rpartition(".")[0]
    ids = (prompt.id for prompt in open_prompts(state) if prompt.actor == actor)
    return next((id for id in ids if id.rpartition(".")[0] == stem), prompt_id)
