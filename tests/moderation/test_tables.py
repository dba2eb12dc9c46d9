from datetime import timedelta

import pytest
from django.utils import timezone

from games.management import due_work
from games.models import Block, Control, Ending, Hold, Message, Origin, Seat, Status, Table
from games.moderation.actions import catalog
from games.moderation.models import AuditEntry
from games.moderation.rights import Role
from games.rules.contract import Refusal
from games.tables import admission, chat
from games.tables.history import replay
from games.tables.results import outcome
from tests import make
from tests.moderators import address, asked, browser_of, do, heard, held, moderator, send, superuser, text_of


def test_a_pause_stops_moves_and_clocks_and_resuming_gives_the_same_time_back(mod, time_machine):
    time_machine.move_to(timezone.now(), tick=False)
    table = make.running(pace_hours=24)
    make.pass_time(time_machine, timedelta(hours=4))
    do(mod, table, "pause", reason="Looking into it")
    with pytest.raises(Refusal, match="table_paused"):
        make.step(table)
    make.pass_time(time_machine, timedelta(days=5))
    do(mod, table, "resume")
    seat = make.waiting(table)[0]
    assert (seat.deadline - timezone.now(), seat.late) == (timedelta(hours=20), 0)
    for user in make.users(table):
        assert "A moderator pauses the game. The reason given: Looking into it" in heard(user)


def test_resuming_a_table_that_was_set_aside_starts_its_bots_and_costs_nobody_a_miss(mod, time_machine):
    table = make.running(pace_hours=24)
    Table.objects.update(hold=Hold.SET_ASIDE, failures=6, last_error="attend: KeyError", due_at=None)
    time_machine.shift(timedelta(days=3))
    do(mod, table, "resume")
    assert (table.hold, table.failures, table.last_error) == ("", 0, "")
    assert make.waiting(table)[0].deadline > timezone.now() + timedelta(hours=23)


def test_extending_moves_the_deadline_once_however_often_the_form_is_sent(mod):
    table = make.running(pace_hours=24)
    seat = make.waiting(table)[0]
    for _click in range(2):
        do(mod, table, "extend", seat=asked(seat), length=6, once="same")
    assert abs(make.waiting(table)[0].deadline - seat.deadline - timedelta(hours=6)) < timedelta(seconds=1)
    assert AuditEntry.objects.count() == 1


@pytest.mark.parametrize(("days", "misses"), [(8, 1), (2, 0)])
def test_a_forced_move_is_a_miss_only_when_it_was_overdue(mod, time_machine, days, misses):
    table = make.running()
    seat = make.waiting(table)[0]
    time_machine.shift(timedelta(days=days))
    do(mod, table, "force_move", seat=asked(seat))
    assert table.moves.filter(origin=Origin.MODERATOR, actor=seat.number).exists()
    assert make.waiting(table)[0].number != seat.number
    assert Seat.objects.get(pk=seat.pk).late == misses
    assert replay.matches_snapshot(table)


def test_a_move_is_not_forced_on_a_player_who_has_just_made_it(mod):
    table = make.running()
    seat = make.waiting(table)[0]
    make.play_until(table, lambda table: make.waiting(table)[0].number != seat.number)
    assert "moved on" in text_of(send(mod, table, "force_move", seat=asked(seat)))
    assert not AuditEntry.objects.exists()


def test_excusing_a_miss_mends_the_record_and_gives_the_seat_back(mod):
    table = make.running()
    seat = make.seats(table)[0]
    Seat.objects.filter(pk=seat.pk).update(late=2, misses=2, control=Control.AWAY)
    do(mod, table, "excuse", seat=held(seat))
    seat.refresh_from_db()
    assert (seat.late, seat.misses, seat.control) == (1, 1, Control.PERSON)


def test_a_bot_plays_on_in_a_seat_that_is_handed_to_it(mod):
    table = make.running(options={"rounds": 1})
    seat = make.waiting(table)[0]
    do(mod, table, "hand_to_bot", seat=held(seat), reason="Gone")
    assert "handed your seat" in heard(seat.user)
    assert make.play_out(table).ending == Ending.PLAYED


