"""Linking a channel from the settings page or a chat, and what ends the link."""

import html
import json
import re
from datetime import timedelta

import pytest
from django.utils import timezone
from django.utils.http import urlsafe_base64_decode

from accounts import personal, sessions
from games import health
from games.models import Channel, ServiceState
from games.notices import channels, linking, start_links
from games.notices.polling import Poller
from jaliz_site.ops.doctor import channels as doctor
from tests import make
from tests.lobby.joining.steps import newcomer_at
from tests.moderators import browser_of
from tests.notices.channels.linked import KEYS, PATHS, SECRET, channel, text_of
from tests.services.channels import BOT_NAME, TOKEN

PAGE = "/notices/channels/"


@pytest.fixture
def mina(db):
    return make.player("Mina")


@pytest.fixture
def poll(server):
    poller = Poller(channels.SERVICES["telegram"])
    poller.step(wait=0)
    return lambda: poller.step(wait=0)


def with_password_typed(user):
    browser = browser_of(user)
    browser.post("/accounts/password/confirm/", {"password": make.PASSWORD})
    return browser


def token_on(user, page=PAGE):
    return re.search(rf"t\.me/{BOT_NAME}\?start(?:group)?=([\w-]+)", with_password_typed(user).get(page).text)[1]


def test_linking_a_private_chat_takes_the_password(poll, mina, time_machine):
    assert "?start=" not in browser_of(mina).get(PAGE).text and "/start " not in browser_of(mina).get(PAGE).text
    browser = with_password_typed(mina)
    assert "?start=" in browser.get(PAGE).text
    time_machine.move_to(timezone.now() + timedelta(minutes=16))
    assert "?start=" not in browser.get(PAGE).text


@pytest.mark.parametrize("service", ["discord", "slack", "ntfy"])
def test_a_pasted_address_is_linked_once_greeted_and_never_shown_again(server, send, mina, service):
    browser = browser_of(mina)
    for typed in (server.url + PATHS[service], f" \u200f{server.url.upper()}{PATHS[service]}/\n"):
        page = browser.post(PAGE, {"address": typed}, follow=True)
    assert Channel.objects.get().service == service and "Notices for Mina" in text_of(*send())
    assert SECRET[-10:] not in page.text + json.dumps(personal.export(mina), default=str)


@pytest.mark.parametrize(
    ("typed", "said"),
    [
        ("https://10.0.0.1/topic", "private network"),
        ("http://ntfy.example/topic", "must begin with https"),
        ("discord.gg/melons", "not the address of a webhook"),
        ("my topic", "not a web address"),
    ],
)
def test_a_wrong_address_is_refused_with_its_cause_and_stays_in_the_form(server, mina, typed, said):
    page = browser_of(mina).post(PAGE, {"address": typed})
    assert said in page.text and html.escape(typed) in page.text and not Channel.objects.exists()


def test_the_page_shows_only_what_the_operator_has_set_up(mina, settings):
    settings.CHANNELS = ["slack"]
    browser = browser_of(mina)
    page = browser.get(PAGE).text
    assert "Slack" in page and not any(word in page for word in ("Discord", "Telegram", "chat app", "this device"))
    assert browser.post(PAGE, {"address": "ntfy.example/topic"}).status_code == 200
    assert browser.get(f"{PAGE}push/").status_code == 404 and not Channel.objects.exists()


def test_a_player_has_room_for_ten(server, mina):
    browser = browser_of(mina)
    pages = [browser.post(PAGE, {"address": f"{server.url}/topic{number}"}) for number in range(11)]
    assert "no more than 10" in pages[-1].text and Channel.objects.count() == 10


def test_a_test_switches_a_channel_on_again(server, send, mina):
    dead = channel(server, mina, "discord")
    linking.switch_off(dead, "gone")
    browser = browser_of(mina)
    assert "no longer exists" in browser.get(PAGE).text
    browser.post(f"{PAGE}{dead.pk}/test/")
    assert text_of(*send()).startswith("A test") and "Working" in browser.get(PAGE).text
    assert not send(minutes=1)


def test_a_browser_is_told_only_of_whoever_is_signed_in_to_it(server, mina):
    subscription = {"endpoint": server.url + PATHS["push"], **KEYS}
    browser_of(make.player()).post(f"{PAGE}push/", subscription)
    browser = browser_of(mina)
    browser.post(f"{PAGE}push/", subscription, headers={"User-Agent": "Mozilla/5.0 (Android 15) Firefox/140"})
    assert list(Channel.objects.values_list("user", "label")) == [(mina.pk, "Firefox · Android")]
    browser.post("/accounts/logout/")
    assert not Channel.objects.exists()


def test_a_push_endpoint_on_a_private_network_is_refused(server, mina):
    answer = browser_of(mina).post(f"{PAGE}push/", {"endpoint": "https://10.0.0.1/push", **KEYS})
    assert answer.status_code == 400 and "private network" in answer.text


@pytest.mark.parametrize("end", [sessions.revoke_access, personal.erase])
def test_losing_or_leaving_the_account_ends_every_channel_and_link(server, poll, mina, end):
    channel(server, mina, "ntfy")
    server.write_to_bot(f"/start {token_on(mina)}")
    end(mina)
    poll()
    assert not Channel.objects.filter(off_reason="").exists()


