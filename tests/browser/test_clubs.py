"""Clubs, seasons and ratings in a real browser."""

from datetime import timedelta

import pytest
from playwright.sync_api import expect

from games.lobby import finding
from games.models import Club, Control, Season, Seat
from tests import clubs, make
from tests.browser.pages import DESKTOP, assert_sound

pytestmark = pytest.mark.slow


def test_a_club_runs_a_season_without_javascript(visit):
    organizer = visit(make.player("Sara"), "/clubs/", java_script_enabled=False)
    organizer.get_by_role("link", name="Found a club").click()
    organizer.get_by_label("The club’s name").fill("Melons")
    organizer.get_by_role("button", name="Found the club").click()
    friend = visit(make.player("Omid"), organizer.get_by_label("The link to join by").input_value())
    friend.get_by_role("button", name="Join the club").click()
    expect(friend.get_by_text("Welcome to")).to_be_visible()

    organizer.get_by_role("link", name="New season").click()
    organizer.get_by_role("link", name="Golf").click()
    organizer.get_by_label("The season’s name").fill("Winter")
    organizer.get_by_label("Games for each player").fill("۱")
    organizer.get_by_role("button", name="Open the season for entries").click()
    organizer.get_by_role("button", name="Join this season").click()
    organizer.get_by_role("button", name="Start the season now").click()
    expect(organizer.get_by_role("alert")).to_contain_text("needs at least 2")
    friend.goto("/")
    friend.get_by_role("link", name="Winter").click()
    friend.get_by_role("button", name="Join this season").click()
    expect(friend.get_by_text("You are among the entrants")).to_be_visible()
    organizer.get_by_role("button", name="Start the season now").click()
    expect(organizer.get_by_text("The next tables are being opened")).to_be_visible()

    # A page with scripts shows the tables as soon as a worker has opened them.
    friend.reload()
    clubs.work()
    friend.get_by_role("link", name="Round 1").click()
    expect(friend.locator("#board")).to_be_visible()
    clubs.finish_season(Season.objects.get())
    friend.get_by_role("link", name="The season’s standings").last.click()
    expect(friend.locator(".champion")).to_contain_text("Sara")
    friend.get_by_text("Points, ties").click()
    with friend.expect_download() as download:
        friend.get_by_role("link", name="Download for a spreadsheet").click()
    assert download.value.suggested_filename == "Winter.csv"


@pytest.mark.parametrize(("language", "options"), [("fa", {}), ("ar", {"width": DESKTOP, "color_scheme": "dark"})])
def test_every_page_is_sound(visit, language, options):
    organizer, *others = users = [make.player(name) for name in ("سارا", "Omid", "W" * 24, "ليلى", "Nima", "Tara")]
    club = clubs.club_of(organizer, others, listed=True)
    Club.objects.update(name="باشگاه جمعه", description="هر هفته یک بازی")
    season = clubs.finish_round(clubs.started(users[:5], club=club, name="زمستان", rated=True, has_final=True))
    entering = clubs.announced(others[:2], "jaliz", club=club, name="بهار", table_size=4)
    table = next(table for table in clubs.running(season) if organizer not in make.users(table))
    Seat.objects.filter(table=table, prompt="").update(control=Control.AWAY)
    finding.ask(organizer, "golf", 24, 2, rated=True, min_reliability=0, bots_after=timedelta())
    home = club.get_absolute_url()
    paths = [home, home + "members/", home + "new-season/", season.get_absolute_url(), f"/players/{others[0].pk}/"]
    if language == "fa":
        paths += [home + "organize/", home + "leaderboard/golf/", home + "settings/", entering.get_absolute_url()]
        paths += [table.get_absolute_url() + "organize/", "/clubs/", "/find/", f"/new/golf/?club={club.code}"]
    page = visit(organizer, paths[0], language=language, **options)
    for path in paths:
        assert page.goto(path).ok
        page.evaluate("document.querySelectorAll('main details').forEach((each) => each.open = true)")
        assert_sound(page)
