import re
from datetime import timedelta
from random import Random

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from accounts.models import SignupLink
from games.catalog import GAMES
from games.models import Heartbeat, Message, Notice, Table
from games.moderation import cases, deals
from games.moderation.actions import catalog
from games.moderation.models import Appeal, AuditEntry, Report, Sanction
from games.moderation.site import SECTIONS
from games.rules.contract import SPECTATOR
from games.tables import chat
from games.tables.clocks import outages
from games.tables.history import log
from tests import make
from tests.moderators import address, browser_of, do, held, send, superuser, text_of

LISTS = [f"/admin/{label}/{model}/" for label, model, _title in SECTIONS if model != "signuplink"]
MARKUP = "<img src=x onerror=a()>\"'{{7|add:7}}{%x%}%(name)s"


def targets(mod, text="Words", game="golf"):
    """A row of every kind, each with the actions on it."""
    player, reporter = make.player(text, verified_address=""), make.player()
    table = make.running(game, people=[player, reporter], bots=1, title=text, pace_hours=24)
    for _ in range(6):
        make.step(table)
    chat.say(table.pk, player, text)
    for subject in ({"message": Message.objects.last()}, {"message": None}):
        cases.report(reporter, "abuse", f"{text}\n{text}", player=player, table=table, **subject)
    do(mod, player, "warn", reason=text)
    do(mod, table, "lock_chat", reason=text)
    do(mod, None, "post_notice", text=f"{text}\n{text}", length=1, reason=text)
    cases.appeal(Sanction.objects.last(), f"{text}\n{text}")
    return {
        table: [*catalog.ON_TABLE, *catalog.ON_MESSAGE],
        player: catalog.ON_PLAYER,
        Report.objects.first(): catalog.ON_REPORT,
        Appeal.objects.last(): catalog.ON_APPEAL,
        None: catalog.ON_SITE,
        table.seats.first(): [],
        table.moves.order_by("number").first(): [],
        AuditEntry.objects.last(): [],
    }


def pages(rows):
    table, player, *_others = rows
    return [
        *("/admin/", *LISTS),
        *(address(row) for row in rows if row),
        *(address(row, action.code) for row, actions in rows.items() for action in actions),
        f"{address(table, 'roll_back')}?move=1",
        f"{address(table, 'hide_message')}?message={Message.objects.last().pk}",
        f"{address(player, 'deals')}?with={Report.objects.first().by_id}",
    ]


def test_markup_and_template_syntax_in_any_text_stay_text_in_the_admin_and_on_the_players_pages():
    root = superuser()
    rows = targets(root, MARKUP)
    table, player, report, *_others = rows
    theirs = [f"/report/message/{report.message_id}/", f"/report/table/{table.code}/", f"/block/{player.pk}/"]
    visits = [(root, pages(rows)), (player, ["/appeal/"]), (report.by, [*theirs, "/reports/"])]
    shown = 0
    for user, urls in visits:
        client = browser_of(user)
        for url in urls:
            response = client.get(url)
            page = response.content.decode()
            assert response.status_code == 200, url
            assert "<img src=x" not in page and "&amp;lt;img" not in page, url
            assert page.count("&lt;img src=x") == page.count("{{7|add:7}}{%x%}%(name)s"), url
            assert not re.search(r"<style|<[^>]* (style|on\w+)=[\"']|<script(?![^>]* src=)", page), url
            shown += MARKUP in text_of(response)
    assert shown > 30


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.slow
def test_no_page_changes_when_all_that_a_spectator_may_not_know_is_dealt_afresh(game, time_machine):
    time_machine.move_to(timezone.now(), tick=False)
    root = superuser()
    rows = targets(root, game=game)
    table, client = next(iter(rows)), browser_of(root)
    rules, seed = table.played.rules, table.seed

    def everything():
        return {url: re.sub(r'value="\w{16,}"', "", client.get(url).content.decode()) for url in pages(rows)}

    before = everything()
    for secret in (seed, table.link, table.moves.exclude(action="").first().action):
        assert not any(secret in page for page in before.values())
    afresh = rules.sample(rules.view(table.read_state(), SPECTATOR), Random(1))
    assert afresh != table.read_state()
    active_at = table.active_at
    assert make.put(table, afresh).active_at == active_at
    assert everything() == before


