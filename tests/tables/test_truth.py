"""Where a seat changes hands, a player leaves or a link is followed late, everybody is told the same, true thing."""

import re
from datetime import timedelta
from urllib.parse import urlsplit

import pytest
from django.core import mail
from django.test import Client
from django.utils import timezone

from accounts import personal
from accounts.models import User
from games import tasks
from games.lobby import invitations, rematch, waiting_room
from games.models import Control, Ending, Hold, Notice, Seat, Status, Vote
from games.notices import delivery, inbox, unsubscribe
from games.tables import votes
from games.tables.clocks import holidays
from games.tables.locking import lock_table
from games.tables.seats import resigning
from tests import clubs, make, moderators
from tests.moderators import browser_of, do, heard, held, text_of
from tests.services.visitor import Page

pytestmark = pytest.mark.django_db

SHORT = {"rounds": 1, "board": 4}


@pytest.fixture
def mod():
    return moderators.moderator()


def page(user, table, tail=""):
    return text_of((browser_of(user) if user else Client()).get(table.get_absolute_url() + tail, follow=True))


def mails_to(user, time_machine):
    """All that is owed to the player, as mail."""
    mail.outbox.clear()
    time_machine.move_to(timezone.now() + timedelta(minutes=15))
    delivery.send_due(user.pk)
    return [moderators.plain(f"{each.subject}\n{each.body}") for each in mail.outbox]


def test_the_log_notices_and_mail_keep_who_held_a_seat_before_it_was_handed_over(mod, time_machine):
    table = make.running(people=[make.player("Omid"), make.player("Sara")], pace_hours=1, public=True)
    (late,), newcomer = make.waiting(table), make.player("Nima")
    (other,) = (user for user in make.users(table) if user != late.user)
    make.pass_time(time_machine, timedelta(minutes=61))
    do(mod, late.user, "suspend", length=24)
    do(mod, table, "hand_over", seat=held(late), person="Nima")

    name = late.user.name
    for told in (page(other, table, "log/"), page(newcomer, table, "log/"), page(None, table, "log/")):
        assert f"{name} ran out of time" in told and f"taken {name} out of the game" in told and f"{name} draws" in told
        assert not re.search("(Nima|You) (ran out|has left|leave|draw)", told)
    for told in (heard(other), " ".join(mails_to(other, time_machine))):
        assert f"taken {name} out" in told and f"the seat of {name} to Nima" in told and "has left" not in told
    assert "Nima" not in page(other, table, "replay/?move=3").partition("Whose view")[0]
    assert "handed your seat" in heard(late.user)
    table.seats.update(seen_move=0)
    first_visit = page(newcomer, table)
    assert f"{name} draws" in first_visit and "You draw" not in first_visit


def test_a_bot_s_move_under_a_person_s_name_is_marked_and_a_bot_s_own_is_not():
    table = make.running(people=2, bots=1, options={"rounds": 3})
    stayer, leaver = (user for user in make.users(table) if user)
    make.play_until(table, lambda table: table.last_move > 9)
    assert "Made by a bot" not in page(stayer, table, "log/")
    resigning.resign(table.pk, leaver)
    make.play_until(table, lambda table: table.last_move > 20)
    assert "Made by a bot" in page(stayer, table, "log/")


@pytest.mark.parametrize("company", [{"people": 1, "bots": 1}, {"people": 2}], ids=["bots", "people"])
@pytest.mark.parametrize("ending", ["runs out", "is lifted"])
@pytest.mark.slow
def test_a_suspension_ends_with_the_seats_given_back(mod, time_machine, company, ending):
    table = make.running(**company)
    player = table.host
    for hours in (24, 30 * 24):
        do(mod, player, "suspend", length=hours)
    make.pass_time(time_machine, timedelta(days=29))
    tasks.sweep()
    assert table.seats.get(user=player).control == Control.RESIGNED
    if ending == "runs out":
        make.pass_time(time_machine, timedelta(days=2))
        tasks.sweep()
        tasks.sweep()
    else:
        do(mod, player, "lift", sanction=player.sanctions.last().pk)
    assert (make.fresh(table).status, table.hold) == (Status.RUNNING, "")
    assert table.seats.get(user=player).control == Control.PERSON
    assert heard(player).count("you can sign in again") == 1
    assert make.play_out(table).ending == Ending.PLAYED


