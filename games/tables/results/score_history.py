"""The scores of a finished game after each round."""

import logging

import msgspec

from games.models import Table
from games.rules.codec import to_json
from games.rules.contract import Record
from games.tables.history import replay

logger = logging.getLogger(__name__)


class RoundScore(Record, frozen=True):
    """Every seat's total after one round."""

    round: int
    move: int
    """The entry of the log that ended the round."""
    totals: tuple[int, ...]


def scores_by_round(table: Table) -> tuple[RoundScore, ...]:
    """The stored scores, or until a worker has stored them, those of a replay. A broken log gives none."""
    return msgspec.json.decode(table.race, type=tuple[RoundScore, ...]) if table.race else tuple(_replayed(table))


def store(table: Table) -> None:
    """Put the scores in the row of a locked table that is over, so that no page need replay its game."""
    if table.result and not table.race:
        table.race = to_json(_replayed(table))


def _replayed(table: Table) -> list[RoundScore]:
    rules, found = table.played.rules, []
    try:
        playing = rules.round(replay.first_state(table))
        for entry, state in replay.states(table):
            if rules.round(state) != playing:
                found.append(
                    RoundScore(playing, entry.number, tuple(score.total for score in rules.result(state).scores))
                )
                playing = rules.round(state)
    except replay.BROKEN:
        logger.error("Table %s does not replay, so its result has no chart.", table.pk)
        return []
    result = rules.result(state)
    if result != table.read_result():
        return []
    return [*found, RoundScore(playing, entry.number, tuple(score.total for score in result.scores))]
