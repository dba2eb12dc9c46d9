"""Hidden information: builds views, redacts happenings, and samples full states from a view."""

from random import Random
from typing import Final

from msgspec.structs import replace

from games.rules.chance import SEED_BYTES
from games.rules.contract import Happening
from games.rules.jaliz import happenings as h
from games.rules.jaliz.crops import in_order
from games.rules.jaliz.events import EVENTS
from games.rules.jaliz.prompts import open_prompts
from games.rules.jaliz.public import Phase
from games.rules.jaliz.state import State
from games.rules.jaliz.view import View

PUBLIC: Final = frozenset(
    {
        *(h.RoundStarted, h.TurnStarted, h.Planted, h.PlantedNothing, h.Harvested, h.Bought),
        *(h.DeckRanOut, h.Reshuffled, h.LastRound, h.FinalPlanting, h.GameEnded),
        *(h.MarketOpened, h.MarketSkipped, h.Traded, h.OffersCalled, h.Passed, h.WindowClosed),
        *(h.OfferMade, h.OfferWithdrawn, h.OfferDeclined, h.OfferLapsed),
        *(h.AskMade, h.AskRefused, h.AskWithdrawn, h.AskLapsed, h.StillWaiting, h.RulesAdopted),
        *(h.EventTurned, h.EventsReshuffled, h.MarksCleared, h.EventAnswered, h.EventEnded, h.NoEffect),
        *(h.CardsBurnt, h.FieldMarked, h.CardStolen, h.CardRecycled, h.CoinTaxed, h.ModelFarmerWon),
        *(h.SwapProposed, h.SwapWithdrawn, h.SwapDeclined, h.SwapLapsed, h.Swapped, h.ShoppingDone),
    }
)


def told(happening: Happening, viewer: int | None) -> Happening | None:
    if type(happening) in PUBLIC:
        return happening
    if isinstance(happening, h.Drew):
        return happening if viewer == happening.seat else replace(happening, cards=())
    if isinstance(happening, h.FallbackDropped) and viewer == happening.seat:
        return happening
    return None


def view_of(state: State, viewer: int | None) -> View:
    seat = viewer if viewer is not None and 0 <= viewer < state.seats else None
    answers = {answer.seat: answer for answer in state.answers} if state.answers else {}
    sells = seat == state.active
    # By position, in the order of `View`'s fields: a view is made for every decision, and keywords double its cost.
    return View(
        seat,
        () if seat is None else state.hands[seat],
        state.options,
        state.farms,
        len(state.deck),
        state.burnt,
        state.fertilizers,
        state.phase,
        state.round,
        state.turn,
        state.active,
        state.empty_handed,
        state.run_outs,
        state.last_id,
        state.market,
        state.fallback if sells else None,
        state.event_deck and tuple(sorted(state.event_deck)),
        state.event_cards,
        state.event,
        tuple(answers),
        None if seat is None else answers.get(seat),
        state.past_events,
        open_prompts(state),
        fallback_limits=state.fallback_limits if sells else None,
    )


def sample(view: View, rng: Random) -> State:
    others = [seat for seat in range(view.seats) if seat != view.seat]
    shown = {seat: view.shown_by(seat) for seat in others}
    unseen = view.unseen()
    for cards in shown.values():
        unseen -= cards
    pile = list(unseen.elements())
    rng.shuffle(pile)
    hands = [view.hand] * view.seats
    for seat in others:
        hidden = [pile.pop() for _ in range(view.farms[seat].hand_size - shown[seat].total())]
        hands[seat] = in_order([*shown[seat].elements(), *hidden])
    state = State(
        options=view.options,
        seed=rng.randbytes(SEED_BYTES),
        farms=view.farms,
        hands=tuple(hands),
        deck=tuple(pile),
        burnt=view.burnt,
        fertilizers=view.fertilizers,
        phase=view.phase,
        round=view.round,
        turn=view.turn,
        active=view.active,
        empty_handed=view.empty_handed,
        run_outs=view.run_outs,
        last_id=view.last_id,
        market=view.market,
        fallback=view.fallback,
        fallback_limits=view.fallback_limits,
        event_deck=tuple(rng.sample(view.events_left, len(view.events_left))),
        event_cards=view.event_cards,
        event=view.event,
        past_events=view.past_events,
        still_planting=tuple(prompt.actor for prompt in view.prompts) if view.phase is Phase.FINAL else (),
    )
    if view.event:
        card = EVENTS[view.event.key]
        state.answers = tuple(
            view.answer if view.answer and seat == view.seat else card.any_answer(state, seat, rng)
            for seat in view.answered
        )
    return state