def test_a_game_that_waits_for_a_suspended_player_closes_if_they_never_come_back(mod, time_machine):
    for_good, deleted = (make.running(people=1, bots=1) for _ in range(2))
    do(mod, for_good.host, "suspend", length=0)
    do(mod, deleted.host, "suspend", length=24)
    personal.erase(deleted.host)
    assert make.fresh(deleted).ending == Ending.ABANDONED
    make.pass_time(time_machine, timedelta(days=31))
    assert make.fresh(for_good).ending == Ending.ABANDONED


def test_a_suspended_player_hears_of_their_game_s_end_and_a_rating_without_a_score_is_explained(mod):
    table = make.running(people=2, rated=True)
    suspended, other = make.users(table)
    do(mod, suspended, "suspend", length=24)
    votes.vote(table.pk, other, Vote.CANCEL)
    clubs.work()
    assert "cancelled" in heard(suspended) and "is rated as last" in page(other, table)


def test_my_own_action_is_no_news_to_me():
    table = make.running()
    first, second = make.users(table)
    for user in (first, second):
        page(user, table)
        votes.vote(table.pk, user, Vote.PAUSE)
    votes.resume(table.pk, second)
    assert (inbox.unread(first).count(), heard(second).count("resume"), heard(second).count("agreed")) == (2, 0, 0)
    assert "Since your last visit" not in browser_of(second).get(table.get_absolute_url()).text


def test_whoever_resigns_is_placed_last_everywhere_though_their_bot_wins(time_machine):
    for seed in range(20):
        table = make.running(options=SHORT, seed=seed)
        leaver, stayer = make.users(table)
        resigning.resign(table.pk, leaver)
        if make.play_out(table).read_result().winners == (0,):
            break
    assert [(seat.rank, seat.place) for seat in make.seats(table)] == [(1, 2), (2, 1)]
    for tail in ("", "log/", f"replay/?move={table.last_move}"):
        assert "you win" not in page(leaver, table, tail).lower() and f"{stayer.name} wins." in page(
            leaver, table, tail
        )
        assert "You win!" in page(stayer, table, tail) and f"{leaver.name} wins" not in page(stayer, table, tail)
    (sent,) = mails_to(stayer, time_machine)
    assert "You win!" in sent and f"1. {stayer.name}" in sent and f"{leaver.name} wins" not in sent
    assert "You win!" in heard(stayer) and "You win!" in text_of(browser_of(stayer).get("/"))
    won = [browser_of(stayer).get(f"/players/{user.pk}/").context["results"][0]["won"] for user in (leaver, stayer)]
    assert won == [0, 1]


@pytest.mark.slow
def test_a_knock_out_game_says_who_went_out_when_and_never_that_its_winner_is_out():
    winner_reached_limit = went_out_early = False
    for seed in range(60):
        options = {"rounds": 9, "board": 4, "limit": 20, "knockout": True}
        table = make.play_out(make.running(people=3, options=options, seed=seed))
        state, (winner, *_) = table.read_state(), table.read_result().winners
        answer = browser_of(make.users(table)[winner]).get(table.get_absolute_url())
        assert not re.search("You (have reached the limit|are out)", answer.text)
        for seat, line in zip(make.seats(table), answer.context["chart"]["series"], strict=True):
            assert seat.out_after == (None if seat.place == 1 else state.out_after[seat.number])
            assert len(line.strokes) == (seat.out_after or state.round)
            assert not seat.out_after or f"Out after round {seat.out_after}" in text_of(answer)
            went_out_early |= len(line.strokes) < state.round
        winner_reached_limit |= state.out_after[winner] is not None
        if winner_reached_limit and went_out_early:
            return
    raise AssertionError("No game had both cases.")


LEAVINGS = {
    "resigns": lambda table, user: resigning.resign(table.pk, user),
    "deletes the account": lambda table, user: personal.erase(user),
    "is suspended": lambda table, user: do(moderators.moderator(), user, "suspend", length=24),
    "loses the seat": lambda table, user: do(
        moderators.moderator(), table, "hand_to_bot", seat=held(table.seats.get(user=user))
    ),
}


@pytest.mark.parametrize("leaving", LEAVINGS)
@pytest.mark.parametrize(("wish", "outcome"), [(Vote.PAUSE, (Hold.AGREED, "")), (Vote.CANCEL, ("", Ending.CANCELLED))])
def test_a_vote_is_counted_again_when_the_one_who_had_not_agreed_leaves(leaving, wish, outcome):
    table = make.running(people=3, pace_hours=24)
    *agreed, last = make.users(table)
    for user in agreed:
        votes.vote(table.pk, user, wish)
    LEAVINGS[leaving](table, last)
    assert (make.fresh(table).hold, table.ending) == outcome
    assert not table.seats.exclude(deadline=None).exists()


