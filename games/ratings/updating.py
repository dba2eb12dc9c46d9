"""Updates the stored ratings from results. Each game has a cursor, up to which its ratings are up to date.

A result moves the cursor back to just before that table, and the cursor then advances a batch at a time. So a new
result, a void and a rebuild are one procedure, transactions stay short, and every step is idempotent.
"""

from collections.abc import Iterable
from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import F, OuterRef, Prefetch, Q, QuerySet, Subquery
from django.utils import timezone

from accounts.models import User
from games.models import DueResult, Rating, RatingChange, RatingCursor, Seat, Table
from games.ratings import formula
from games.ratings.formula import Finisher, Strength
from games.tables.results import outcome
from jaliz_site import queues
from jaliz_site.leases import DueWork, Rows

LEASE = timedelta(seconds=30)
BATCH = 100
"""Tables rated in one transaction."""

RESULTS = DueWork("rate_result", DueResult, LEASE)
CURSORS = DueWork("update_ratings", RatingCursor, LEASE)

Position = tuple[datetime, int]
"""A table's place in the order of results: when it ended, and its id."""


def due_results(most: int) -> list[int]:
    return list(RESULTS.due().filter(reader=DueResult.Reader.RATINGS).values_list("pk", flat=True)[:most])


def apply_result(result_id: int) -> None:
    """Lease a `DueResult` and apply it to the ratings: rate a finished game, or remove a voided one."""
    RESULTS.run(_apply_result, pk=result_id)


def advance(cursor_id: int) -> None:
    """Rate the next batch of tables, where a void has left more than one to do."""

    @transaction.atomic
    def step(_leased: Rows) -> None:
        _rate_batch(RatingCursor.objects.select_for_update().get(pk=cursor_id))

    CURSORS.run(step, pk=cursor_id)


def rebuild(game: str) -> None:
    """Work out all of a game's ratings again. The site may be running, and finishes the job if this is stopped."""
    with transaction.atomic():
        cursor = _locked_cursor(game)
        cursor.ended_at, cursor.table_id = None, 0
        _rate_batch(cursor, hand_on=False)
    while cursor.due_at:
        with transaction.atomic():
            cursor = _locked_cursor(game)
            _rate_batch(cursor, hand_on=False)
    Rating.objects.filter(game=game).exclude(user__in=RatingChange.objects.filter(game=game).values("user")).delete()


@transaction.atomic
def _apply_result(leased: Rows) -> None:
    if (result := leased.first()) is None:
        return
    table = Table.objects.listed().get(pk=result.table_id)
    cursor = _locked_cursor(table.game)
    # Voiding gives a table a new time of ending, so its old place in the order is read from what it changed.
    rated_as_of = table.rating_changes.values_list("ended_at", flat=True).first()
    ended_at = min(time for time in (table.ended_at, rated_as_of) if time)
    if cursor.ended_at and (ended_at, table.pk - 1) < (cursor.ended_at, cursor.table_id):
        cursor.ended_at, cursor.table_id = ended_at, table.pk - 1
    _rate_batch(cursor)
    result.delete()
    # Open pages of the table then fetch the new ratings.
    Table.objects.filter(pk=table.pk).update(version=F("version") + 1)


def _locked_cursor(game: str) -> RatingCursor:
    return RatingCursor.objects.select_for_update().get_or_create(game=game)[0]


def _position(table: Table) -> Position:
    assert table.ended_at is not None
    return table.ended_at, table.pk


def _after(position: Position | None, table: str) -> Q:
    if position is None:
        return Q(ended_at__isnull=False)
    return Q(ended_at__gte=position[0]) & (Q(ended_at__gt=position[0]) | Q(**{f"{table}__gt": position[1]}))


def _up_to(position: Position) -> Q:
    return Q(ended_at__lte=position[0]) & (Q(ended_at__lt=position[0]) | Q(table__lte=position[1]))


def _rate_batch(cursor: RatingCursor, *, hand_on: bool = True) -> None:
    game, start = cursor.game, (cursor.ended_at, cursor.table_id) if cursor.ended_at else None
    rated = Table.objects.listed().filter(_after(start, "pk"), rated=True, game=game).order_by("ended_at", "pk")
    seats = Seat.objects.order_by("number").only("table", "number", "user", "control", "level", "place")
    tables = list(rated.prefetch_related(Prefetch("seats", seats))[:BATCH])
    stale = RatingChange.objects.filter(_after(start, "table"), game=game)
    if tables:
        cursor.ended_at, cursor.table_id = end = _position(tables[-1])
        stale = stale.filter(_up_to(end)) if len(tables) == BATCH else stale
    changes = _changes(game, tables, start)
    touched = {*stale.values_list("user", flat=True), *(change.user_id for change in changes)}
    stale.delete()
    RatingChange.objects.bulk_create(changes)
    _copy_latest(game, touched)
    cursor.attempts, cursor.last_error, cursor.due_at = 0, "", None
    if len(tables) == BATCH:
        cursor.due_at = timezone.now() + (timedelta() if hand_on else LEASE)
        if hand_on:
            queues.enqueue("games.ratings.tasks.update_ratings", cursor.pk)
    cursor.save()


def _changes(game: str, tables: list[Table], start: Position | None) -> list[RatingChange]:
    games = [(table, _finishers(table)) for table in tables]
    players = {each.user_id for _table, finishers in games for each in finishers if each.user_id}
    known = _latest(RatingChange.objects.filter(_up_to(start), game=game), players) if start else {}
    changes = []
    for table, finishers in games:
        before, after = formula.at_the_start(finishers, known), formula.rate(game, finishers, known)
        changes += [
            RatingChange(
                user_id=user_id,
                game=game,
                table=table,
                ended_at=_position(table)[0],
                mu_before=before[user_id].mu,
                **strength._asdict(),
            )
            for user_id, strength in after.items()
        ]
        known |= after
    return changes


def _finishers(table: Table) -> list[Finisher]:
    finishes = outcome.finishes(table, list(table.seats.all()))
    return [Finisher(each.place, each.user_id, each.level, each.forfeited) for each in finishes]


def _latest(changes: QuerySet[RatingChange], players: Iterable[int]) -> dict[int, Strength]:
    """Each player's strength after the last of these changes."""
    last = changes.filter(user=OuterRef("pk")).order_by("-ended_at", "-table_id").values("pk")[:1]
    ids = User.objects.filter(pk__in=list(players)).annotate(last=Subquery(last)).values("last")
    rows = RatingChange.objects.filter(pk__in=ids).values_list("user", *Strength._fields)
    return {user_id: Strength(*strength) for user_id, *strength in rows}


def _copy_latest(game: str, players: set[int]) -> None:
    Rating.objects.filter(game=game, user__in=players).delete()
    present = User.objects.filter(pk__in=players, deleted_at=None).values_list("pk", flat=True)
    latest = _latest(RatingChange.objects.filter(game=game), present)
    Rating.objects.bulk_create(Rating(user_id=pk, game=game, **strength._asdict()) for pk, strength in latest.items())
