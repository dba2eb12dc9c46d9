"""Dealing a round, scoring it, and ending the game."""

from math import inf

from msgspec.structs import replace

from games.rules.chance import shuffled
from games.rules.contract import Happening, Result, Score, ranks
from games.rules.golf.cards import full_deck
from games.rules.golf.happenings import GameEnded, KnockedOut, RoundBegan, RoundEnded, Scored
from games.rules.golf.scoring import closer_score, visible_score
from games.rules.golf.state import Ending, Phase, RoundScores, State, totals


def deal(state: State, first: int, log: list[Happening]) -> State:
    number, size = state.round + 1, state.options.board
    deck = shuffled(full_deck(state.seats, size), state.seed, "deal", number)
    boards = tuple(tuple(deck.pop() for _ in range(size)) if out is None else () for out in state.out_after)
    discard = deck.pop()
    log.append(RoundBegan(number, first, discard))
    return replace(
        state,
        round=number,
        first=first,
        turn=1,
        active=first,
        phase=Phase.CHOOSING,
        closer=None,
        boards=boards,
        faces=tuple((None,) * len(board) for board in boards),
        deck=tuple(deck),
        discards=(discard,),
    )


def end_round(state: State, closer: int, log: list[Happening]) -> State:
    """Turn every card up, score, and deal again unless the game is over."""
    state = _score(state, closer, log)
    options, limit = state.options, state.options.score_limit
    total = totals(state.scorecard, state.seats)
    reached = [seat for seat, out in enumerate(state.out_after) if out is None and limit and total[seat] >= limit]
    if options.knockout:
        log.extend(KnockedOut(seat, total[seat], limit) for seat in reached)
        out_after = tuple(state.round if seat in reached else out for seat, out in enumerate(state.out_after))
        state = replace(state, out_after=out_after)
    decided = state.out_after.count(None) <= 1 if options.knockout else bool(reached)
    if decided or state.round == options.rounds:
        winners = result(state).winners
        log.append(GameEnded(winners, total[winners[0]]))
        return replace(state, phase=Phase.OVER)
    return deal(state, state.next_in_play(state.first), log)


def _score(state: State, closer: int, log: list[Happening]) -> State:
    points = {seat: visible_score(board) for seat, board in enumerate(state.boards) if board}
    scores = points | {closer: closer_score(points[closer], (points[seat] for seat in points if seat != closer))}
    seats = range(state.seats)
    scorecard = (*state.scorecard, RoundScores(closer, tuple(map(points.get, seats)), tuple(map(scores.get, seats))))
    total = totals(scorecard, state.seats)
    log.append(RoundEnded(state.round, state.boards))
    log.extend(Scored(seat, points[seat], scores[seat], total[seat]) for seat in points)
    return replace(state, scorecard=scorecard, ending=Ending(state.round, state.boards), faces=state.boards)


def result(state: State) -> Result:
    """The scores so far. A round that is still being played counts for nothing."""
    total = totals(state.scorecard, state.seats)
    keys = [(-inf if out is None else -out, total[seat]) for seat, out in enumerate(state.out_after)]
    return Result(tuple(Score(seat, total[seat], rank, _items(state, seat)) for seat, rank in enumerate(ranks(keys))))


def _items(state: State, seat: int) -> tuple[tuple[str, int], ...]:
    changes = [(row.scores[seat] or 0) - (row.points[seat] or 0) for row in state.scorecard]
    return (
        ("boards", sum(row.points[seat] or 0 for row in state.scorecard)),
        ("closer_bonus", sum(change for change in changes if change < 0)),
        ("closer_penalty", sum(change for change in changes if change > 0)),
    )
