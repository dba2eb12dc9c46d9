"""Does due work in this process, for the demo and for tests."""

from collections.abc import Callable

from games.learning import hints, reviews
from games.tables.steps import BOTS, SWEEP_SIZE, due_tables, move_bot, process_due


def process_all_due(most: int = 10_000) -> int:
    """Do all that is due here and now, with no broker. Returns the number of steps."""
    steps = 0
    while steps < most:
        owed: list[tuple[Callable[[int], None], int]] = [(process_due, pk) for pk in due_tables()]
        owed += [(move_bot, pk) for pk in BOTS.due_ids(SWEEP_SIZE)]
        owed += [(hints.find, pk) for pk in hints.WORK.due_ids(SWEEP_SIZE)]
        owed += [(reviews.work, pk) for pk in reviews.WORK.due_ids(SWEEP_SIZE)]
        if not owed:
            break
        for step, table_id in owed:
            step(table_id)
        steps += len(owed)
    return steps
