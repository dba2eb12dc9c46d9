from datetime import timedelta

import pytest
from django.utils import timezone

from games.lobby import finding
from games.models import Block, CardViewer, GameSearch, Rating, Table
from games.notices import inbox
from games.tables.clocks import holidays
from tests import clubs, make, moderators

pytestmark = pytest.mark.django_db


def seeker(rating=None, *, user=None, pace=24, size=2, game="golf", **wishes):
    user = user or make.player()
    if rating:
        Rating.objects.create(user=user, game=game, mu=rating, sigma=60, lost_to_bots=0, games=9, games_with_people=9)
    finding.ask(user, game, pace, size, **{"rated": True, "min_reliability": 0, "bots_after": None} | wishes)
    return user


def seated():
    return [set(make.users(table)) for table in Table.objects.filter(status="running").order_by("pk")]


@pytest.fixture
def wait(time_machine):
    def wait(**length):
        time_machine.move_to(timezone.now() + timedelta(**length))
        clubs.work()

    return wait


def test_those_who_chose_the_same_game_and_pace_are_seated_in_a_rated_game(wait):
    first, _slower, _other_game, second = seeker(), seeker(pace=48), seeker(game="jaliz", size=4), seeker()
    wait(hours=1)
    assert seated() == [{first, second}] and GameSearch.objects.count() == 2
    assert (Table.objects.get().rated, Table.objects.get().pace_hours) == (True, 24)


def test_a_game_is_friendly_unless_everybody_asked_for_a_rated_one():
    seeker(), seeker(rated=False)
    clubs.work()
    assert not Table.objects.get().rated


def test_near_ratings_are_seated_at_once_and_far_ones_after_a_wait(wait):
    low, high = seeker(1200), seeker(1900)
    clubs.work()
    assert seated() == []
    near = seeker(1850)
    clubs.work()
    assert seated() == [{high, near}]
    far = seeker(2100)
    wait(minutes=10)
    assert seated()[1] == {low, far}


def test_a_smaller_table_than_usual_starts_after_a_wait(wait):
    users = {seeker(game="jaliz", size=4) for _ in range(3)}
    clubs.work()
    assert seated() == []
    wait(minutes=10)
    assert seated() == [users]


def test_blocks_and_the_least_reliability_hold_in_both_directions(wait):
    late = make.player()
    CardViewer.objects.create(table=make.open_table(), user=late, on_time=5, late=5)
    seeker(user=late)
    strict, blocked = seeker(min_reliability=70), seeker(min_reliability=70)
    Block.objects.create(by=blocked, user=strict)
    wait(days=1)
    assert seated() == []


def test_bots_are_offered_after_the_chosen_wait_and_seated_only_on_request(wait):
    user = seeker(size=3, bots_after=timedelta(minutes=15))
    browser = moderators.browser_of(user)
    wait(minutes=14)
    assert "Start now with bots" not in browser.get("/find/").text and not inbox.latest(user)
    wait(minutes=1)
    wait(hours=2)
    [notice] = inbox.latest(user)
    assert "Bots can take the free seats" in notice.sentences[0] and seated() == []
    assert "Start now with bots" in browser.get(notice.step.path).text
    assert browser.post("/find/golf/bots/")["Location"] == Table.objects.get().get_absolute_url()
    assert seated() == [{user, None}] and Table.objects.get().size == 3


def test_the_open_page_leads_to_the_game_that_was_found():
    browser = moderators.browser_of(make.player())
    browser.post("/find/", {"game": "golf", "pace_hours": "۲۴", "bots_after": ""})
    poll = f"/find/?shown={browser.get('/find/').context['shown']}"
    assert browser.get(poll, headers={"HX-Request": "true"}).status_code == 204
    for _other in range(GameSearch.objects.get().size - 1):
        seeker(size=GameSearch.objects.first().size)
    clubs.work()
    assert browser.get(poll, headers={"HX-Request": "true"})["HX-Redirect"] == Table.objects.get().get_absolute_url()


def test_a_search_stops_after_a_week_and_says_so(wait):
    user = seeker()
    wait(days=7)
    assert not GameSearch.objects.exists() and "has stopped" in inbox.latest(user)[0].sentences[0]


def test_nobody_is_seated_who_has_gone_on_holiday(wait):
    holidays.begin(seeker(), 3)
    seeker()
    wait(hours=1)
    assert seated() == []


def test_starting_with_bots_takes_no_other_searcher_along(wait):
    eager, _patient = (seeker(game="jaliz", size=4, bots_after=timedelta()) for _ in range(2))
    finding.start_with_bots(eager, "jaliz")
    assert seated() == [{eager, None}] and GameSearch.objects.count() == 1
