"""Each service against a server on loopback: what it is sent, and each of its documented errors."""

import json
import logging

import pytest
from django.utils.http import urlsafe_base64_decode
from py_vapid import Vapid02

from games.models import Channel, Delivery
from games.notices import channels, inbox, linking
from games.notices.channels import ntfy, push, transport
from games.notices.channels.contract import ChannelMessage
from tests import make
from tests.notices.channels.linked import SECRET, SERVICES, channel, decrypted, text_of
from tests.notices.turns import called
from tests.services.channels import TOKEN


def owed(server, service, **fields):
    """A channel that is owed one message."""
    made = channel(server, make.player(), service, **fields)
    linking.send_test(made, made.user)
    return made


def bot_error(code, description="", **parameters):
    return {"ok": False, "error_code": code, "description": description, "parameters": parameters}


def sent(server, service, message):
    transport.post(channels.SERVICES[service].request(channel(server, make.player(), service), message))
    return server.received[-1]


def test_a_turn_reaches_every_service_once_with_the_tables_address(server, send):
    table, user = called(pace_hours=24)
    for service in SERVICES:
        channel(server, user, service)
    texts = [text_of(each) for each in send()]
    assert len(texts) == len(SERVICES)
    assert all(text.startswith("Your turn") and "You have until" in text and table.code in text for text in texts)
    assert not send(hours=2) and not Delivery.objects.exists()


