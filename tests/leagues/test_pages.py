import csv
import io
from collections import Counter
from datetime import UTC, datetime, timedelta
from itertools import combinations

import pytest
from django.test import Client
from django.utils import timezone

from games.leagues.season_page import as_text
from games.models import Club, Ending, Season, Table
from games.notices import delivery
from tests import clubs, make, moderators, people

pytestmark = pytest.mark.django_db


def send(browser, path, field, to="", **changes):
    """Send the form on a page that has this field, and follow where it leads."""
    return browser.post(to or path, clubs.as_drawn(browser, path, field) | changes, follow=True)


def spreadsheet(browser, season):
    content = browser.get(f"/seasons/{season.code}/standings.csv").content
    assert content.startswith(b"\xef\xbb\xbf")
    return list(csv.DictReader(io.StringIO(content.decode("utf-8-sig"))))


@pytest.mark.slow
def test_a_whole_season_for_sixteen_through_the_pages(time_machine, smtp):
    time_machine.move_to(datetime(2027, 3, 1, 9, tzinfo=UTC), tick=False)
    names = ["Sara", "-1", "داریوش", *(f"Friend{number}" for number in range(13))]
    users = [make.player(name) for name in names]
    organizer, *friends = browsers = [moderators.browser_of(user) for user in users]
    link = send(organizer, "/clubs/new/", "name", name="Friday <b>").context["link"]
    for browser in friends:
        assert "Welcome to" in send(browser, link, "form_id", to=link).text
    club = Club.objects.get()
    terms = {"name": "زمستان", "table_size": "4", "round_count": "۵", "round_days": "3", "pace_hours": "48"}
    send(organizer, f"/clubs/{club.code}/new-season/golf/", "name", has_final="on", board="4", rounds="1", **terms)
    season = Season.objects.get()
    page = season.get_absolute_url()
    assert page in friends[0].get("/").text
    for browser in browsers:
        assert "You are among the entrants" in browser.post(page + "enter/", follow=True).text
    assert "tables are being opened" in send(organizer, page, "table_size", to=page + "start/").text
    clubs.work()
    delivery.send_due(users[3].pk)
    assert any(page in people.text_of(mail) for mail in smtp.to(users[3].email))

    for number in range(1, 6):
        *played, slow = clubs.running(season)
        shown = friends[0].get(page)
        assert (len(played), shown.context["round"].number, len(shown.context["my_games"])) == (3, number, 1)
        for table in played:
            clubs.play_quickly(table)
        clubs.work()
        assert make.waiting(slow)[0].name in organizer.get(f"/clubs/{club.code}/organize/").text
        make.pass_time(time_machine, timedelta(days=4))
        clubs.work()
        assert make.fresh(slow).ending == Ending.LAST_DAY
        assert "too early to name a winner" in friends[0].get(slow.get_absolute_url()).text

    *regular, final = season.tables.order_by("pk")
    met = Counter(frozenset(pair) for table in regular for pair in combinations(make.users(table), 2))
    assert (len(met), set(met.values())) == (120, {1})
    leaders = [row["Player"].lstrip("'") for row in spreadsheet(organizer, season)[:4]]
    assert [user.name for user in make.users(final)] == leaders
    clubs.finish(final, *make.users(final)[::-1])
    clubs.work()
    assert [user.name for user in friends[0].get(page).context["ranking"].champions] == leaders[3:]
    rows = spreadsheet(friends[0], season)
    assert {"'-1", "داریوش"} < {row["Player"] for row in rows}
    assert all(int(row["Points"]) == sum(int(row[f"Round {n}"]) for n in range(1, 6)) for row in rows)
    assert "is the champion! Your place:" in friends[0].get("/notices/").text
    club_page = friends[0].get(club.get_absolute_url()).text
    assert "is the champion!" in club_page and "Friday <b>" not in club_page


@pytest.mark.parametrize("name", ["-1", "=1+1", "+5", "@home", "007", "1e5", "۱۲۳", "3-4", "TRUE", "May 5", ".5"])
def test_a_name_that_a_spreadsheet_would_read_as_a_value_is_kept_as_text(name):
    assert as_text(name) == "'" + name


@pytest.mark.parametrize("name", ["Mina", "Mayor", "داریوش", "R2"])
def test_an_ordinary_name_is_left_alone(name):
    assert as_text(name) == name