@pytest.mark.parametrize(
    "query",
    [
        "games/table/?seed__startswith=a",
        "games/table/?state__contains=a",
        "games/seat/?orders__contains=a",
        "games/seat/?table__seed__gt=8",
        "games/move/?action__contains=a",
        "games/move/?happenings__regex=a",
        "accounts/user/?password__startswith=m",
        "accounts/user/?email__startswith=m",
    ],
)
def test_a_list_cannot_be_filtered_by_a_secret(query):
    assert browser_of(superuser()).get(f"/admin/{query}").status_code == 400


def test_no_row_can_be_added_edited_or_deleted_even_by_a_superuser():
    root = superuser()
    client = browser_of(root)
    for row in filter(None, targets(root)):
        page = address(row)
        assert client.post(page, {"reason": "Changed"}).status_code == 405
        assert client.post(page.replace("change/", "delete/"), {"post": "yes"}).status_code == 404
    for url in LISTS:
        assert client.post(url, {"action": "delete_selected", "_selected_action": 1}).status_code == 405
        assert client.get(f"{url}add/").status_code == 404
    for url in ("/admin/auth/group/", "/admin/account/emailaddress/", "/admin/autocomplete/"):
        assert client.get(url).status_code == 404


def test_every_action_needs_a_reason_and_its_permission():
    root, staff = superuser(), make.player(is_staff=True)
    rows = targets(root)
    logged = AuditEntry.objects.count()
    for row, actions in rows.items():
        for action in actions:
            assert "reason" in send(root, row, action.code, reason=" \u200b").context["form"].errors
            assert send(staff, row, action.code).status_code == 403
    assert AuditEntry.objects.count() == logged
    assert {browser_of(staff).get(url).status_code for url in LISTS} == {403}


@pytest.mark.slow
@pytest.mark.parametrize("typed", ["\u200b", "9" * 30, "#" + "9" * 30, "²", "-1", "%", "۱"])
def test_whatever_is_typed_into_a_list_or_a_form_gets_a_page(typed):
    root = superuser()
    rows, client = targets(root), browser_of(root)
    for url in LISTS:
        for name in ["q", "p", "o", *(spec.parameter_name for spec in client.get(url).context["cl"].filter_specs)]:
            assert client.get(url, {name: typed}).status_code == 200, (url, name)
    table, player, *_others = rows
    names = ["move", "seen", "before", "message", "report", "seat", "epoch", "with", "other", "chat_before"]
    form = dict.fromkeys(names, typed)
    for url in (address(table), address(player, "deals"), address(table, "roll_back"), address(table, "hide_message")):
        assert client.get(url, form).status_code == 200
    for code in ("roll_back", "extend", "hide_message"):
        assert send(root, table, code, **form).status_code == 400


def test_a_superuser_makes_a_sign_up_link_and_withdraws_it():
    client = browser_of(superuser())
    form = {"text": "Sara", "uses": "۲", "length": 24, "reason": "A friend"}
    listed = client.post("/admin/site/make_link/", form, follow=True)
    link = SignupLink.objects.get()
    assert link.get_absolute_url() in listed.text and "Uses left: 2." in text_of(listed)
    listed = client.post(address(link, "withdraw_link"), {"reason": "Sent astray"}, follow=True)
    link.refresh_from_db()
    assert not link.is_usable and link.token not in listed.text