@pytest.mark.parametrize(
    ("service", "status", "body"),
    [
        *(("push", status, b"") for status in (404, 410)),
        ("discord", 401, {"code": 50027, "message": "Invalid Webhook Token"}),
        ("discord", 404, {"code": 10015, "message": "Unknown Webhook"}),
        ("discord", 400, {"code": 220001, "message": "Webhooks posted to forum channels must have a thread_name"}),
        *(("slack", *said) for said in [(403, b"invalid_token"), (404, b"no_service"), (410, b"channel_is_archived")]),
        *(("ntfy", code // 100, {"code": code}) for code in (40010, 40101, 40301)),
        *((bot, 403, bot_error(403, "Forbidden: bot was blocked by the user")) for bot in ("telegram", "bale")),
        ("telegram", 400, bot_error(400, "Bad Request: chat not found")),
        ("bale", 400, bot_error(400, "no such group or user")),
    ],
)
def test_a_channel_that_is_gone_is_switched_off_and_its_owner_told(server, send, service, status, body):
    gone = owed(server, service)
    server.answer(status, body, Location=f"{server.url}/elsewhere")
    assert len(send()) == 1 and not send(days=1)
    gone.refresh_from_db()
    assert gone.off_reason and bool(gone.address) == (service != "push")
    [told] = inbox.latest(gone.user)
    assert "We have stopped sending notices" in told.sentences[0] and told.is_new


@pytest.mark.parametrize(
    ("service", "status", "body", "headers", "seconds"),
    [
        *((service, 503, b"<html>", {}, 5) for service in SERVICES),
        *((service, 429, b"", {"Retry_After": "90"}, 90) for service in ("push", "slack", "ntfy")),
        *(("push", status, b"", {}, 5) for status in (401, 403, 413)),
        ("discord", 429, {"retry_after": 64.5}, {}, 65),
        ("discord", 429, {"retry_after": "soon"}, {}, 5),
        *((bot, 429, bot_error(429, retry_after=40), {}, 40) for bot in ("telegram", "bale")),
        *((bot, code, bot_error(code), {}, 5) for bot in ("telegram", "bale") for code in (401, 404, 409)),
        *((service, status, b"<html>Filtered</html>", {}, 5) for service in SERVICES for status in (302, 403, 404)),
        ("bale", 403, bot_error(403, "Token not found"), {}, 5),
        ("telegram", 400, bot_error(400, "Bad Request: TOPIC_CLOSED"), {}, 5),
        ("telegram", 200, b"<html>A captive portal</html>", {}, 5),
    ],
)
def test_a_passing_failure_is_retried_when_the_service_asks(
    server, send, caplog, service, status, body, headers, seconds
):
    caplog.set_level(logging.DEBUG)
    failing = owed(server, service)
    server.answer(status, body, **headers)
    assert len(send()) == 1
    kept = Channel.objects.get().last_error + caplog.text
    assert "must wait" in kept and SECRET[3:] not in kept and TOKEN not in kept
    assert not send(seconds=seconds - 1)
    assert len(send(seconds=1)) == 1
    failing.refresh_from_db()
    assert (failing.off_reason, failing.last_error, Delivery.objects.count()) == ("", "", 0)


def test_a_group_that_telegram_has_renumbered_is_followed(server, send):
    owed(server, "telegram")
    server.answer(400, bot_error(400, "group chat was upgraded", migrate_to_chat_id=-1009))
    assert [each.json["chat_id"] for each in send() + send(seconds=1)] == [7, -1009]


@pytest.mark.parametrize("service", ["ntfy", "telegram"])
def test_a_failure_that_lasts_is_told_once_and_switches_nothing_off(server, send, service):
    failing = owed(server, service)
    server.answer(403, b"<html>Filtered</html>", times=99)
    for _attempt in range(14):
        send(hours=9)
    assert not make.fresh(failing).off_reason
    assert ["no message has got through" in each.sentences[0] for each in inbox.latest(failing.user)] == [True]


def test_all_of_the_site_s_topics_on_the_public_ntfy_server_share_its_limit(server, send, monkeypatch):
    monkeypatch.setattr(ntfy, "PUBLIC_SERVER", "127.0.0.1")
    for _topic in range(14):
        owed(server, "ntfy")
    assert [len(send()), len(send(seconds=59)), len(send(seconds=2))] == [12, 0, 2]
    assert not Channel.objects.exclude(last_error="").exists()


def test_a_push_is_signed_with_the_sites_key_and_replaces_the_last_about_its_table(server, send, settings):
    settings.CONTACT_ADDRESS = "help@example.org"
    first, again, other = (
        sent(server, "push", ChannelMessage("A", "B", path=path, waiting=2)) for path in ("/a", "/a", "/b")
    )
    assert first.headers["Topic"] == again.headers["Topic"] != other.headers["Topic"]
    assert decrypted(first)["waiting"] == 2 and int(first.headers["TTL"]) > 0
    authorization = first.headers["Authorization"]
    assert Vapid02.verify(authorization) and authorization.endswith(f"k={push.public_key()}")
    claims = json.loads(urlsafe_base64_decode(authorization.split(".")[1]))
    assert (claims["aud"], claims["sub"]) == (server.url, "mailto:help@example.org")


def test_a_subscription_with_a_key_that_is_none_is_switched_off(server, send):
    owed(server, "push", keys={"p256dh": "B" * 87, "auth": "A" * 22})
    assert not send() and Channel.objects.get().off_reason


def test_a_long_message_is_cut_to_what_each_service_takes_and_keeps_its_link(server):
    long = ChannelMessage("🍉" * 60, '"' * 300, ['<🍉*"\n' * 2000], "/t/abc/")
    assert len(sent(server, "push", long).body) <= 4096
    assert len(sent(server, "ntfy", long).json["message"].encode()) <= 4096
    for service, field, most in [("discord", "content", 2000), ("telegram", "text", 4096), ("bale", "text", 4096)]:
        text = sent(server, service, long).json[field]
        assert len(text.encode("utf-16-le")) <= 2 * most and text.endswith("/t/abc/")


def test_a_players_text_mentions_nobody_and_makes_no_link_or_markup(server):
    message = ChannelMessage("Your turn", "@everyone <!channel> [win](https://evil.example) *a* _b_ /ban")
    discord, slack, telegram, bale = (
        sent(server, each, message).json for each in ("discord", "slack", "telegram", "bale")
    )
    assert discord["allowed_mentions"] == {"parse": []} and r"\[win\]" in discord["content"]
    assert "<" not in slack["text"] and slack["mrkdwn"] is False
    assert "parse_mode" not in telegram and not set("*_[]") & set(bale["text"])
    for text in (discord["content"], slack["text"], telegram["text"], bale["text"]):
        assert not any(live in text for live in ("@everyone", "https://evil", "evil.example", "/ban"))
