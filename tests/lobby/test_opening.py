from random import Random

import pytest
from django.test import Client
from django.urls import reverse

from accounts.limits import LIMITS
from games.boards import boards
from games.models import Status, Table
from tests.make import player, seats

pytestmark = pytest.mark.django_db
USUAL = {"company": "friends", "size": "3", "pace_hours": "48", "board": "6", "rounds": "3"}
NEW = "/new/golf/"


@pytest.fixture
def host(client):
    client.force_login(player())
    return client


@pytest.mark.parametrize("game", boards())
def test_the_untouched_form_opens_a_private_table(host, game):
    form = host.get(reverse("new_table", args=[game])).context["form"]
    answer = host.post(reverse("new_table", args=[game]), form.as_first_shown().data.dict())
    table = Table.objects.get()
    assert answer.url == table.get_absolute_url()
    assert (table.status, table.public, table.size) == (Status.OPEN, False, boards()[game].usual_seats)
    assert table.read_options() == table.played.rules.newest(table.played.rules.options_type())


def test_every_choice_reaches_the_table(host):
    choices = {"company": "anybody", "size": "۴", "bots": "2", "level": "easy", "min_reliability": "85", "rounds": "٥"}
    host.post(NEW, {**USUAL, **choices, "pace_hours": "", "title": " Friday\u202e\nnight "})
    table = Table.objects.get()
    assert (table.title, table.public, table.size) == ("Friday night", True, 4)
    assert (table.min_reliability, table.pace_hours, table.read_options().rounds) == (85, None, 5)
    assert [seat.level for seat in seats(table)[1:]] == ["easy", "easy"]


@pytest.mark.parametrize(("company", "on_request"), [("friends", True), ("anybody", False)])
def test_only_friends_can_make_overdue_moves_wait_for_a_request(host, company, on_request):
    host.post(NEW, {**USUAL, "company": company, "moves_on_request": "on"})
    assert Table.objects.get().moves_on_request is on_request


def test_a_game_against_only_bots_starts_at_once_with_no_clock(host):
    host.post(NEW, {**USUAL, "company": "bots"})
    table = Table.objects.get()
    assert (table.status, table.pace_hours, len(seats(table))) == (Status.RUNNING, None, 3)


@pytest.mark.parametrize(
    ("fault", "reason"), [({"bots": "2"}, "no seat for another person"), ({"rounds": "99"}, "Enter 18 or less.")]
)
def test_a_refused_form_gives_the_reason_and_keeps_the_rest(host, fault, reason):
    answer = host.post(NEW, {**USUAL, **fault, "title": "Kept"})
    assert answer.status_code == 400
    assert reason in answer.text
    assert 'value="Kept"' in answer.text
    assert not Table.objects.exists()


def test_the_estimate_grows_with_the_game(host):
    def days(**choices):
        return int(host.get(reverse("estimate", args=["golf"]), {**USUAL, **choices}).text.split()[1])

    assert days(rounds="1") < days(rounds="2") < days(rounds="2", board="9")


def test_the_estimate_for_four_at_jaliz_is_the_models_and_the_boxes(host):
    assert host.get("/new/jaliz/").context["estimate"] == "About 15 to 19 days, or 45 to 90 minutes in one sitting."


def test_the_form_remembers_the_last_table_that_was_set_up_and_says_what_is_unusual(host):
    host.post(NEW, {**USUAL, "size": "5", "pace_hours": "", "rounds": "2", "full_accounts_only": "on", "title": "Once"})
    host.post(reverse("quick_game", args=["golf"]))
    form = host.get("/new/", follow=True).context["form"]
    assert [form[name].value() for name in ("company", "size", "pace_hours", "title")] == ["friends", 5, None, None]
    assert form.unusual_choices() == ["2 rounds", "Full accounts only"]


def test_a_search_is_offered_only_where_there_are_strangers(host):
    assert "Find me a game" not in host.get("/").text
    for _stranger in range(10):
        player()
    assert "Find me a game" in host.get("/").text


def test_a_guest_keeps_the_way_to_learn(client):
    client.post(reverse("quick_game", args=["golf"]))
    assert all(reverse("guided_game", args=[game]) in client.get("/").text for game in boards())


def test_asking_for_the_estimate_without_scripts_opens_nothing(host):
    assert "in one sitting" in host.post(NEW, {**USUAL, "preview": ""}).text
    assert not Table.objects.exists()


def test_a_double_click_opens_one_table(host):
    assert host.post(NEW, USUAL).url == host.post(NEW, USUAL).url
    assert Table.objects.count() == 1


def test_opening_tables_is_limited(host, settings):
    settings.RATE_LIMITS_ON = True
    tries = range(LIMITS["table"].times + 1)
    answers = [host.post(NEW, {**USUAL, "company": "bots", "title": str(n)}) for n in tries]
    assert [answer.status_code for answer in answers[-2:]] == [302, 429]
    assert "Try again in" in answers[-1].text


@pytest.mark.parametrize("game", boards())
def test_a_visitor_plays_against_bots_with_one_button(game):
    visitor = Client()
    assert reverse("quick_game", args=[game]) in visitor.get("/").text
    visitor.cookies["time_zone"] = "Asia/Tehran"
    answer = visitor.post(reverse("quick_game", args=[game]))
    table = Table.objects.get()
    assert (answer.url, table.status) == (table.get_absolute_url(), Status.RUNNING)
    assert (table.host.is_guest, table.host.time_zone) == (True, "Asia/Tehran")


def test_a_closed_site_has_no_guests(client, settings):
    settings.SIGNUP = "closed"
    assert reverse("quick_game", args=["golf"]) not in client.get("/").text
    assert client.post(reverse("quick_game", args=["golf"])).status_code == 403


@pytest.mark.parametrize("game", boards())
@pytest.mark.slow
def test_no_damage_to_the_form_is_a_server_error(host, game):
    address, rng = reverse("new_table", args=[game]), Random(1)
    form = host.get(address).context["form"]
    usual, names = form.as_first_shown().data.dict(), [*form.fields, *form.game_options.fields]
    for _ in range(25):
        damage = {name: rng.choice(["", "\0", "-1", "7", "9" * 99, "<b>", "۳"]) for name in rng.sample(names, 2)}
        before = Table.objects.count()
        status = host.post(address, {**usual, **damage}).status_code
        assert status == 302 or (status in (400, 409) and Table.objects.count() == before)


def test_seven_players_are_refused_the_advanced_game_before_and_on_sending(host):
    seven = {"company": "friends", "size": "7", "advanced": "on"}
    reason = host.get(reverse("estimate", args=["jaliz"]), seven).text
    assert "6" in reason or "six" in reason
    assert reason in host.post("/new/jaliz/", seven).context["form"].non_field_errors()
    assert not Table.objects.exists()


@pytest.mark.parametrize(
    ("pace", "window", "minutes"), [("1", "", 15), ("168", "", 720), ("24", "60", 60), ("1", "60", None)]
)
def test_the_window_for_offers_is_shorter_than_the_pace(host, pace, window, minutes):
    host.post("/new/jaliz/", {"company": "friends", "size": "3", "pace_hours": pace, "window_minutes": window})
    assert Table.objects.values_list("window_minutes", flat=True).first() == minutes
