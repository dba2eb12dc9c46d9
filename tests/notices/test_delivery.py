import socket
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import pytest
from django.db import connections
from django.db.models import F
from django.urls import reverse
from django.utils import timezone

from accounts.mail import transport
from accounts.models import FOR_GOOD, User
from games.lobby import invitations, waiting_room
from games.models import Notice, Seat, Table
from games.notices import delivery, mail, moderator
from games.notices.kinds import KINDS, SWITCHES
from games.tables import chat, starting, votes
from tests import make
from tests.notices.turns import called, opponent, read


def pause(table):
    for user in make.users(table):
        votes.vote(table.pk, user, "pause")


def test_every_kind_of_notice_has_a_switch_but_the_warning_of_a_sign_in_link():
    assert set(KINDS) == set(Notice.Kind)
    assert list(SWITCHES) == [kind for kind in Notice.Kind if kind not in (Notice.Kind.ACCOUNT, Notice.Kind.SITE)]


def test_a_move_calls_the_next_player_at_once_and_only_once(post):
    table, user = called()
    post()
    make.play_until(table, lambda table: make.waiting(table)[0].user != user)
    [sent] = post()
    assert sent.recipients == [make.waiting(table)[0].user.email]
    assert read(sent).startswith("[Your turn] Golf with ")
    assert post(hours=1) == []


def test_no_mail_goes_for_a_question_that_is_answered(post):
    table, user = called()
    make.play_until(table, lambda table: make.waiting(table)[0].user != user)
    assert post(user, hours=1) == []


def test_mail_waits_ten_minutes_for_a_tab_left_open_all_night_and_then_goes(post):
    called(present=True)
    arrivals = []
    for minute in range(1, 30):
        Seat.objects.update(present_at=timezone.now())
        arrivals += [minute for _ in post(minutes=1)]
    assert arrivals == [10]


def test_mail_does_not_wait_ten_minutes_for_a_player_who_had_just_left(post):
    called()
    Seat.objects.update(present_at=timezone.now() - timedelta(minutes=1))
    assert post() == []
    assert len(post(minutes=1)) == 1


def test_news_does_not_hurry_a_question_but_travels_with_it(post):
    table, user = called(present=True)
    chat.say(table.pk, opponent(table, user), f"@{user.name} wake up")
    assert post() == post(minutes=5) == []
    [sent] = post(minutes=5)
    assert "[Your turn]" in read(sent) and "wake up" in read(sent)


def test_news_that_comes_close_together_makes_one_mail(post):
    table, user = called()
    post()
    for words in ("one melon", "two onions"):
        chat.say(table.pk, opponent(table, user), f"@{user.name} {words}")
        assert post(seconds=30) == []
    [sent] = post(minutes=2)
    assert "one melon" in read(sent) and "two onions" in read(sent)


def test_a_game_that_starts_with_my_move_is_one_mail(post):
    table = make.running()
    user = make.waiting(table)[0].user
    [sent] = post(user, minutes=10)
    assert "[Your turn]" in read(sent) and "The game has started." in read(sent)


def test_a_tables_mail_is_one_thread_and_another_tables_is_another(post):
    table, user = called()
    [first] = post()
    chat.say(table.pk, opponent(table, user), f"@{user.name} hello")
    [second] = post(minutes=2)
    called()
    [other] = post()
    assert first["References"] == second["References"] != other["References"]
    assert first["Message-ID"] != second["Message-ID"]
    assert first["Subject"].partition("]")[2] == second["Subject"].partition("]")[2]


@pytest.mark.parametrize(
    "fields",
    [{"verified_address": ""}, {"refused_address": F("email")}, {"mail_off": ["turn"]}, {"suspended_until": FOR_GOOD}],
)
def test_nothing_goes_or_stays_owed_to_a_player_who_is_not_to_be_mailed(post, fields):
    called()
    User.objects.update(**fields)
    assert post() == []
    assert not Notice.objects.filter(due_at__isnull=False).exists()


def test_a_switch_stops_only_its_own_kind(post):
    called()
    User.objects.update(mail_off=[kind for kind in list(SWITCHES) if kind != "turn"])
    assert len(post()) == 1


def test_muting_a_table_stops_only_that_tables_mail(client, post):
    table, user = called()
    client.force_login(user)
    client.post(f"/t/{table.code}/switch/", {"notices_off": "on"})
    invitations.invite((other := make.open_table()).pk, other.host, user)
    [sent] = post()
    assert "[You are invited]" in read(sent) and other.code in read(sent)


def test_a_moderator_reaches_even_a_suspended_player(post):
    user = make.player(suspended_until=FOR_GOOD, time_zone="Asia/Tehran")
    moderator.tell(user, moderator.Ruling.SUSPENDED, "Insults", until=timezone.now() + timedelta(days=1))
    [sent] = post()
    assert "until Tue 2 Mar, 12:30" in read(sent) and "Insults" in read(sent)
    assert reverse("appeal") in read(sent)


def test_a_withdrawn_invitation_is_not_mailed(post):
    table, user = make.open_table(), make.player()
    invitations.invite(table.pk, table.host, user)
    invitations.drop_invitation(table.pk, table.host, user.pk)
    assert post() == []


def test_the_host_hears_that_a_table_is_full_only_while_it_has_not_started(post):
    waits, started = make.open_table(size=2), make.open_table(size=2)
    for table in (waits, started):
        waiting_room.join(table.pk, make.player(), link=table.link)
    starting.start(started.pk, started.host)
    assert [sent.recipients for sent in post(minutes=10) if "is full" in read(sent)] == [[waits.host.email]]


