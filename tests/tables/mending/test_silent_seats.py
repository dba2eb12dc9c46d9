from datetime import timedelta

import pytest
from django.test import Client
from django.urls import reverse

from games.models import Table, Vote
from games.tables import votes
from games.tables.clocks import holidays
from tests import make, moderators
from tests.moderators import browser_of, heard, text_of
from tests.tables.mending.steps import answer_at_home, ask, family, link_for_a_friend, seat_of, seat_seen

pytestmark = pytest.mark.django_db


def stalled(size=3, **terms):
    """A table, the seat that it waits for, and the others' players."""
    table = family(size, **{"pace_hours": None, **terms})
    [silent] = make.waiting(table)
    return table, silent, [user for user in make.users(table) if user != silent.user]


def is_away(table, seat):
    return make.seats(table)[seat.number].is_away


@pytest.mark.parametrize(("terms", "hours"), [({}, 72), ({"pace_hours": 24, "moves_on_request": True}, 24)])
def test_a_bot_takes_a_silent_seat_only_in_time_and_by_agreement_and_gives_it_back(wait, terms, hours):
    table, silent, (first, second) = stalled(**terms)
    wait(timedelta(hours=hours - 1))
    ask(table, first, "to_bot", seat=silent.number)
    assert not table.requests.exists()
    wait(timedelta(hours=2))
    assert "has gone quiet" in browser_of(first).get(table.get_absolute_url()).text
    ask(table, first, "to_bot", seat=silent.number)
    assert not is_away(table, silent) and "asks to let a bot play for you" in heard(silent.user)
    answer_at_home(second)
    assert is_away(table, silent)
    browser_of(silent.user).post(f"/t/{table.code}/take-back/", {"stamp": "0.a"})
    assert not is_away(table, silent)


@pytest.mark.parametrize("meanwhile", ["nothing", "comes back", "goes on holiday"])
def test_a_friend_takes_a_silent_seat_unless_its_player_is_back_or_on_holiday(wait, meanwhile):
    table, silent, (first, second) = stalled()
    wait(timedelta(days=4))
    ask(table, first, "to_friend", seat=silent.number)
    assert link_for_a_friend(table, first) is None
    answer_at_home(second)
    link = link_for_a_friend(table, first)
    assert link and link_for_a_friend(table, silent.user) is None
    if meanwhile == "comes back":
        browser_of(silent.user).post(f"/t/{table.code}/take-back/", {"stamp": "0.a"})
    elif meanwhile == "goes on holiday":
        holidays.begin(silent.user, 3)
    browser_of(first).post(link)
    (friend := Client()).post(link, {"name": "Dara"})
    assert seat_seen(friend, table) == (silent.number if meanwhile == "nothing" else None)
    assert ("Dara has taken over your seat" in heard(silent.user)) == (meanwhile == "nothing")
    assert Client().post(link, {"name": "Eli"}).status_code == 404


def test_a_lone_voter_may_choose_only_a_bot(wait):
    table, silent, [other] = stalled(2)
    wait(timedelta(days=4))
    ask(table, other, "to_friend", seat=silent.number)
    assert not table.requests.exists()
    ask(table, other, "to_bot", seat=silent.number)
    assert is_away(table, silent)


def test_a_second_player_who_has_vanished_does_not_hold_up_the_vote_for_ever(wait):
    table, silent, (first, _gone) = stalled()
    wait(timedelta(days=4))
    ask(table, first, "to_bot", seat=silent.number)
    wait(timedelta(days=4))
    answer_at_home(first)
    assert is_away(table, silent)


def test_a_move_ends_the_request(wait):
    table, silent, (first, second) = stalled()
    wait(timedelta(days=4))
    ask(table, first, "to_bot", seat=silent.number)
    make.step(table)
    assert 'name="answer"' not in browser_of(second).get("/").text


@pytest.mark.parametrize("rated", [False, True])
def test_i_hand_my_own_seat_to_a_friend_at_a_friendly_table(rated):
    table = family()
    Table.objects.update(rated=rated)
    seat, friend = seat_of(table, "Bea"), browser_of(make.player())
    ask(table, seat.user, "hand_on")
    link = link_for_a_friend(table, seat.user)
    assert bool(link) != rated
    if link:
        assert "You already have a seat" in browser_of(seat_of(table, "Cem").user).get(link, follow=True).text
        friend.get(link)
        assert seat_seen(browser_of(seat.user), table) == seat.number
        friend.post(link)
        assert (seat_seen(friend, table), seat_seen(browser_of(seat.user), table)) == (seat.number, None)


def test_a_pause_shows_at_home_and_does_not_wait_for_somebody_on_holiday():
    table = family()
    first, second, away = make.users(table)
    holidays.begin(away, 3)
    votes.vote(table.pk, first, Vote.PAUSE)
    assert "Pause the game?" in browser_of(second).get("/").text
    votes.vote(table.pk, second, Vote.PAUSE)
    assert make.fresh(table).is_paused


def test_a_report_that_nobody_may_judge_says_so_until_the_owner_makes_another_superuser():
    owner, uncle = moderators.superuser(), make.player("Uncle")
    table = make.running(people=[owner, writer := make.player()])
    browser = browser_of(writer)
    said = text_of(
        browser.post(reverse("report_table", args=[table.code]), {"ground": "other", "text": "Oops"}, follow=True)
    )
    assert "Nobody can judge this report" in said and "Your table can agree" in said and "A moderator will" not in said
    page = text_of(browser_of(owner).get(reverse("admin:accounts_user_change", args=[writer.pk])))
    assert "Make a recovery link: This player has a confirmed address" in page
    moderators.do(owner, uncle, "appoint", role="superuser")
    uncle.refresh_from_db()
    assert uncle.is_superuser and "Nobody can judge" not in browser.get(reverse("my_reports")).text
