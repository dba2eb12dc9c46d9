"""What `benchmarks.held_up` needs in the database. Run through `Site.call`."""

from datetime import timedelta
from typing import Any

from django.core.management import call_command
from django.db import transaction
from django.utils import timezone

from benchmarks.probe import crowd
from benchmarks.probe.stage import player, started
from benchmarks.visitors import sign_in
from games.models import DueResult, Heartbeat, Notice, Seat, Table
from games.ratings import updating
from games.rules import golf
from games.tables import endings
from games.tables.locking import lock_table
from tests import clubs, make

BYSTANDERS_GAMES = 12


def set_up(rated_games: int) -> dict[str, Any]:
    call_command("migrate", run_syncdb=True, verbosity=0)
    with transaction.atomic():
        bystander, talker = player(), player()
        games = [started("golf", golf.Options(rounds=9), [bystander], seed, bots=1) for seed in range(BYSTANDERS_GAMES)]
        chat = started("golf", golf.Options(), [talker, player()], 0)
        long_game = clubs.play_quickly(make.running("golf", [player() for _ in range(4)], options={"rounds": 9}))
        Table.objects.filter(pk=long_game.pk).update(public=True)
        make.player("Mina")
        _copy_with_seats(clubs.rated(player(), player()), rated_games - 1)
        # The copies have no log, from which a worker would work out their scores by round.
        Table.objects.filter(rated=True).update(due_at=None)
        Notice.objects.all().delete()
        DueResult.objects.all().delete()
    updating.rebuild("golf")
    crowd.settle()
    return {
        "bystander": sign_in(bystander),
        "games": [table.code for table in games],
        "password": make.PASSWORD,
        "talker": sign_in(talker),
        "chat": chat.get_absolute_url(),
        "long_game": long_game.get_absolute_url(),
    }


def void_the_first_rated_game() -> None:
    with lock_table(Table.objects.filter(rated=True).earliest("pk").pk) as locked:
        endings.void(locked, "Collusion")


def after_an_outage(tables: int) -> None:
    """That many more running tables, a tenth of them due, and the site down for the last five minutes."""
    then = timezone.now() - timedelta(minutes=5)
    with transaction.atomic():
        model = make.running("golf", [make.player("Bahar"), make.player("Dara")], pace_hours=48)
        first = _copy_with_seats(model, tables - 1)
        Table.objects.filter(pk__range=(first, first + tables // 10)).update(due_at=then)
        Heartbeat.objects.update(at=then)


def _copy_with_seats(table: Table, times: int) -> int:
    first = crowd.copy_row(Table, table.pk, times, code=f"'c{table.pk}x' || n", link=f"'l{table.pk}x' || n")
    for seat in list(table.seats.all()):
        crowd.copy_row(Seat, seat.pk, times, table_id=f"{first} + n")
    return first
