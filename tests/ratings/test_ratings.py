from datetime import timedelta
from io import StringIO
from random import Random

import pytest
from django.core.management import call_command
from django.utils import timezone

from accounts import personal
from accounts.models import User
from games.learning import hints
from games.lobby import waiting_room
from games.models import Control, DueResult, Rating, RatingChange, Table, Vote
from games.ratings import formula, leaderboards, simulation, updating
from games.ratings.formula import Finisher, Strength
from games.rules.contract import Refusal
from games.tables import endings, votes
from games.tables.locking import lock_table
from games.tables.seats import resigning
from tests import clubs, make, moderators

pytestmark = pytest.mark.django_db


def ratings():
    return {each.user: (each.mu, each.sigma, each.games) for each in Rating.objects.all()}


def rating(user):
    clubs.work()
    return Rating.objects.get(user=user).points


def by_the_formula(orders):
    known = {}
    for order in orders:
        known |= formula.rate("golf", [Finisher(place, user.pk) for place, user in enumerate(order)], known)
    return {user: pytest.approx((*known[user.pk][:2], known[user.pk].games)) for order in orders for user in order}


def void(table):
    with lock_table(table.pk) as locked:
        endings.void(locked, "Collusion")


@pytest.fixture
def pair():
    return make.player(), make.player()


def test_the_lowest_score_in_golf_gains_and_both_start_provisional(pair):
    table = clubs.play_quickly(make.running("golf", list(pair), rated=True))
    best, worst = sorted(make.seats(table), key=lambda seat: seat.score)
    assert rating(best.user) > 1500 > rating(worst.user)
    assert leaderboards.of_site("golf") == []
    assert "New ratings" in moderators.browser_of(best.user).get(table.get_absolute_url()).text


def test_a_friendly_game_owes_nothing(pair):
    clubs.finish(make.running("golf", list(pair)), *pair)
    assert not DueResult.objects.exists()


def test_a_rated_table_has_standard_rules_no_hints_and_full_accounts(pair):
    for game, options in (("golf", {"rounds": 1}), ("jaliz", {"tokens": False})):
        with pytest.raises(Refusal, match="not_standard"):
            make.open_table(game, options=options, rated=True)
    table = make.open_table("jaliz", options={"advanced": True}, rated=True)
    for unfit in (User.objects.create_user("Newcomer", name_only=True), make.player(bot_owner=pair[0])):
        with pytest.raises(Refusal, match="rated_needs_account"):
            waiting_room.join(table.pk, unfit, link=table.link)
        with pytest.raises(Refusal, match="rated_needs_account"):
            make.open_table(host=unfit, rated=True)
    with pytest.raises(Refusal, match="no_hints"):
        hints.ask(make.running("golf", [pair[0]], bots=1, rated=True).pk, pair[0])


@pytest.mark.parametrize("leave", [resigning.resign, lambda table, user: votes.vote(table, user, Vote.CANCEL)])
def test_leaving_a_game_against_bots_loses_although_it_closes_unscored(pair, leave):
    table = make.running("golf", [pair[0]], bots=2, rated=True)
    leave(table.pk, pair[0])
    assert make.fresh(table).status == "closed" and rating(pair[0]) < 1500
    moderators.do(moderators.moderator(), table, "void")
    clubs.work()
    assert ratings() == {}


def test_letting_a_game_against_bots_sleep_until_it_closes_loses(pair, time_machine):
    table = make.running("golf", [pair[0]], bots=1, rated=True)
    make.pass_time(time_machine, timedelta(days=91))
    assert make.fresh(table).ending == "abandoned" and rating(pair[0]) < 1500


def test_cancelling_after_the_opponent_resigned_wins_and_by_agreement_changes_nothing(pair):
    agreed, left = (make.running("golf", list(pair), rated=True) for _ in range(2))
    for user in pair:
        votes.vote(agreed.pk, user, Vote.CANCEL)
    clubs.work()
    assert ratings() == {}
    resigning.resign(left.pk, pair[0])
    votes.vote(left.pk, pair[1], Vote.CANCEL)
    assert rating(pair[0]) < 1500 < rating(pair[1])


@pytest.mark.parametrize("away", [0, 1])
def test_whoever_is_away_at_the_end_loses(pair, away):
    table = make.running("golf", list(pair), rated=True)
    table.seats.filter(user=pair[away]).update(control=Control.AWAY)
    clubs.play_quickly(table)
    assert rating(pair[away]) < 1500


@pytest.mark.parametrize("with_a_friend", [False, True])
def test_beating_bots_over_and_over_lifts_no_established_rating(with_a_friend):
    start = Strength(1500, 100, 0, 9, 9)
    known = {1: start, 2: start}
    people = [Finisher(1, 1), Finisher(1, 2)][: 1 + with_a_friend]
    for _game in range(100):
        known |= formula.rate("golf", [*people, Finisher(3, level="strong")], known)
    assert known[1].mu == pytest.approx(1500)


def test_bots_give_back_what_they_took_and_lift_a_newcomer_as_far_as_their_own_rating():
    win, loss = ([Finisher(place, 1), Finisher(2, level="strong")] for place in (1, 3))
    known = formula.rate("golf", loss, {1: Strength(1800, 100, 0, 9, 9)})
    assert known[1].mu < 1800
    newcomer = {}
    for _game in range(50):
        known, newcomer = formula.rate("golf", win, known), formula.rate("golf", win, newcomer)
    assert (round(known[1].mu), newcomer[1].mu, newcomer[1].games_with_people) == (1800, 1650, 0)


