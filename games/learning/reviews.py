"""Post-game reviews: a player requests one, and the bots' worker computes it in short time slices."""

import time
from collections.abc import Callable
from datetime import timedelta

import msgspec
from django.db import transaction
from django.utils import timezone

from accounts import limits
from games.boards.codes import RefusalCode
from games.learning import decisions, hints
from games.learning.analysis import Analysis, Progress, Verdict
from games.models import Origin, Review, Seat, Table
from games.rules.codec import codec, to_json
from games.rules.contract import Refusal
from games.tables.history import replay
from games.tables.seats import holders
from jaliz_site import queues
from jaliz_site.leases import DueWork, Rows

SLICE_SECONDS = 0.2
"""A slice stops at the first step that ends after this long. The longest step is a decision of the strong bot."""
MOVES_A_STEP = 50
MOST_ATTEMPTS = 3
TASK = "games.learning.tasks.work_on_review"
WORK = DueWork("work_on_review", Review, timedelta(seconds=10), error_field=None)


class _Stored(msgspec.Struct):
    """A review's saved progress between time slices: how far the log has been read, and then the analysis."""

    move: int = 0
    state: str = ""
    """After that move."""
    is_read: bool = False
    progress: Progress = msgspec.field(default_factory=Progress)


def ask(table: Table, seat: Seat) -> None:
    """Ask for a seat's review. Asking again does nothing, unless the last attempt failed."""
    if not table.is_over or seat.user is None:
        raise Refusal(RefusalCode.REVIEW_TOO_SOON)
    with transaction.atomic():
        Seat.objects.select_for_update(no_key=True).get(pk=seat.pk)
        review = of_seat(seat)
        if review and not has_failed(review):
            return
        limits.spend("review", seat.user)
        Review(seat.pk, due_at=timezone.now()).save()
        queues.enqueue(TASK, seat.pk)


def of_seat(seat: Seat) -> Review | None:
    return Review.objects.defer("progress").filter(pk=seat.pk).first()


def has_failed(review: Review) -> bool:
    return review.due_at is None and not review.verdict


def read(review: Review) -> Verdict | None:
    return msgspec.json.decode(review.verdict, type=Verdict) if review.verdict else None


def work(seat_id: int) -> None:
    """Run one time slice of a review, holding no lock, and enqueue the next at the back of the queue."""
    WORK.run(_slice, pk=seat_id)


def _slice(leased: Rows) -> None:
    stop_at = time.monotonic() + (0 if _is_anybody_waiting() else SLICE_SECONDS)
    review = leased.select_related("seat__table").first()
    if review is None:
        return
    table, seat = review.seat.table, review.seat.number
    if review.attempts > MOST_ATTEMPTS or not table.is_over:
        leased.update(due_at=None, progress="")
        return
    stored = msgspec.json.decode(review.progress, type=_Stored) if review.progress else _Stored()
    analysis = Analysis(table.played, seat, stored.progress)

    def step() -> bool:
        if stored.is_read:
            analysis.step()
        else:
            _read_on(table, seat, stored)
        return not analysis.is_done

    if _repeat(step, until=stop_at):
        leased.update(verdict=to_json(analysis.verdict()), progress="", percent=100, due_at=None, attempts=0)
    elif leased.update(
        progress=to_json(stored), percent=int(99 * analysis.share_done), due_at=timezone.now(), attempts=0
    ):
        queues.enqueue(TASK, review.pk)


def _repeat(step: Callable[[], bool], until: float) -> bool:
    """Call `step` at least once, until it returns False or the time is up. Returns whether it finished."""
    while step():
        if time.monotonic() >= until:
            return False
    return True


def _is_anybody_waiting() -> bool:
    """Whether a bot's move or a hint has just become due. If so, each queued review yields after one step."""
    now = timezone.now()
    lately = (now - timedelta(seconds=2), now)
    return (
        Table.objects.filter(bot_due_at__range=lately).exists()
        or hints.WORK.due().filter(due_at__range=lately).exists()
    )


def _read_on(table: Table, seat: int, stored: _Stored) -> None:
    """Replay some more of the log, noting the moves that the seat's present holder made by hand."""
    game, reader = table.played, codec(table.played.rules)
    entries = list(replay.live_moves(table).filter(number__gt=stored.move)[:MOVES_A_STEP])
    state = reader.state(stored.state) if stored.state else None
    for entry in entries:
        if state is None:
            state = replay.first_state(table)
        else:
            action = reader.action(entry.action)
            was_anothers = any(held.seat == seat for held in holders.former_holders(table, entry.number))
            if (entry.actor, entry.origin) == (seat, Origin.PERSON) and not was_anothers:
                view = game.rules.view(state, seat)
                decisions.add(game, stored.progress.decisions, entry.number, view, action, stored.move)
            state = game.rules.apply(state, entry.actor, action).state
        stored.move = entry.number
    stored.is_read = len(entries) < MOVES_A_STEP
    stored.state = "" if stored.is_read else to_json(state)
