"""Does due work in this process, for the demo and for tests."""

from jaliz_site import queues, scheduling


def process_all_due(most: int = 10_000) -> int:
    """Run every due task of the games here and now, with no broker, and send nothing. Returns the number of steps."""
    kinds = scheduling.due_tasks(queues.TABLES) + scheduling.due_tasks(queues.BOTS)
    steps = 0
    while steps < most and (due := [(task, row) for task, find_due in kinds for row in find_due(most)]):
        for task, row in due:
            task(row)
        steps += len(due)
    return steps
