import re
from datetime import timedelta

import pytest
from django.utils import timezone
from playwright.sync_api import expect

from accounts.models import SignupLink
from games.catalog import GAMES
from games.models import Ending, Message, Origin, Table
from games.moderation import cases
from games.moderation.actions.catalog import BY_CODE
from games.moderation.models import AuditEntry, Report, Sanction
from games.tables import chat
from games.tables.history import replay, rollback
from tests import make
from tests.browser.pages import DESKTOP, PHONE, assert_sound, plain
from tests.moderators import address, do, moderator, superuser

pytestmark = pytest.mark.slow


def act(page, title, reason, button=None):
    page.get_by_label("Reason").fill(reason)
    page.get_by_role("button", name=button or title).click()
    (action,) = [each for each in BY_CODE.values() if each.title == title]
    expect(page.get_by_text(str(action.done))).to_be_visible()


def take_a_turn(page):
    """Draw, and put the card in place of one that is face down."""
    page.get_by_role("button", name="Draw a card").click()
    expect(page.locator("#discard")).to_be_visible()
    page.get_by_role("button", name=re.compile("Row .* face down")).first.click()
    expect(page.locator("#discard")).to_be_hidden()


def test_a_report_leads_to_a_rollback_and_a_replaced_player_and_the_game_plays_to_its_end(visit):
    table = make.running(options={"board": 4, "rounds": 1})
    (rude, mina), omid, judge = make.users(table), make.player("Omid"), moderator()
    url = table.get_absolute_url()
    rudes = visit(rude, url)
    take_a_turn(rudes)
    rudes.get_by_role("button", name="Chat").click()
    rudes.get_by_label("Message", exact=True).fill("I have your password, fool")
    rudes.get_by_role("button", name="Send").click()
    expect(rudes.locator("#chat li")).to_have_count(1)

    minas = visit(mina, url)
    minas.get_by_role("button", name="Chat").click()
    minas.get_by_role("link", name="All messages").click()
    minas.get_by_role("link", name="Report this message").click()
    minas.get_by_label("Abuse or harassment").check()
    minas.get_by_role("button", name="Send the report").click()
    expect(minas.get_by_text("A moderator will read your report")).to_be_visible()
    # Without scripts this tab never hears of the rollback, so its form grows stale.
    stale = visit(mina, url, java_script_enabled=False)

    admin = visit(judge, "/admin/")
    admin.get_by_role("link", name="1 open report").click()
    expect(admin.locator("li[aria-current]")).to_contain_text("I have your password, fool")
    act(admin, "Hide the message", "No threats")
    expect(minas.locator("#chat")).to_contain_text("A moderator has hidden this message.")

    admin.get_by_text("Other actions").click()
    admin.get_by_role("link", name="Roll back").click()
    admin.get_by_role("link", name="Preview move 1").click()
    expect(admin.get_by_text("Players have seen cards since then")).to_be_visible()
    expect(admin.locator("#board").get_by_role("img", name="face down")).to_have_count(8)
    act(admin, "Roll back to an earlier move", "A fresh start", "Roll back to move 1")
    expect(minas.locator("#log .undone")).to_have_count(2)

    admin.get_by_text("Other actions").click()
    admin.get_by_role("link", name="Hand a seat to a person").click()
    admin.get_by_label(re.compile(rude.name + r"\b")).check()
    admin.get_by_label("New player's name").fill("omid")
    act(admin, "Hand a seat to a person", "Threats")
    expect(visit(rude, url)).to_have_url("/")

    pages = {mina: minas, omid: visit(omid, url)}
    take_a_turn(pages[omid])
    last = rollback.last_move(table)
    stale.get_by_role("button", name="Draw a card").click()
    expect(stale.get_by_text("back to an earlier move")).to_be_visible()
    assert rollback.last_move(table) == last
    while not make.fresh(table).is_over:
        take_a_turn(pages[make.waiting(table)[0].user])

    expect(minas.locator(".result")).to_contain_text("Omid")
    assert table.ending == Ending.PLAYED and replay.matches_snapshot(table)
    assert not table.moves.filter(origin=Origin.MODERATOR).exists()
    assert [entry.action for entry in AuditEntry.objects.order_by("pk")] == ["hide_message", "roll_back", "hand_over"]
    minas.goto("/notices/")
    assert "read your report and acted on it" in plain(minas.locator("main").inner_text())


def troubled_site(root, game):
    rude, mina = make.player("Behrouz"), make.player("مینا")
    table = make.running(game, people=[rude, mina], bots=1, title="Friday night", pace_hours=24)
    for _ in range(14):
        make.step(table)
    for user, text in [(mina, "سلام! موفق باشید"), (rude, "Give me that melon or else " + "!" * 200), (mina, "No.")]:
        chat.say(table.pk, user, text)
    message = Message.objects.get(user=rude)
    cases.report(mina, "abuse", "He does this\nin every game.", player=rude, table=table, message=message)
    cases.report(mina, "mistake", "My move was made twice.", player=None, table=table, message=None)
    do(root, rude, "mute", length=24, reason="Threats in the chat")
    cases.appeal(Sanction.objects.get(), "It was a joke.")
    do(root, rude, "warn", reason="Second time")
    do(root, None, "post_notice", text="The site will be down for an hour on Friday.", length=24)
    Table.objects.update(failures=3, last_error="move_bot: KeyError", active_at=timezone.now() - timedelta(days=4))
    return table, rude, mina, message


@pytest.mark.parametrize(("width", "scheme"), [(PHONE, "light"), (DESKTOP, "dark")])
def test_the_moderators_and_the_players_pages_are_sound(visit, width, scheme):
    root = superuser()
    table, rude, mina, message = troubled_site(root, "jaliz")
    lists = ["moderation/report", "moderation/appeal", "games/table", "games/seat", "games/move", "accounts/user"]
    SignupLink.objects.create(note="For Nima")
    visits = {
        root: [
            *("/admin/", "/admin/moderation/auditentry/?did=mute", *(f"/admin/{each}/" for each in lists)),
            *(address(table), address(table, "roll_back"), address(table, "extend"), address(Report.objects.first())),
            *("/admin/accounts/signuplink/", "/admin/site/make_link/"),
            *(address(rude), address(rude, "suspend"), f"{address(rude, 'deals')}?with={mina.pk}"),
        ],
        mina: [f"/report/message/{message.pk}/", "/reports/", f"/block/{rude.pk}/", f"/t/{table.code}/options/"],
        rude: ["/appeal/"],
        None: ["/admin/login/"],
    }
    for user, urls in visits.items():
        page = visit(user, urls[0], width=width, color_scheme=scheme)
        for url in urls:
            assert page.goto(url).ok
            assert_sound(page)


@pytest.mark.parametrize("game", GAMES)
def test_every_games_board_is_drawn_for_a_preview_and_for_a_look_at_the_cards(visit, game):
    root = superuser()
    table, *_others = troubled_site(root, game)
    page = visit(root, f"{address(table, 'roll_back')}?move={rollback.points(table)[-1]}")
    assert_sound(page)
    page.goto(address(table))
    in_passing = page.locator("#board").aria_snapshot()
    page.get_by_text("Other actions").click()
    page.get_by_role("link", name="Look at the hidden cards").click()
    page.get_by_label("Reason").fill("A charge of cheating")
    page.get_by_role("button", name="Look at the hidden cards").click()
    expect(page.get_by_text("This look is in the audit log")).to_be_visible()
    assert page.locator("#board").aria_snapshot() != in_passing
    assert_sound(page)