@pytest.mark.parametrize("wish", Vote)
def test_one_no_ends_a_request_and_those_who_made_it_are_told_once(wish):
    table = make.running(people=3)
    *asking, last = make.users(table)
    for user in asking:
        votes.vote(table.pk, user, wish)
    assert "Play on" in page(last, table) and "Play on" not in page(asking[0], table)
    for _tap in range(2):
        browser_of(last).post(f"/t/{table.code}/vote/", {"decline": wish})
    assert not table.seats.exclude(vote="").exists() and make.fresh(table).status == Status.RUNNING
    assert [heard(user).count(f"{last.name} would rather play on") for user in asking] == [1, 1]


def test_a_pause_is_counted_again_when_the_one_who_had_not_agreed_is_away(time_machine):
    table = make.running(people=2, pace_hours=1)
    (late,) = make.waiting(table)
    Seat.objects.filter(pk=late.pk).update(misses=1)
    votes.vote(table.pk, next(user for user in make.users(table) if user != late.user), Vote.PAUSE)
    make.pass_time(time_machine, timedelta(minutes=61))
    assert make.fresh(table).hold == Hold.AGREED


def test_a_player_who_declined_a_private_rematch_can_still_join_it_and_then_it_starts():
    table = make.play_out(make.running(options=SHORT))
    host, other = make.users(table)
    again = rematch.ask(table.pk, host)
    browser_of(other).post(f"/t/{again.code}/room/decline/")
    assert f"{other.name} has declined your invitation." in heard(host)
    assert "offers a rematch" in page(other, table)
    browser_of(other).post(f"/t/{table.code}/rematch/")
    assert make.fresh(again).status == Status.RUNNING


def test_a_stranger_is_neither_offered_nor_given_a_seat_that_an_invitation_keeps():
    table, stranger = make.play_out(make.running(options=SHORT, public=True)), make.player()
    host, other = make.users(table)
    again = rematch.ask(table.pk, host)
    assert again.code not in browser_of(stranger).get("/tables/open/").text
    assert "kept for players who have been invited" in page(stranger, again) and "Join the" not in page(stranger, again)
    assert browser_of(stranger).post(f"/t/{again.code}/room/join/").status_code == 409
    invitations.drop_invitation(again.pk, other, other.pk)
    waiting_room.join(again.pk, stranger)
    assert "The rematch has started without you." in page(other, table)


def test_a_removed_player_is_led_somewhere_and_only_an_invitation_lets_them_back_in(time_machine):
    table, player = make.open_table(), make.player()
    waiting_room.join(table.pk, player, link=table.link)
    assert f"Yes, remove {player.name}" in page(table.host, table)
    waiting_room.empty_seat(table.pk, table.host, player.seats.get().pk)
    (sent,) = mails_to(player, time_machine)
    browser = browser_of(player)
    assert table.code not in sent and table.code not in browser.get("/notices/").text
    assert "no longer open to you" in page(player, table)
    by_link = text_of(browser.get(f"/join/{table.link}/"))
    assert "The host has removed you" in by_link and "No, thank you" not in by_link
    assert browser.post(f"/t/{table.code}/room/join/", {"link": table.link}).status_code == 409
    invitations.invite(table.pk, table.host, player)
    waiting_room.join(table.pk, player)


def test_a_signed_out_player_is_told_why_they_only_watch_and_signing_in_leads_back():
    table = make.running(public=True, pace_hours=24)
    answer = Client().get(table.get_absolute_url())
    assert "You are not signed in" in text_of(answer)
    assert set(re.findall(r'href="/accounts/login/\?(.*?)"', answer.text)) == {f"next={table.get_absolute_url()}"}
    assert re.search(r"has until [^.]*\d\d:\d\d UTC", answer.text)
    User.objects.update(time_zone="Europe/London")
    assert "UTC" not in browser_of(table.host).get(table.get_absolute_url()).text


@pytest.mark.parametrize("path", ["/t/{}/room/start/", "/holiday/", "/new/golf/"])
def test_changing_the_language_on_a_page_that_answered_a_form_leads_to_a_page(path):
    table = make.open_table() if "room" in path else make.running()
    browser = browser_of(table.host)
    answer = browser.post(path.format(table.code), {"stamp": "0.a"})
    assert answer.status_code in (400, 409)
    back = dict(Page("/", 200, {}, answer.content).form_with("language").values)["next"]
    assert back == (table.get_absolute_url() if path.startswith("/t/") else path)
    assert browser.post("/accounts/language/", {"language": "fa", "next": back}, follow=True).status_code == 200


