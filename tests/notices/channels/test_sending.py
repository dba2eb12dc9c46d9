"""The rules of mail, as they hold for every channel, and the rules for groups."""

import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import pytest
from django.db import connection
from django.utils import timezone

from accounts.models import User
from games import health
from games.lobby import rematch, waiting_room
from games.models import Channel, Delivery, Notice, Seat
from games.notices import delivery, groups, linking, routing, sender
from games.tables import chat, starting
from tests import make
from tests.notices.channels import linked
from tests.notices.channels.linked import channel, decrypted, send_all, text_of
from tests.notices.turns import called, opponent
from tests.services.channels import ChannelServer


def test_a_turn_that_has_been_played_is_not_told(server, send):
    table, user = called()
    channel(server, user, "telegram")
    server.answer(500)
    assert send()
    make.play_until(table, lambda table: user not in [seat.user for seat in make.waiting(table)])
    assert not send(hours=1) and not Delivery.objects.exists()


def test_a_player_with_no_address_is_told_in_their_language(server, send):
    _table, user = called()
    User.objects.filter(pk=user.pk).update(email="", language="fa")
    channel(server, user, "push")
    delivery.send_due(user.pk)
    [pushed] = map(decrypted, send())
    assert pushed["title"].startswith("نوبت") and (pushed["language"], pushed["waiting"]) == ("fa", 1)


@pytest.mark.parametrize("silence", ["kind", "table", "suspension", "operator"])
def test_what_is_switched_off_is_not_sent(server, send, settings, silence):
    table, user = called()
    channel(server, user, "ntfy", kinds_off=["turn"] if silence == "kind" else [])
    table.seats.update(notices_off=silence == "table")
    if silence == "suspension":
        User.objects.update(suspended_until=timezone.now() + timedelta(days=1))
    if silence == "operator":
        settings.CHANNELS = ["push"]
    assert not send()


def test_a_player_at_the_table_is_not_called_for_ten_minutes(server, send):
    _table, user = called(present=True)
    channel(server, user, "push")
    assert not send(minutes=9) and send(minutes=1)


def test_a_message_waits_for_the_end_of_quiet_hours_but_a_test_does_not(server, send):
    _table, user = called()
    User.objects.filter(pk=user.pk).update(time_zone="Asia/Tehran", quiet_hours=[12, 13, 14])
    linking.send_test(channel(server, user, "push"), user)
    assert [text_of(each)[:6] for each in send()] == ["A test"]
    assert not send(hours=1) + send(hours=1) + send(minutes=29)
    assert text_of(*send(minutes=1)).startswith("Your turn")


def test_a_webhook_gets_nothing_that_only_the_seat_knows(server, send):
    table, user = called()
    chat.say(table.pk, opponent(table, user), f"@{user.name} pomegranate")
    for service in ("telegram", "discord"):
        channel(server, user, service)
    public, private = map(text_of, sorted(send(), key=lambda each: each.path))
    assert "pomegranate" in private and "pomegranate" not in public
    assert public.splitlines()[1:-1] == [f"For {user.name}."]


@pytest.mark.django_db(transaction=True)
def test_a_slow_host_gets_only_its_share_of_threads_and_holds_up_no_other(server, send, settings):
    def in_a_thread(channel_id):
        sender.send_due(channel_id)
        connection.close()

    _table, user = called()
    release = threading.Event()
    with ChannelServer() as slow, ThreadPoolExecutor(sender.MOST_TO_ONE_HOST + 1) as threads:
        settings.WEBHOOK_HOSTS += [slow.host]
        slow.script += [lambda handler: release.wait(60)] * sender.MOST_TO_ONE_HOST
        channels = [channel(each, user, "ntfy") for each in [slow] * 12 + [server]]
        routing.route_new()
        threads.map(in_a_thread, [each.pk for each in channels])
        server.wait_for(1)
        slow.wait_for(sender.MOST_TO_ONE_HOST)
        assert len(slow.received) == sender.MOST_TO_ONE_HOST
        release.set()
        threads.shutdown()
        linked.send_all()
    assert len(slow.received) == 12


def test_a_message_whose_sender_died_is_sent_by_another_after_the_lease(server, send, monkeypatch):
    _table, user = called()
    channel(server, user, "slack")
    with monkeypatch.context() as patch, pytest.raises(SystemExit):
        patch.setattr(sender, "_record", lambda attempt: sys.exit())
        send()
    assert not send(seconds=59) and send(seconds=1)


def test_a_chat_gets_one_message_a_second(server, send):
    user = make.player()
    channel(server, user, "telegram")
    for _table in range(2):
        Notice.objects.filter(table=make.running(people=[make.player(), user])).exclude(kind="started").delete()
    Seat.objects.update(present_at=None)
    assert [len(send(minutes=5)), len(send()), len(send(seconds=1))] == [1, 0, 1]


