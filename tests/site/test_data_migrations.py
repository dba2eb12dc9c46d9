"""What the migrations work out for stored games is what the site now stores as they are played."""

from datetime import timedelta
from importlib import import_module

import pytest
from django.apps import apps
from django.utils import timezone

from accounts.models import User
from games.management import due_work
from games.models import Control, Ending, Notice, Rating, Seat, Table
from games.moderation.models import Sanction
from games.tables.seats import holders, resigning
from tests import clubs, make, moderators
from tests.moderators import do, heard, held

pytestmark = pytest.mark.django_db


def migrate(module):
    for operation in import_module(module).Migration.operations:
        if hasattr(operation, "code"):
            operation.code(apps, None)


@pytest.mark.slow
def test_places_knock_outs_and_former_holders_are_recovered_from_seats_states_and_logs():
    moderator, options = moderators.moderator(), {"rounds": 9, "board": 4, "limit": 20, "knockout": True}
    for seed in range(3):
        table = make.running(people=3, bots=1, options=options, seed=seed)
        people = [seat for seat in make.seats(table) if seat.user]
        for seat in people[:2]:
            resigning.resign(table.pk, seat.user)
        for seat in (people[0], table.seats.get(user=None)):
            do(moderator, table, "hand_over", seat=held(seat), person=make.player().name)
        make.play_out(table)

    def worked_out():
        seats = list(Seat.objects.order_by("pk").values_list("rank", "place", "out_after"))
        return seats, [holders.handovers(table) for table in Table.objects.order_by("pk")], list(map(heard, users))

    users = User.objects.order_by("pk")
    as_played = worked_out()
    assert any(rank != place for rank, place, _out in as_played[0]) and any(out for *_, out in as_played[0])
    Seat.objects.update(place=None, out_after=None)
    Table.objects.update(handovers="")
    Notice.objects.update(move=0)
    migrate("games.migrations.0004_fill_places_and_holders")
    assert worked_out() == as_played


def test_a_stored_suspension_gives_its_seats_back_and_one_long_over_says_nothing(time_machine):
    table, idle, moderator = make.running(), make.player(), moderators.moderator()
    for player in (table.host, idle):
        do(moderator, player, "suspend", length=24)
    time_machine.move_to(timezone.now() + timedelta(days=2))
    Seat.objects.update(kept_until=None)
    migrate("games.moderation.migrations.0003_keep_suspended_players_seats")
    due_work.process_all_due()
    assert table.seats.get(user=table.host).control == Control.PERSON
    assert "sign in again" not in heard(idle) and not Sanction.objects.filter(ended_at=None).exists()


def test_stored_names_get_their_everyday_spelling():
    players = [make.player(name) for name in ("أحمد", "فاطمة", "Sara")]
    User.objects.update(everyday_key="")
    migrate("accounts.migrations.0002_everyday_key_sent_form")
    assert list(User.objects.order_by("pk").values_list("everyday_key", flat=True)) == [p.everyday_key for p in players]


def test_stored_wins_that_nobody_won_are_taken_back_and_ratings_worked_out_again():
    early, deserted, real = (make.running(rated=True) for _ in range(3))
    for table in (early, deserted, real):
        clubs.finish(table, *make.users(table))
    clubs.work()
    Table.objects.filter(pk=early.pk).update(ending=Ending.AS_IT_STOOD)
    deserted.seats.update(control=Control.AWAY, place=1)
    Rating.objects.update(mu=0)
    migrate("games.migrations.0012_correct_results_and_ratings")
    clubs.work()
    assert [
        list(table.seats.order_by("place").values_list("place", flat=True)) for table in (early, deserted, real)
    ] == [
        [None, None],
        [2, 2],
        [1, 2],
    ]
    assert not early.rating_changes.exists() and Rating.objects.filter(mu__gt=1000).count() == 4


def test_a_stored_suspension_is_no_longer_a_resignation():
    table, moderator = make.running(people=4), moderators.moderator()
    suspended, removed, resigned, _stays = make.seats(table)
    do(moderator, suspended.user, "suspend", length=24)
    do(moderator, table, "hand_to_bot", seat=held(removed))
    resigning.resign(table.pk, resigned.user)
    table.moves.filter(remark="suspended").update(remark="resigned")
    Seat.objects.update(departure="")
    migrate("games.moderation.migrations.0005_fill_departures")
    assert [seat.departure for seat in make.seats(table)] == ["suspended", "removed", "resigned", ""]
    assert table.moves.filter(remark="resigned").count() == 1