def test_every_open_tab_of_a_suspended_player_says_so_but_a_session_that_had_ended_learns_nothing(mod):
    table = make.running()
    player, stolen = table.host, browser_of(table.host)
    player.set_password("another password")
    player.save()
    browser = browser_of(player)
    do(mod, player, "suspend", length=24)
    for _tab in range(2):
        answer = browser.post(f"/t/{table.code}/move/", {"stamp": "0.a"}, headers={"HX-Request": "true"})
        assert answer["HX-Redirect"] == "/accounts/suspended/"
    assert stolen.get("/notices/").url.startswith("/accounts/login/")


def test_a_suspended_player_s_appeal_page_is_on_their_own_clock(mod, time_machine):
    time_machine.move_to("2027-03-01 09:00 +0000", tick=False)
    player = make.player(time_zone="Asia/Tehran")
    browser = browser_of(player)
    do(mod, player, "suspend", length=24)
    browser.get("/")
    assert "12:30" in text_of(browser.get("/appeal/"))
    assert mails_to(player, time_machine)[0].startswith("[Your account is suspended]")


@pytest.mark.parametrize("path", ["/", "/accounts/settings/", "/holiday/", "/new/golf/", "/reports/", "/rules/"])
def test_no_page_of_a_signed_in_player_stays_in_the_browser_s_cache(path):
    assert "no-store" in browser_of(make.player()).get(path)["Cache-Control"]


def test_a_table_with_no_clock_never_says_that_time_is_running_out(time_machine):
    make.running()
    make.pass_time(time_machine, timedelta(days=8))
    assert not Notice.objects.filter(kind=Notice.Kind.REMINDER).exists()


@pytest.mark.parametrize("game", ["golf", "jaliz"])
def test_a_cancelled_game_tells_nobody_that_it_is_their_turn(game):
    table = make.running(game, people=3)
    for user in make.users(table):
        votes.vote(table.pk, user, Vote.CANCEL)
    for user in make.users(table):
        html = browser_of(user).get(table.get_absolute_url()).text
        board = html[html.index('id="board"') : html.index('id="log-panel"')]
        assert not re.findall(r"(?i)your turn|next to play|is to play|’s turn|'s turn|is planting", board)


def test_the_unsubscribe_page_names_the_account_and_the_table_in_the_recipient_s_language():
    table = make.running(people=[make.player("Sara", language="fa"), make.player()], title="Fridays")
    answer = Client().get(urlsplit(unsubscribe.link(table.host, "turn", table.pk)).path)
    assert '<html lang="fa"' in answer.text and "Sara" in text_of(answer) and "Fridays" in text_of(answer)


def test_a_point_to_roll_back_to_gives_its_round_who_is_to_move_and_how_much_is_undone(mod):
    table = make.play_until(make.running(), lambda table: table.last_move == 5)
    told, first = text_of(browser_of(mod).get(moderators.address(table, "roll_back"))), make.users(table)[0]
    assert re.search(f"Move 1 Round 1 .* The game will wait for {first.name}. 4 moves will be undone", told)


@pytest.mark.parametrize(("signup", "offered"), [("open", False), ("closed", False), ("invitation", True)])
def test_the_admin_offers_sign_up_links_only_where_they_work(settings, signup, offered):
    settings.SIGNUP, browser = signup, browser_of(moderators.superuser())
    assert ("/signuplink/" in browser.get("/admin/").text) == offered
    assert ("Make a sign-up link" in browser.get("/admin/accounts/signuplink/").text) == offered


def test_a_holiday_that_is_ended_at_once_costs_no_day(time_machine):
    holidays.begin(user := make.player(), 5)
    time_machine.move_to(timezone.now() + timedelta(minutes=2))
    holidays.end(user)
    assert holidays.days_left(user) == 30


def test_a_moderator_is_not_offered_to_resume_a_table_that_nobody_is_at(mod):
    table = make.running()
    table.seats.update(control=Control.AWAY)
    with lock_table(table.pk):
        pass
    assert make.fresh(table).hold == Hold.ASLEEP
    assert "only a player’s return" in text_of(moderators.send(mod, table, "resume"))


def test_a_shared_win_is_told_as_shared_everywhere():
    table = make.running(people=[ali := make.player("Ali"), make.player("Sara")])
    clubs.finish(table)
    table.seats.update(place=1)
    for told in (page(ali, table), text_of(browser_of(ali).get("/")), heard(ali)):
        assert "You share the win with Sara!" in told
