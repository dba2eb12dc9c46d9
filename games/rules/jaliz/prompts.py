"""The open prompts: whom the game is waiting for, and for what."""

from functools import lru_cache

from games.rules.contract import TABLE, Prompt, Refusal
from games.rules.jaliz.events import EVENTS
from games.rules.jaliz.public import Market, Phase, Question
from games.rules.jaliz.refusals import Code, require
from games.rules.jaliz.state import State


def open_prompts(state: State) -> tuple[Prompt, ...]:
    if state.phase is Phase.PLANT:
        return _turn_prompt(state.turn, "plant", state.active, Question.PLANT)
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


@lru_cache(maxsize=1024)
def _turn_prompt(turn: int, name: str, seat: int, question: Question) -> tuple[Prompt]:
    return (Prompt(f"t{turn}.{name}", seat, question.value),)


def _market_prompts(state: State, market: Market) -> tuple[Prompt, ...]:
    if market.window is None:
        name = "decide2" if market.waits > 1 else "decide" if market.called or market.waits else "market"
        return _turn_prompt(market.id, name, market.seller, Question.MARKET)
    return tuple(
        Prompt(
            f"t{market.id}.offers{2 if seat in market.window.second else ''}.{seat}",
            seat,
            Question.OFFERS.value,
            required=False,
            window=True,
            people_first=_competes(state, market, seat),
            notice="offers",
        )
        for seat in market.window.waiting
    )


def bot_prompts(state: State) -> tuple[Prompt, ...]:
    """A prompt for each seat that has an offer or a wait to answer, but that the game is not waiting for."""
    market = state.market
    if market is None or not market.unanswered:
        return ()
    if market.window is None and market.unanswered == (market.seller,):
        return ()
    prompted = market.window.waiting if market.window else (market.seller,)
    return tuple(
        Prompt(
            f"t{market.id}.reply.{seat}.{state.last_id}",
            seat,
            Question.OFFERS.value,
            required=False,
            people_first=seat != market.seller and _competes(state, market, seat),
            notice="offers",
        )
        for seat in market.unanswered
        if seat not in prompted and (seat != market.seller or market.offers)
    )


def _competes(state: State, market: Market, seat: int) -> bool:
    """Whether the seat could take an ask before another buyer has seen it."""
    asks = (ask for ask in market.asks if ask.terms.to is None or not state.options.haggling)
    return any(ask.open_to(state.farms[seat]) for ask in asks)


def answering(state: State, actor: int, prompt_id: str) -> Prompt:
    """The actor's open prompt. Raises `Refusal` if there is none, or if `prompt_id` is stale."""
    for prompt in open_prompts(state) + bot_prompts(state):
        if prompt.actor == actor:
            require(prompt.id == prompt_id, Code.STALE_PROMPT)
            return prompt
    raise Refusal(Code.NOT_ASKED)


def renewed(state: State, actor: int, prompt_id: str) -> str:
    """Map a reissued event prompt's old id to its current one, so that a ranking sent for the old id still counts."""
    stem = prompt_id.rpartition(".")[0]
    ids = (prompt.id for prompt in open_prompts(state) if prompt.actor == actor)
    return next((id for id in ids if id.rpartition(".")[0] == stem), prompt_id)
