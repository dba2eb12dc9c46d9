import pytest
from django.test import Client
from django.urls import reverse
from django.utils import timezone

from games.models import Control, Seat, Status, Table
from games.ratings.views.profile import PAGE
from tests import make
from tests.tables.test_table import signed_in

pytestmark = pytest.mark.django_db


def finished(*ranked, **terms):
    """Players from first to last; None is a bot."""
    table = Table.objects.create(
        game="golf", size=len(ranked), status=Status.FINISHED, ended_at=timezone.now(), **terms
    )
    for number, user in enumerate(ranked):
        Seat.objects.create(table=table, number=number, user=user, rank=number + 1, place=number + 1, score=10 * number)
    return table


def profile(reader, user, **query):
    return signed_in(reader).get(reverse("profile", args=[user.pk]), query)


def test_a_private_table_is_listed_only_for_those_who_played_at_it():
    ali, bea, stranger = (make.player() for _ in range(3))
    private, public = finished(ali, bea, title="Secret"), finished(ali, None, public=True)
    for reader, listed in ((ali, [public, private]), (bea, [public, private]), (stranger, [public])):
        assert [game["table"].pk for game in profile(reader, ali).context["history"]] == [table.pk for table in listed]
    page = profile(stranger, ali).text
    assert not any(secret in page for secret in (private.code, "Secret", bea.username))


def test_results_keep_bots_apart_and_give_no_win_to_somebody_who_left():
    ali, bea = make.player(), make.player()
    for ranked in ((ali, bea), (bea, ali, None), (ali, None)):
        finished(*ranked)
    finished(ali, bea).seats.filter(user=ali).update(control=Control.RESIGNED, place=2, on_time=9, late=3)
    response = profile(bea, ali)
    results = [(row["with_people"], row["played"], row["won"]) for row in response.context["results"]]
    assert results == [(True, 3, 1), (False, 1, 1)]
    assert "75% of moves made on time" in response.text


def test_the_history_is_paged_at_a_fixed_cost(django_assert_max_num_queries):
    ali = make.player()
    games = [finished(ali, None) for _ in range(PAGE + 2)][::-1]
    client, address = signed_in(ali), reverse("profile", args=[ali.pk])
    with django_assert_max_num_queries(15):
        first = client.get(address).context
    second = client.get(address, {"page": first["older"]}).context
    assert [game["table"].pk for game in first["history"] + second["history"]] == [game.pk for game in games]
    assert second["older"] is None
    assert {client.get(address, {"page": page}).status_code for page in ("0", "-1", "x", "9" * 18)} == {200}


def test_guests_and_deleted_players_have_no_profile_and_no_link_to_one():
    ali, gone, guest = make.player(), make.player(), make.player(is_guest=True)
    table = make.running(people=[ali, gone])
    gone.deleted_at = timezone.now()
    gone.save()
    assert [profile(ali, user).status_code for user in (gone, guest)] == [404, 404]
    options = signed_in(ali).get(f"{table.get_absolute_url()}options/").text
    assert f'class="player-link" href="{reverse("profile", args=[ali.pk])}"' in options
    assert reverse("profile", args=[gone.pk]) not in options
    assert Client().get(reverse("profile", args=[ali.pk])).status_code == 302