def test_tables_are_found_by_link_number_title_player_game_state_and_idle_time(mod, time_machine):
    idle = make.running(people=[make.player("علي"), make.player()], title="Friday night")
    time_machine.shift(timedelta(days=4))
    busy, unstarted, client = make.running(), make.open_table(), browser_of(mod)

    def found(**query):
        return client.get("/admin/games/table/", query).context["cl"].result_list

    assert found() == found(game="golf", state="", player="", idle="") == [unstarted, busy, idle]
    for typed in (f"https://example.com/t/{idle.code}/", str(idle.pk), "FRIDAY", "علی", "لي"):
        assert found(q=typed) == [idle]
    assert found(player="علی") == found(idle=3) == found(state="stalled") == [idle]
    assert (found(state="open"), found(state="running"), found(player="Nobody")) == ([unstarted], [busy, idle], [])


def test_lists_page_through_everything_without_counting_and_in_a_fixed_number_of_queries(mod):
    client = browser_of(mod)

    def queries(url):
        with CaptureQueriesContext(connection) as captured:
            client.get(url)
        counts = [query["sql"] for query in captured if "COUNT(" in query["sql"]]
        # The header counts the reader's own turns and notices.
        assert all(f"user_id = {mod.pk}" in sql.replace('"', "") for sql in counts), url
        return len(captured)

    make.running()
    few = [queries(url) for url in LISTS]
    host = make.player()
    made = [make.running(people=[host], bots=1) for _ in range(32)]
    assert [queries(url) for url in LISTS] == few
    first = client.get("/admin/games/table/").context["cl"]
    second = client.get(f"/admin/games/table/{first.next_page}").context["cl"]
    assert ([*first.result_list, *second.result_list][:32], second.next_page) == (made[::-1], "")


def test_the_first_page_lists_what_is_wrong_and_nothing_that_is_not(mod, time_machine):
    stalled, slow = make.running(title="Stalled"), make.running(title="Slow", pace_hours=168)
    time_machine.shift(timedelta(days=4))
    failing, working = make.running(title="Failing"), make.running(title="Working")
    Table.objects.filter(pk=failing.pk).update(failures=3, last_error="move_bot: KeyError")
    Table.objects.filter(pk=working.pk).update(failures=1)
    Notice.objects.update(due_at=None)
    first = browser_of(mod).get("/admin/")
    assert (list(first.context["stalled"]), list(first.context["failing"])) == ([stalled], [failing])
    for said in ("move_bot: KeyError", "The worker has never run", "No mail is held up"):
        assert said in text_of(first)
    outages.beat(Heartbeat.SWEEP)
    later = timezone.now() + timedelta(minutes=5)
    slow.notices.filter(kind="turn").update(due_at=later, attempts=1, last_error="451 for a@example.com")
    words = text_of(browser_of(mod).get("/admin/"))
    assert "The worker is running" in words and "Mail is not going out: 1 message" in words
    assert "a@example.com" not in words


def test_the_deals_of_two_players_are_those_of_the_log_and_stay_theirs_when_a_seat_is_handed_on(mod):
    table = make.running("jaliz", people=3)
    first, second, _third = seats = make.seats(table)
    rules = table.played.rules

    def between():
        told = [each for move in table.moves.all() for each in log.told(table, move, SPECTATOR)]
        return [deal for deal in filter(None, map(rules.deal, told)) if {deal.giver, deal.taker} == {0, 1}]

    make.play_until(table, lambda table: table.last_move % 10 == 0 and len(between()) >= 2)
    made, newcomer = between(), make.player()
    do(mod, table, "hand_over", seat=held(second), person=newcomer.name)
    comparison = deals.compare(first.user, second.user)
    assert len(comparison.tables[0][1]) == len(made)
    given = sum(len(deal.given if seats[deal.giver] is first else deal.paid) for deal in made)
    assert comparison.tallies[0][1].given == comparison.tallies[1][1].received == given
    assert deals.compare(first.user, newcomer).tables == [(table, [])]
    assert f" to {second.name}: " in text_of(browser_of(mod).get(address(first.user, "deals"), {"other": second.name}))