def test_a_wish_to_pause_is_mailed_only_to_those_who_have_not_agreed(post):
    table, _user = called()
    post()
    first, second, third = make.users(table)
    for user in (first, second):
        votes.vote(table.pk, user, "pause")
    assert [sent.recipients for sent in post(minutes=10)] == [[third.email]]


def test_a_hidden_message_is_not_mailed(post):
    table, user = called()
    post()
    chat.say(table.pk, opponent(table, user), f"@{user.name} you turnip")
    table.messages.update(hidden=True)
    assert post(hours=1) == []


def test_no_mail_from_before_a_rollback_goes(post):
    called()
    Table.objects.update(epoch=1)
    assert post() == []


def test_a_paused_table_asks_nobody_to_move_until_it_resumes(post):
    table, user = called()
    pause(table)
    assert not any("Your turn" in read(sent) for sent in post(hours=1))
    votes.resume(table.pk, opponent(table, user))
    [sent] = post(user)
    assert "[Your turn]" in read(sent)


def test_with_smtp_down_mail_is_retried_less_and_less_often_and_not_lost(post, smtp):
    called()
    smtp.stop()
    for _minute in range(16):
        post(minutes=1)
    assert Notice.objects.get().attempts == 5
    smtp.start()
    assert len(post(minutes=16)) == 1


@pytest.mark.parametrize("reply", ["451 4.3.0 Try again", "554 5.7.1 Sender is not ours"])
def test_a_message_that_the_server_turns_down_is_repeated_under_the_same_id(post, smtp, reply):
    called()
    smtp.refuse_next(reply)
    assert post() == []
    [sent] = post(minutes=1)
    assert sent["Message-ID"] == smtp.refused[0]["Message-ID"]


def test_a_retry_is_dropped_if_the_player_has_moved_meanwhile(post, smtp):
    table, user = called()
    smtp.refuse_next()
    post()
    make.play_until(table, lambda table: make.waiting(table)[0].user != user)
    assert post(user, hours=1) == []


def test_a_refused_address_stops_mail_and_its_owner_is_told_on_the_site(client, post, smtp):
    _table, user = called()
    smtp.refuse_recipient(user.email, "550 5.1.1 No such user")
    post()
    client.force_login(user)
    assert "refuses our mail" in client.get("/notices/").text
    assert not Notice.objects.filter(due_at__isnull=False).exists()


def test_a_login_that_the_server_will_not_take_stops_nobodys_mail_for_good(post, settings):
    called()
    settings.EMAIL_HOST_USER, settings.EMAIL_HOST_PASSWORD = "jaliz", "wrong"
    assert post() == []
    settings.EMAIL_HOST_USER = ""
    assert len(post(minutes=1)) == 1


def test_a_server_that_hangs_is_waited_for_once_and_not_for_every_player(post, settings, monkeypatch):
    called(), called()
    monkeypatch.setattr(transport, "_resting_until", 0.0)
    with socket.create_server(("127.0.0.1", 0)) as silent:
        settings.EMAIL_PORT, settings.EMAIL_TIMEOUT = silent.getsockname()[1], 0.2
        post()
    assert sorted("timed out" in notice.last_error for notice in Notice.objects.all()) == [False, True]


def test_a_send_that_could_not_be_recorded_is_repeated_under_its_id_and_newer_news_is_not(post, smtp, monkeypatch):
    table, user = called()
    send = transport.send

    def send_and_die(*mail):
        send(*mail)
        raise SystemExit

    with monkeypatch.context() as patch, pytest.raises(SystemExit):
        patch.setattr(transport, "send", send_and_die)
        post()
    assert post() == []
    chat.say(table.pk, opponent(table, user), f"@{user.name} hello")
    later = {"hello" in read(sent): sent["Message-ID"] for sent in post(minutes=5)}
    assert later[False] == smtp.messages[0]["Message-ID"] != later[True]


def test_a_mail_that_cannot_be_worded_holds_up_no_other_and_quotes_nothing(post, monkeypatch):
    _table, user = called()
    moderator.tell(user, moderator.Ruling.MESSAGE, "Hello")
    monkeypatch.setattr(mail, "question", lambda *_: {}["the king of hearts"])
    assert len(post()) == 1
    assert Notice.objects.get(sent_at=None).last_error == "game mail: KeyError"


@pytest.mark.django_db(transaction=True)
def test_workers_that_race_send_one_mail(smtp):
    _table, user = called()

    def work(_):
        delivery.send_due(user.pk)
        connections.close_all()

    with ThreadPoolExecutor(4) as pool:
        list(pool.map(work, range(4)))
    assert len(smtp.messages) == 1


def test_a_relay_that_refuses_the_site_stops_no_address_and_shows_in_health_at_once(client, post, smtp):
    _table, user = called()
    smtp.refuse_recipient(user.email, "550 SMTP AUTH is required")
    post()
    assert "refuses the site" in client.get("/healthz").json()["mail"]["problem"]
    smtp.refuse_recipient(user.email, None)
    assert len(post(minutes=1)) == 1
    assert client.get("/healthz").json()["mail"]["ok"]


def test_a_mail_that_is_always_refused_is_given_up_after_three_days_and_the_address_kept(post, smtp):
    _table, user = called()
    smtp.refuse_next("554 5.7.1 Message rejected", times=100)
    for _try in range(12):
        post(hours=12)
    assert len(smtp.refused) == 7
    assert (Notice.objects.get().due_at, Notice.objects.get().sent_at) == (None, None)
    assert User.objects.get(pk=user.pk).gets_mail


def test_mail_outlasts_a_week_with_no_mail_server(post, smtp):
    called()
    smtp.stop()
    for _day in range(7):
        post(days=1)
    smtp.start()
    assert len(post(hours=1)) == 1