def test_a_new_player_gets_the_seat_but_neither_the_record_nor_the_orders_of_the_old(mod):
    table, omid = make.running(pace_hours=24), make.player("Omid")
    seat = make.waiting(table)[0]
    Seat.objects.filter(pk=seat.pk).update(on_time=7, late=3, orders='{"private": 1}', notices_off=True)
    do(mod, table, "hand_over", seat=held(seat), person=" OMID ")
    now = make.waiting(table)[0]
    assert (now.user, now.on_time, now.late, now.orders, now.notices_off) == (omid, 0, 0, "", False)
    assert now.deadline > seat.deadline
    assert omid.notices.filter(kind="turn", prompt=now.prompt).exists()
    assert admission.reliability(seat.user) == 70
    assert "handed your seat" in heard(seat.user)
    assert "no longer open to you" in text_of(browser_of(seat.user).get(table.get_absolute_url(), follow=True))


def test_nobody_gets_a_seat_who_held_another_has_seen_the_cards_or_is_blocked(mod):
    table, looker = make.running(people=3), moderator("Looker", Role.SEES_CARDS)
    first, second, third = make.seats(table)
    Block.objects.create(by=third.user, user=make.player("Blocked"))
    assert send(looker, table, "look").status_code == 200
    do(mod, table, "hand_over", seat=held(first), person=make.player().name)
    for name, refusal in [
        (first.name, "held another seat"),
        ("Looker", "seen hidden cards"),
        (third.name, "another seat at this table"),
        ("Blocked", "There is a block"),
        (mod.name, "to yourself"),
        ("Nobody", "No player has that name"),
    ]:
        assert refusal in text_of(send(mod, table, "hand_over", seat=held(second), person=name))
    assert make.seats(table)[1].user == second.user


def test_a_game_ended_as_it_stands_has_a_result_and_a_void_one_loses_it(mod):
    table = make.running(options={"board": 4})
    make.play_until(table, lambda table: table.read_state().round == 2)
    assert " wins." in text_of(browser_of(mod).get(address(table, "end")))
    do(mod, table, "end")
    assert (table.status, table.ending) == (Status.FINISHED, Ending.AS_IT_STOOD)
    assert table.seats.filter(rank=1).exists()
    do(mod, table, "void", reason="Collusion")
    assert (table.status, table.read_result(), table.seats.exclude(rank=None).count()) == (Status.CLOSED, None, 0)
    assert "void. The reason given: Collusion" in heard(make.users(table)[0])


@pytest.mark.parametrize("game", ["golf", "jaliz"])
def test_a_game_ended_in_its_first_round_has_no_result_and_the_moderator_sees_that_first(mod, game):
    table = make.running(game, 3, rated=True)
    assert "has no result" in text_of(browser_of(mod).get(address(table, "end")))
    assert make.fresh(table).status == Status.RUNNING
    do(mod, table, "end")
    assert (table.status, outcome.finishes(table, make.seats(table))) == (Status.CLOSED, [])
    assert "has no result" in heard(table.host) and "win" not in heard(table.host).replace("winner", "")


def test_a_table_whose_state_cannot_be_read_can_be_opened_and_voided(mod):
    table = make.running()
    Table.objects.update(state="{broken")
    assert "cannot be read" in text_of(browser_of(mod).get(address(table)))
    assert "cannot be read" in text_of(send(mod, table, "pause"))
    do(mod, table, "void")
    assert table.ending == Ending.VOID
    assert "declared the game void" in text_of(browser_of(make.users(table)[0]).get(table.get_absolute_url()))


def test_a_table_whose_log_and_state_are_both_lost_can_still_be_voided(mod):
    table = make.running()
    Table.objects.update(state="{broken", options="{broken")
    table.moves.update(happenings="{broken")
    assert browser_of(mod).get(address(table)).status_code == 200
    do(mod, table, "void")
    assert (table.ending, due_work.process_all_due()) == (Ending.VOID, 0)


def test_an_open_table_can_lose_its_title_and_be_voided(mod):
    table = make.open_table(title="Rude words")
    do(mod, table, "remove_title")
    do(mod, table, "void")
    assert (table.title, table.status) == ("", Status.CLOSED)
    assert "removed this table's title" in heard(table.host)