def test_the_owner_of_a_dead_channel_is_told_by_mail_and_on_the_others(server, send, smtp):
    user = make.player()
    linking.send_test(channel(server, user, "discord"), user)
    channel(server, user, "telegram")
    server.answer(404, {"code": 10015})
    assert "Discord Home" in text_of(send()[1])
    delivery.send_due(user.pk)
    assert "We cannot reach you" in smtp.messages[0]["Subject"]


def test_nobody_is_told_that_a_channel_is_off_once_it_is_on_again(server, send, smtp):
    user = make.player()
    dead = channel(server, user, "discord")
    linking.switch_off(dead, "gone")
    linking.send_test(dead, user)
    delivery.send_due(user.pk)
    assert not smtp.messages


def test_a_channel_that_comes_back_is_not_told_that_nothing_reaches_it(server, send):
    user = make.player()
    failing = channel(server, user, "discord", failing_since=timezone.now() - timedelta(days=2))
    channel(server, user, "ntfy")
    linking.tell_of_failure(failing)
    [told] = send()
    assert told.path != linked.PATHS["discord"] and "We keep trying" in text_of(told)


def test_health_blames_the_site_only_for_what_is_the_sites(server, send, settings, time_machine):
    settings.CHANNELS = ["push"]
    server.answer(403, times=9)
    for owners in (1, 2, 3):
        user = make.player()
        linking.send_test(channel(server, user, "push"), user)
        send()
        assert health.report()["channels"]["ok"] == (owners < 3)
    server.script.clear()
    time_machine.shift(timedelta(minutes=5))
    assert health.report()["channels"]["push"]["seconds_late"] > 200
    send()
    assert health.report()["channels"]["ok"]


def test_a_group_hears_whose_turn_it_is_and_no_card(server, send):
    table, user = called(title="Friday")
    channel(server, table.host, "telegram", table)
    [heard] = send()
    assert text_of(heard) == f"Turn: {user.name} · Golf: Friday\nhttp://localhost:8000/t/{table.code}/"


def test_a_group_hears_the_result_once_and_follows_the_rematch(server, send, monkeypatch):
    monkeypatch.setattr(routing, "BATCH", 2)
    table = make.running(people=3, options={"board": 4, "rounds": 1})
    channel(server, table.host, "slack", table)
    make.play_out(table)
    [result] = map(text_of, send() + send(hours=1))
    assert result.startswith("Game over") and "You" not in result
    assert all(f"{seat.place}. {seat.name}: " in result for seat in make.seats(table))
    again = rematch.ask(table.pk, opponent(table, table.host))
    assert Channel.objects.filter(group=f"table-{again.pk}").exists()


@pytest.mark.parametrize(("service", "hours"), [("telegram", 0), ("bale", 1)])
def test_a_group_wakes_no_other_player(server, send, service, hours):
    table, user = called()
    User.objects.filter(pk=opponent(table, user).pk).update(quiet_hours=[9])
    channel(server, table.host, service, table)
    assert not hours or not send()
    [heard] = send(hours=hours)
    assert heard.json.get("disable_notification", False) == (not hours)


def test_a_group_calls_a_player_only_once_they_are_awake(server, send):
    table, user = called()
    User.objects.filter(pk=user.pk).update(quiet_hours=[9])
    channel(server, table.host, "discord", table)
    assert not send(minutes=59) and send(minutes=1)


def test_a_group_stops_hearing_of_a_table_that_its_linker_has_left(server, send):
    table = make.open_table(size=3)
    host, others = table.host, [make.player(), make.player()]
    channel(server, host, "ntfy", table)
    for other in others:
        waiting_room.join(table.pk, other, link=table.link)
    waiting_room.leave(table.pk, host)
    starting.start(table.pk, make.fresh(table).host)
    assert not send(hours=1) and not Channel.objects.exists()


def test_an_announcement_of_an_open_table_lapses_when_it_starts(server, send):
    table = make.open_table(size=2)
    Channel.objects.filter(pk=channel(server, table.host, "ntfy").pk).update(group="club-1")
    for title in ("One", "Two"):
        groups.announce(
            "club", 1, lambda title=title: groups.ChannelMessage("A table is open", title), while_open=table
        )
        send_all()
        if title == "One":
            waiting_room.join(table.pk, make.player(), link=table.link)
            starting.start(table.pk, table.host)
    assert [each.json["title"] for each in server.received] == ["A table is open · One"]


def test_tidying_forgets_only_channels_that_are_long_dead(server, send, time_machine):
    table, user = called()
    kept = [channel(server, user, "ntfy"), channel(server, user, "ntfy", table)]
    linking.switch_off(channel(server, user, "slack"), "gone")
    Channel.objects.filter(pk=channel(server, user, "ntfy").pk).update(group="table-999999")
    time_machine.shift(timedelta(days=31))
    linking.tidy()
    assert list(Channel.objects.order_by("pk")) == kept


def test_stopping_a_table_s_mail_leaves_its_other_channels_on(server, send):
    table, user = called()
    channel(server, user, "telegram")
    table.seats.update(mail_off=True)
    assert len(send()) == 1
