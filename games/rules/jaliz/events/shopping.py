"""Shopping day: anyone swaps hand cards and credit tokens with anyone."""

from games.rules.contract import Refusal
from games.rules.jaliz.actions import AcceptSwap, DeclineSwap, Pass, ProposeSwap, WithdrawSwap
from games.rules.jaliz.asks import check_wanted
from games.rules.jaliz.crops import holds, in_order
from games.rules.jaliz.events.kinds import Event, ask_again, change_event, open_event, stop_waiting
from games.rules.jaliz.happenings import (
    Lapse,
    Reason,
    ShoppingDone,
    SwapDeclined,
    SwapLapsed,
    Swapped,
    SwapProposed,
    SwapWithdrawn,
)
from games.rules.jaliz.public import Question, Swap
from games.rules.jaliz.refusals import Code, require
from games.rules.jaliz.state import State


class ShoppingDay(Event):
    """Open swapping, which lasts until all are done and no swap is open. Swaps are limited, so it ends."""

    key = "shopping_day"
    question = Question.SHOPPING
    required = False
    window = True

    def begin(self, state: State) -> None:
        change_event(state, waiting=tuple(range(state.seats)))

    def decline(self, state: State, seat: int, action: Pass) -> None:
        event = open_event(state)
        for swap in event.swaps:
            if swap.to == seat and (action.newest_swap is None or swap.id <= action.newest_swap):
                state.tell(SwapDeclined(_take(state, swap.id)))
        if seat not in event.done:
            change_event(state, done=tuple(sorted((*event.done, seat))))
            state.tell(ShoppingDone(seat))

    def resolve(self, state: State) -> None:
        for swap in open_event(state).swaps:
            if reason := _why_lapsed(state, swap):
                state.tell(SwapLapsed(_take(state, swap.id), reason))
        event = open_event(state)
        for seat in event.done:
            if not any(swap.to == seat for swap in event.swaps):
                stop_waiting(state, seat)
            elif seat not in event.waiting:
                ask_again(state, seat)
        if not open_event(state).waiting and not state.past_events[-1].effects and not _swapped_now(state):
            self.nothing(state, Reason.NO_SWAPS)


def _swapped_now(state: State) -> bool:
    return any(isinstance(happening, Swapped) for happening in state.happened)


def propose(state: State, seat: int, action: ProposeSwap) -> None:
    today = state.event is not None and state.event.key == ShoppingDay.key and action.round == state.round
    require(today, Code.NOT_SHOPPING_DAY)
    most = state.options.numbers.swaps
    require(open_event(state).proposed.count(seat) < most, Code.TOO_MANY_SWAPS, most=most)
    require(0 <= action.to < state.seats and action.to != seat, Code.NO_SUCH_SEAT)
    require(action.give or action.want or action.give_tokens or action.want_tokens, Code.EMPTY_SWAP)
    require(holds(state.hands[seat], action.give), Code.NOT_IN_HAND)
    check_wanted(state, action.want)
    require(holds(state.farms[seat].tokens, action.give_tokens), Code.TOKEN_NOT_HELD)
    require(holds(state.farms[action.to].tokens, action.want_tokens), Code.TOKEN_NOT_THEIRS)
    counter = False
    if action.replaces is not None:
        old = _take(state, action.replaces)
        require(seat in (old.seat, old.to), Code.NOT_YOUR_SWAP)
        counter = old.to == seat
        state.tell(SwapDeclined(old) if counter else SwapWithdrawn(old))
    swap = Swap(
        state.new_id(),
        seat,
        action.to,
        in_order(action.give),
        in_order(action.want),
        tuple(sorted(action.give_tokens)),
        tuple(sorted(action.want_tokens)),
    )
    event = open_event(state)
    change_event(state, swaps=(*event.swaps, swap), proposed=(*event.proposed, seat))
    state.tell(SwapProposed(swap, counter))


def accept(state: State, seat: int, action: AcceptSwap) -> None:
    swap = _take(state, action.swap)
    require(swap.to == seat, Code.NOT_YOUR_SWAP)
    require(holds(state.hands[seat], swap.want), Code.NOT_IN_HAND)
    state.change_hand(swap.seat, add=swap.want, remove=swap.give)
    state.change_hand(seat, add=swap.give, remove=swap.want)
    state.move_tokens(swap.seat, seat, swap.give_tokens)
    state.move_tokens(seat, swap.seat, swap.want_tokens)
    state.tell(Swapped(swap))


def decline(state: State, seat: int, action: DeclineSwap) -> None:
    swap = _take(state, action.swap)
    require(swap.to == seat, Code.NOT_YOUR_SWAP)
    state.tell(SwapDeclined(swap))


def withdraw(state: State, seat: int, action: WithdrawSwap) -> None:
    swap = _take(state, action.swap)
    require(swap.seat == seat, Code.NOT_YOUR_SWAP)
    state.tell(SwapWithdrawn(swap))


def _why_lapsed(state: State, swap: Swap) -> Lapse | None:
    """Why a swap is no longer valid, if so. It never checks the other's hand, or swaps could be used to probe it."""
    giver, taker = state.farms[swap.seat], state.farms[swap.to]
    if not holds(giver.tokens, swap.give_tokens) or not holds(taker.tokens, swap.want_tokens):
        return Lapse.TOKENS_GONE
    if not holds(state.hands[swap.seat], swap.give):
        return Lapse.PAYMENT_GONE
    return None


def _take(state: State, swap_id: int) -> Swap:
    swaps = state.event.swaps if state.event else ()
    for swap in swaps:
        if swap.id == swap_id:
            change_event(state, swaps=tuple(other for other in swaps if other is not swap))
            return swap
    raise Refusal(Code.SWAP_GONE)