@pytest.mark.parametrize(
    ("game", "changes", "reason"),
    [
        ("jaliz", {"table_size": "2"}, "Select a valid choice"),
        ("jaliz", {"table_size": "7", "advanced": "on"}, "at most 6"),
        ("golf", {"rated": "on", "rounds": "1"}, "standard rules. Put the options back"),
        ("golf", {"all_at_once": "on", "round_count": "11"}, "too many rounds"),
        ("golf", {"round_days": "1"}, "longer than the time for one decision"),
        ("golf", {"pace_hours": ""}, "required"),
    ],
)
def test_the_season_form_says_what_is_wrong_and_keeps_what_was_typed(game, changes, reason):
    club = clubs.club_of()
    browser = moderators.browser_of(clubs.organizer_of(club))
    page = send(browser, f"/clubs/{club.code}/new-season/{game}/", "name", name="Spring", **changes)
    assert page.status_code == 400 and reason in page.text and 'value="Spring"' in page.text


def test_a_rated_season_of_either_game_can_be_announced_with_the_form_as_drawn():
    club = clubs.club_of()
    browser = moderators.browser_of(clubs.organizer_of(club))
    day = timezone.now().date() + timedelta(days=3)
    for game in ("jaliz", "golf"):
        send(browser, f"/clubs/{club.code}/new-season/{game}/", "name", name="Spring", rated="on", starts_on=str(day))
    assert Season.objects.filter(rated=True, due_at__isnull=False).count() == 2


def test_an_organizer_opens_a_table_without_sitting_and_a_member_with():
    member = make.player()
    club = clubs.club_of(members=[member])
    organizer, address = moderators.browser_of(clubs.organizer_of(club)), f"/new/golf/?club={club.code}"
    form = clubs.as_drawn(organizer, address, "size")
    del form["sits"]
    assert "Give a seat" in organizer.post(address, form, follow=True).text
    moderators.browser_of(member).post(address, form | {"form_id": "b"})
    assert [(table.host, table.seats.count(), table.members_only) for table in club.tables.order_by("pk")] == [
        (None, 0, True),
        (member, 1, True),
    ]
    assert "Join the table" in moderators.browser_of(member).get(Table.objects.earliest("pk").get_absolute_url()).text
    assert moderators.browser_of(make.player()).get(address).status_code == 404


def test_a_table_without_a_host_can_be_joined_by_its_link_and_tells_who_may_come():
    club = clubs.club_of()
    organizer, address = moderators.browser_of(clubs.organizer_of(club)), f"/new/golf/?club={club.code}"
    form = clubs.as_drawn(organizer, address, "size")
    del form["sits"], form["members_only"]
    link = organizer.post(address, form, follow=True).context["link"]
    assert "Melons" in Client().get(link).text
    for _guest in range(2):
        browser = moderators.browser_of(make.player())
        assert "For the club, and those invited" in browser.get(link).text
        send(browser, link, "link", to=Table.objects.get().get_absolute_url() + "room/join/")
    assert Table.objects.get().status == "running"


def test_names_at_a_table_lead_to_profiles():
    for game, query in (("golf", ""), ("jaliz", "?tap=show:farm1")):
        table = make.running(game, 3)
        first, second, _third = make.users(table)
        page = moderators.browser_of(first).get(table.get_absolute_url() + query)
        assert f'href="/players/{second.pk}/"' in page.context["board"]


def test_a_listed_club_shows_strangers_its_standings_but_none_of_its_private_tables():
    season = clubs.finish_round(clubs.started(2))
    stranger = moderators.browser_of(make.player())
    pages = [season.club.get_absolute_url(), season.get_absolute_url()]
    assert [stranger.get(page).status_code for page in pages] == [404, 404]
    Club.objects.update(listed=True)
    assert all("Winter" in (text := stranger.get(page).text) and '"/t/' not in text for page in pages)


def test_a_clubs_link_lets_a_visitor_sign_up_on_a_site_by_invitation_until_it_is_replaced(settings):
    settings.SIGNUP = "invitation"
    club, visitor = clubs.club_of(), Client()
    link = f"/clubs/join/{club.link}/"
    assert "Sign up to join" in visitor.get(link).text
    assert people.sign_up(visitor).status_code == 302
    moderators.browser_of(clubs.organizer_of(club)).post(f"/clubs/{club.code}/replace-link/")
    assert visitor.post(link).status_code == 404