@pytest.mark.parametrize("service", ["telegram", "bale"])
def test_a_start_link_links_a_chat_and_stop_unlinks_it(server, send, mina, service):
    poller = Poller(channels.SERVICES[service])
    poller.step(wait=0)
    [invitation] = start_links.invitations(mina)
    assert invitation.link in with_password_typed(mina).get(PAGE).text
    server.write_to_bot(f"/start {invitation.link.partition('=')[2]}", username="mina_m")
    poller.step(wait=0)
    [greeting] = send()
    assert greeting.json["chat_id"] == 7 and Channel.objects.get(service=service).label == "@mina_m"
    server.write_to_bot("/stop")
    poller.step(wait=0)
    assert not Channel.objects.exists() and "No more notices" in text_of(server.received[-1])


def test_a_newcomer_sees_that_linking_worked_in_both_places(server, send, poll):
    browser, newcomer = newcomer_at(make.open_table())
    token = token_on(newcomer, "/accounts/welcome/")
    assert "We will tell you in" not in browser.get("/accounts/welcome/").text
    for _tap in range(2):
        server.write_to_bot(f"/start {token}")
    poll()
    assert "linked already" in text_of(server.received[-1])
    assert "We will tell you in Telegram." in browser.get("/accounts/welcome/").text


def test_a_token_fits_in_a_start_link(mina):
    mina.pk = 2**31
    assert re.fullmatch(r"[A-Za-z0-9_-]{1,64}", start_links.make(mina, "telegram", f"table-{2**40}"))


@pytest.mark.parametrize("fault", ["used", "old", "altered", "other service", "in a group"])
def test_a_start_link_links_nobody_else(server, send, poll, mina, time_machine, fault):
    token = start_links.make(mina, "bale") if fault == "other service" else token_on(mina)
    if fault == "used":
        server.write_to_bot(f"/start {token}", chat=1)
    time_machine.shift(timedelta(minutes=61 if fault == "old" else 1))
    token += "-table-1" if fault == "altered" else ""
    server.write_to_bot(f"/start {token}", chat=2, kind="group" if fault == "in a group" else "private")
    poll()
    assert not Channel.objects.filter(address="2").exists() and "Get a new one" in text_of(server.received[-1])


def test_a_host_links_a_group_and_its_players_are_shown_that(server, send, poll):
    table = make.running()
    token = token_on(table.host, f"/notices/groups/table/{table.pk}/")
    server.write_to_bot("/start@other_bot x", chat=-5, kind="group")
    server.write_to_bot("Hello all", chat=-5, kind="group")
    server.write_to_bot(f"/start@{BOT_NAME} {token}", chat=-5, kind="supergroup", title="<Cousins>")
    poll()
    assert not server.received and Channel.objects.get().group == f"table-{table.pk}"
    for user in make.users(table):
        assert "&lt;Cousins&gt;" in browser_of(user).get(f"/t/{table.code}/options/").text


def test_the_bot_outlives_odd_updates_and_answers_a_stranger_only_so_often(server, poll):
    server.updates += [{"update_id": 1}, {"update_id": 2, "message": {"chat": "x"}}]
    for _each in range(12):
        server.write_to_bot("\x00?")
    poll()
    poll()
    assert len(server.received) == 10 and not server.updates


def test_only_one_process_polls_until_its_lease_runs_out(server, send, poll, time_machine):
    other, before = Poller(channels.SERVICES["telegram"]), server.polls
    other.step(wait=0)
    assert server.polls == before
    time_machine.shift(timedelta(minutes=1))
    other.step(wait=0)
    poll()
    assert server.polls == before + 1


@pytest.mark.parametrize(("code", "remedy"), [(401, "JALIZ_TELEGRAM_TOKEN"), (409, "deleteWebhook"), (502, "reach")])
def test_health_and_doctor_name_a_bots_trouble_and_not_its_token(server, poll, settings, caplog, code, remedy):
    settings.CHANNELS = ["push", "telegram"]
    server.bot_answer = (code, {"ok": False, "error_code": code}, {})
    poll()
    report, [fault] = health.report()["channels"], [each for each in doctor.check() if each.remedy]
    assert not report["telegram"]["ok"] and remedy in fault.remedy
    assert TOKEN not in f"{report}{fault}{caplog.text}{list(ServiceState.objects.values())}"
    server.bot_answer = None
    poll()
    assert health.report()["channels"]["ok"] and not any(each.remedy for each in doctor.check())


@pytest.mark.parametrize(
    ("prefix", "login", "header"), [("", "tk_abc", "Bearer tk_abc"), ("Mina:S%40x@", "", "Basic TWluYTpTQHg=")]
)
def test_a_protected_ntfy_topic_is_sent_its_login(server, send, mina, prefix, login, header):
    browser_of(mina).post(PAGE, {"address": f"http://{prefix}{server.host}{PATHS['ntfy']}", "login": login})
    [greeting] = send()
    assert urlsafe_base64_decode(greeting.path.removeprefix("/?auth=")).decode() == header


def test_a_group_is_written_to_in_its_topic_until_somebody_there_stops_the_bot(server, send, poll):
    table = make.running()
    [invitation] = start_links.invitations(table.host, Channel.group_key("table", table.pk))
    assert invitation.command.startswith(f"/start@{BOT_NAME} ")
    server.write_to_bot(invitation.command, chat=-9, kind="supergroup")
    server.updates[-1]["message"] |= {"is_topic_message": True, "message_thread_id": 5}
    poll()
    assert {each.json["message_thread_id"] for each in send()} == {5}
    for command, linked in (("/stop", 1), ("/stop@other_bot", 1), (f"/stop@{BOT_NAME}", 0)):
        server.write_to_bot(command, chat=-9, kind="supergroup")
        poll()
        assert Channel.objects.count() == linked
