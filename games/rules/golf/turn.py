"""A turn: draw or take, then place the card, or discard it and turn one up."""

from typing import Final, TypeVar

from msgspec.structs import replace

from games.rules.chance import shuffled
from games.rules.contract import Action, Happening, Refusal, Step
from games.rules.golf.actions import Discard, Draw, DrawAndPlay, Place, Take, TurnAction, TurnUp
from games.rules.golf.cards import POINTS
from games.rules.golf.happenings import Closed, Discarded, Drew, LineCompleted, Placed, Reshuffled, Took, TurnedUp
from games.rules.golf.refusals import RefusalCode
from games.rules.golf.rounds import end_round
from games.rules.golf.scoring import completed_lines
from games.rules.golf.state import Phase, State, prompt_id

T = TypeVar("T")

_WHAT_IS_DUE: Final = {
    Phase.CHOOSING: RefusalCode.DRAW_OR_TAKE_FIRST,
    Phase.DRAWN: RefusalCode.PLAY_DRAWN_CARD,
    Phase.TAKEN: RefusalCode.PLACE_TAKEN_CARD,
    Phase.TURNING: RefusalCode.TURN_UP_A_CARD,
}


def apply(state: State, actor: int, action: Action) -> Step[State]:
    if state.phase is Phase.OVER:
        raise Refusal(RefusalCode.GAME_OVER)
    if not isinstance(action, TurnAction):
        raise Refusal(RefusalCode.UNKNOWN_ACTION)
    if actor != state.active:
        raise Refusal(RefusalCode.NOT_YOUR_TURN)
    if action.prompt != prompt_id(state.round, state.turn):
        raise Refusal(RefusalCode.TURN_PASSED)
    log: list[Happening] = []
    return Step(_play(state, action, log), log)


def _play(state: State, action: TurnAction, log: list[Happening]) -> State:
    match action:
        case Draw():
            return _draw(state, log)
        case Take(cell=cell):
            state = _take(state, log)
            return state if cell is None else _place(state, cell, log)
        case Place(cell=cell):
            return _place(state, cell, log)
        case Discard(cell=cell):
            state = _discard(state, log)
            return state if cell is None else _turn_up(state, cell, log)
        case TurnUp(cell=cell):
            return _turn_up(state, cell, log)
        case DrawAndPlay(cell=cell):
            # Checked before the draw, or being refused would tell what the deck's top card is worth.
            _require_face_down(state, cell)
            state = _draw(state, log)
            if POINTS[_held(state, Phase.DRAWN)] <= action.keep_up_to:
                return _place(state, cell, log)
            return _turn_up(_discard(state, log), cell, log)
    raise Refusal(RefusalCode.UNKNOWN_ACTION)


def _draw(state: State, log: list[Happening]) -> State:
    _require(state, Phase.CHOOSING)
    deck, discards = state.deck, state.discards
    if not deck:
        deck, discards = tuple(shuffled(discards[:-1], state.seed, f"refill-{state.round}", state.turn)), discards[-1:]
        log.append(Reshuffled(len(deck)))
    log.append(Drew(state.active, deck[-1]))
    return replace(state, phase=Phase.DRAWN, held=deck[-1], deck=deck[:-1], discards=discards)


def _take(state: State, log: list[Happening]) -> State:
    _require(state, Phase.CHOOSING)
    log.append(Took(state.active, state.discards[-1]))
    return replace(state, phase=Phase.TAKEN, held=state.discards[-1], discards=state.discards[:-1])


def _discard(state: State, log: list[Happening]) -> State:
    card = _held(state, Phase.DRAWN)
    log.append(Discarded(state.active, card))
    return replace(state, phase=Phase.TURNING, held=None, discards=(*state.discards, card))


def _place(state: State, cell: int, log: list[Happening]) -> State:
    card = _held(state, Phase.DRAWN, Phase.TAKEN)
    _require_cell(state, cell)
    seat, board = state.active, state.boards[state.active]
    log.append(Placed(seat, *state.options.shape.position(cell), card, board[cell], state.faces[seat][cell] is None))
    boards = _with(state.boards, seat, _with(board, cell, card))
    state = replace(state, held=None, boards=boards, discards=(*state.discards, board[cell]))
    return _end_turn(_show(state, cell, log), log)


def _turn_up(state: State, cell: int, log: list[Happening]) -> State:
    _require(state, Phase.TURNING)
    _require_face_down(state, cell)
    log.append(TurnedUp(state.active, *state.options.shape.position(cell), state.boards[state.active][cell]))
    return _end_turn(_show(state, cell, log), log)


def _show(state: State, cell: int, log: list[Happening]) -> State:
    seat, before = state.active, state.faces[state.active]
    card = state.boards[seat][cell]
    if before[cell] == card:
        return state
    faces = _with(before, cell, card)
    log.extend(
        LineCompleted(seat, line.direction, line.number, card) for line in completed_lines(faces) if cell in line.cells
    )
    return replace(state, faces=_with(state.faces, seat, faces))


def _end_turn(state: State, log: list[Happening]) -> State:
    seat, closer = state.active, state.closer
    if closer is None and None not in state.faces[seat]:
        closer = seat
        log.append(Closed(seat))
    following = state.next_in_play(seat)
    if following == closer:
        return end_round(state, following, log)
    return replace(state, closer=closer, active=following, turn=state.turn + 1, phase=Phase.CHOOSING)


def _require(state: State, *phases: Phase) -> None:
    if state.phase not in phases:
        raise Refusal(_WHAT_IS_DUE[state.phase])


def _held(state: State, *phases: Phase) -> str:
    _require(state, *phases)
    assert state.held is not None
    return state.held


def _require_cell(state: State, cell: int) -> None:
    if not 0 <= cell < state.options.board:
        raise Refusal(RefusalCode.NO_SUCH_CARD)


def _require_face_down(state: State, cell: int) -> None:
    _require_cell(state, cell)
    if state.faces[state.active][cell] is not None:
        raise Refusal(RefusalCode.ALREADY_FACE_UP)


def _with(items: tuple[T, ...], index: int, item: T) -> tuple[T, ...]:
    return (*items[:index], item, *items[index + 1 :])