def test_nothing_won_from_bots_before_or_between_the_first_games_with_people_reaches_the_leaderboard():
    against_a_bot, with_a_person = [Finisher(1, 1), Finisher(2, level="strong")], [Finisher(2, 1), Finisher(1, 2)]
    known = {}
    for _game_with_people in range(5):
        for _game in range(15):
            known |= formula.rate("jaliz", against_a_bot, known)
        known |= formula.rate("jaliz", with_a_person, known)
        assert known[1].mu < 1500 < known[2].mu


def test_results_count_in_the_order_in_which_they_ended_and_not_of_their_rows(pair):
    orders = [pair, pair[::-1], pair[::-1]]
    for order in orders:
        clubs.rated(*order)
    first = DueResult.objects.earliest("pk")
    # As if the first game's transaction were the last to commit.
    Table.objects.filter(pk=first.table_id).update(rated=False)
    for result in DueResult.objects.exclude(pk=first.pk).order_by("-pk"):
        updating.apply_result(result.pk)
    Table.objects.update(rated=True)
    clubs.work()
    assert ratings() == by_the_formula(orders)


@pytest.mark.slow
def test_voiding_recomputes_in_batches_and_a_rebuild_gives_the_same_numbers(monkeypatch):
    monkeypatch.setattr(updating, "BATCH", 3)
    rng, users = Random(1), [make.player() for _ in range(5)]
    orders = [rng.sample(users, rng.randint(2, 4)) for _ in range(12)]
    played = [clubs.rated(*order) for order in orders]
    clubs.work()
    assert ratings() == by_the_formula(orders)
    void(played[1])
    # A later result is taken in before the void is.
    orders.append(users[:2])
    clubs.rated(*orders[-1])
    updating.apply_result(DueResult.objects.latest("pk").pk)
    clubs.work()
    del orders[1]
    assert ratings() == by_the_formula(orders)
    stored, said = ratings(), StringIO()
    RatingChange.objects.update(mu=0)
    call_command("rebuild_ratings", stdout=said)
    assert ratings() == stored and "golf: 5 ratings, 0 changed" in said.getvalue()


def test_a_worker_that_dies_counts_nothing_twice(pair, monkeypatch, time_machine):
    clubs.rated(*pair)
    with monkeypatch.context() as patch:
        patch.setattr(DueResult, "delete", lambda _row: 1 / 0)
        updating.apply_result(DueResult.objects.get().pk)
    assert ratings() == {}
    time_machine.move_to(timezone.now() + updating.LEASE)
    updating.apply_result(DueResult.objects.get().pk)
    assert ratings() == by_the_formula([pair]) and not DueResult.objects.exists()


def test_the_sweep_queues_results_whose_message_was_lost():
    clubs.finish(clubs.running(clubs.started(2, rated=True))[0])
    make.sweep()
    assert len(ratings()) == 2 and not DueResult.objects.exists()


def test_leaderboards_leave_out_who_asks_and_a_clubs_has_only_members(pair):
    for _game in range(5):
        clubs.rated(*pair)
    clubs.work()
    assert [each.user for each in leaderboards.of_site("golf")] == list(pair)
    assert [each.user for each in leaderboards.of_club(clubs.club_of(pair[1]), "golf")] == [pair[1]]
    moderators.browser_of(pair[0]).post("/leaderboard/choice/", {"listed": "off"})
    page = moderators.browser_of(pair[1]).get("/leaderboard/golf/").text
    assert f"/players/{pair[0].pk}/" not in page and pair[1].name in page
    pair[1].suspended_until = timezone.now() + timedelta(days=1)
    pair[1].save()
    assert leaderboards.of_site("golf") == []


def test_a_deleted_account_loses_its_rating_and_changes_nobody_elses(pair):
    clubs.rated(*pair)
    kept = rating(pair[1])
    assert personal.export(pair[0])["rating_history"][0]["mu"] > 1500
    personal.erase(pair[0])
    updating.rebuild("golf")
    assert [(each.user, each.points) for each in Rating.objects.all()] == [(pair[1], kept)]


def test_a_profile_leads_with_the_rating_and_its_challenge_opens_a_rated_table_with_an_invitation(pair):
    for order in (pair, pair, pair[::-1]):
        clubs.rated(*order)
    points, browser = rating(pair[1]), moderators.browser_of(pair[0])
    page = browser.get(f"/players/{pair[1].pk}/")
    assert page.text.index(str(points)) < page.text.index("Finished games") < page.text.index("Reliability")
    assert len(page.context["rating_cards"][0].graph.line.split()) == 4
    assert [(row["above"], row["level"], row["below"]) for row in page.context["record"]] == [(2, 0, 1)]
    address = f"/new/golf/?challenge={pair[1].pk}"
    assert address in page.text
    browser.post(address, clubs.as_drawn(browser, address, "size"))
    table = pair[1].invitations.get().table
    assert (table.rated, table.size, table.host) == (True, 2, pair[0])


@pytest.mark.slow
def test_simulated_players_of_known_strength_come_out_in_order():
    found = simulation.by_strength(range(1100, 2000, 200), games=600, table_size=3, seed=1)
    assert list(found.values()) == sorted(found.values())


@pytest.mark.slow
def test_players_who_play_golf_better_than_the_easy_bot_come_out_above_it():
    found = simulation.by_level("golf", games=10, seed=1)
    assert found["easy"] < min(found["normal"], found["strong"])