def test_a_hidden_message_leaves_the_players_page_and_a_locked_chat_takes_no_more(mod):
    table = make.running()
    writer, reader = make.users(table)
    chat.say(table.pk, writer, "Something rude")
    do(mod, table, "hide_message", message=Message.objects.get().pk)
    assert "Something rude" not in text_of(browser_of(reader).get(table.get_absolute_url()))
    assert "hidden a message of yours" in heard(writer)
    do(mod, table, "show_message", message=Message.objects.get().pk)
    assert "Something rude" in text_of(browser_of(reader).get(table.get_absolute_url()))
    do(mod, table, "lock_chat")
    with pytest.raises(Refusal, match="chat_locked"):
        chat.say(table.pk, writer, "More")
    do(mod, table, "unlock_chat")
    chat.say(table.pk, writer, "Sorry")


def test_looking_at_hidden_cards_is_a_permission_of_its_own_and_is_logged_and_told(mod):
    table, looker = make.running(), moderator(role=Role.SEES_CARDS)
    assert send(mod, table, "look").status_code == 403
    assert 'id="board"' not in browser_of(looker).get(address(table, "look")).content.decode()
    passing = browser_of(looker).get(address(table)).context["board"]
    look = send(looker, table, "look", reason="A charge of cheating", once="same")
    assert look.context["board"] != passing
    assert "no-store" in look["Cache-Control"]
    assert send(looker, table, "look", reason="A charge of cheating", once="same").status_code == 302
    assert AuditEntry.objects.get().action == "look"
    assert "looked at the hidden cards" in heard(make.users(table)[0])


@pytest.mark.parametrize("action", [*catalog.ON_TABLE, *catalog.ON_MESSAGE], ids=lambda action: action.code)
def test_no_action_is_open_where_the_moderator_sits_or_once_sat(mod, action):
    sits, sat = superuser(), moderator(role=Role.SEES_CARDS)
    table = make.running(people=[sits, sat])
    seat = table.seats.get(user=sat)
    do(mod, table, "hand_over", seat=held(seat), person=make.player().name)
    for user in (sits, sat):
        assert send(user, table, action.code).status_code == 403
        assert address(table, action.code) not in browser_of(user).get(address(table)).content.decode()
    assert AuditEntry.objects.count() == 1


def test_an_action_whose_audit_entry_cannot_be_stored_does_not_happen(mod, monkeypatch):
    table, save = make.running(), AuditEntry.save

    def fail_at_the_end(entry):
        if entry.pk:
            raise OSError("The disk is full.")
        save(entry)

    monkeypatch.setattr(AuditEntry, "save", fail_at_the_end)
    with pytest.raises(OSError, match="disk"):
        send(mod, table, "pause")
    assert (make.fresh(table).hold, AuditEntry.objects.count()) == ("", 0)


def test_time_for_the_whole_site_reaches_every_clock_and_its_reason_every_page(mod, client):
    running = [make.running(pace_hours=24) for _ in range(2)]
    before = [make.waiting(table)[0].deadline for table in running]
    do(mod, None, "add_time", length=72, reason="Happy Nowruz")
    due_work.process_all_due()
    for table, deadline in zip(running, before, strict=True):
        assert abs(make.waiting(table)[0].deadline - deadline - timedelta(days=3)) < timedelta(seconds=1)
    assert "every running clock: 3 days. The reason given: Happy Nowruz" in text_of(client.get("/"))


def test_a_site_notice_shows_until_it_runs_out_or_is_taken_down(mod, client, time_machine):
    do(mod, None, "post_notice", text="Upgrade tonight", length=1)
    assert "Upgrade tonight" in text_of(client.get("/"))
    time_machine.shift(timedelta(hours=2))
    assert "Upgrade tonight" not in text_of(client.get("/"))
    do(mod, None, "post_notice", text="Upgrade tomorrow", length=24)
    do(mod, None, "remove_notice")
    assert "Upgrade" not in text_of(client.get("/"))
