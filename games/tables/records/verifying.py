"""Playing a record again, to see whether it is true."""

from collections.abc import Callable
from typing import Any, TypeVar

import msgspec

from games.catalog import GAMES
from games.rules.chance import fingerprint
from games.rules.codec import codec, to_json
from games.rules.contract import TABLE, Refusal, Rules, Step
from games.tables.records.format import BadRecord, GameRecord, RecordedMove
from games.tables.results import places

T = TypeVar("T")

MOST_PART_BYTES = 64 * 1024
"""Of the options, and of one move's action or happenings."""


def verify(record: GameRecord) -> None:
    """Replay a record, and raise `BadRecord` for the first thing that is wrong."""
    try:
        _verify(record)
    except (LookupError, ValueError, AssertionError, StopIteration, TypeError, ArithmeticError):
        # The rules take for granted that a state is one that a game can reach.
        if record.start:
            raise BadRecord("The starting state is wrong: no game can be played from it.") from None
        raise


def _verify(record: GameRecord) -> None:
    if record.game not in GAMES:
        raise BadRecord(f'The record is of an unknown game, "{record.game}". The games are {", ".join(GAMES)}.')
    seed, rules = bytes.fromhex(record.seed.strip()), GAMES[record.game].rules
    if fingerprint(seed) != record.seed_hash.strip().lower():
        raise BadRecord(f"The seed does not match the record's hash: its SHA-256 is {fingerprint(seed)}.")
    if not record.moves:
        raise BadRecord("The record is damaged: it has no moves, not even the deal.")
    state, before = None, 0
    for move in record.moves:
        if move.number <= before:
            raise BadRecord(f"Move {move.number} is wrong: it comes after move {before}.")
        step = _deal(rules, record, seed) if state is None else _apply(rules, state, move)
        _compare(rules, move, step)
        state, before = step.state, move.number
    _check_ending(rules, record, state)


def options_of(record: GameRecord) -> Any:
    return _part(codec(GAMES[record.game].rules).options, record.options, "The options are wrong")


def _part(decode: Callable[[bytes], T], raw: msgspec.Raw, if_wrong: str) -> T:
    if len(raw) > MOST_PART_BYTES:
        raise BadRecord(f"{if_wrong}: {len(raw)} bytes are more than the {MOST_PART_BYTES} allowed.")
    try:
        return decode(bytes(raw))
    except (msgspec.DecodeError, RecursionError) as error:
        raise BadRecord(f"{if_wrong}: {error}.") from None


def _deal(rules: Rules[Any, Any, Any], record: GameRecord, seed: bytes) -> Step[Any]:
    first, seats = record.moves[0], len(record.players)
    if (first.seat, bytes(first.action)) != (TABLE, b"null"):
        raise BadRecord(f"Move {first.number} is wrong: the first move must be the deal.")
    try:
        dealt = rules.start(options_of(record), seats, seed)
    except Refusal as refusal:
        raise BadRecord(f"The options are wrong for {seats} players: {_why(refusal)}.") from None
    return Step(_stored_start(rules, record, dealt.state), []) if record.start else dealt


def _stored_start(rules: Rules[Any, Any, Any], record: GameRecord, dealt: Any) -> Any:
    """A practice game's first state, which must have the seed, options, seats and cards of a fresh deal."""
    wrong = "The starting state is wrong"
    state = _part(codec(rules).state, record.start, wrong)
    if (state.seed, state.options, state.seats) != (dealt.seed, dealt.options, dealt.seats):
        raise BadRecord(f"{wrong}: its seed, options or number of seats are not the record's.")
    if rules.cards(state) != rules.cards(dealt):
        raise BadRecord(f"{wrong}: it does not have each of the game's cards once.")
    return state


def _apply(rules: Rules[Any, Any, Any], state: Any, move: RecordedMove) -> Step[Any]:
    action = _part(codec(rules).action, move.action, f"Move {move.number} is wrong: its action cannot be read")
    try:
        return rules.apply(state, move.seat, action)
    except Refusal as refusal:
        raise BadRecord(
            f'Move {move.number} is wrong: the rules refuse "{action.kind}" from seat {move.seat}: {_why(refusal)}.'
        ) from None


def _why(refusal: Refusal) -> str:
    details = ", ".join(f"{name} {value}" for name, value in refusal.details.items())
    return refusal.code.replace("_", " ") + (f" ({details})" if details else "")


def _compare(rules: Rules[Any, Any, Any], move: RecordedMove, step: Step[Any]) -> None:
    """Check a move's recorded happenings against the replay's, which catches a changed move that is still legal."""
    wrong = f"Move {move.number} is wrong"
    recorded = _part(codec(rules).happenings, move.happenings, f"{wrong}: its happenings cannot be read")
    if to_json(recorded) == to_json(step.happenings):
        return
    for told, true in zip(
        [*map(to_json, recorded), "nothing"], [*map(to_json, step.happenings), "nothing"], strict=False
    ):
        if told != true:
            raise BadRecord(f"{wrong}: the record has {told} where the replay gives {true}.")


def _check_ending(rules: Rules[Any, Any, Any], record: GameRecord, state: Any) -> None:
    last, is_over = record.moves[-1].number, not rules.waiting_for(state)
    if record.ending == "played" and not is_over:
        raise BadRecord(f"The game is not over after move {last}, the record's last: moves are missing.")
    if record.ending not in ("played", "as_it_stood"):
        if record.result is not None:
            raise BadRecord(f'The result is wrong: a game that ends as "{record.ending}" has none.')
        return
    if record.result is None and not is_over and not places.can_be_scored_early(rules, state):
        return
    true = rules.result(state).scores
    if record.result is None or len(record.result.scores) != len(true):
        raise BadRecord("The result is wrong: it must have one score for each player.")
    for told, score in zip(record.result.scores, true, strict=True):
        if told != score:
            raise BadRecord(
                f"The result is wrong: the record has {to_json(told)} where the replay gives {to_json(score)}."
            )
