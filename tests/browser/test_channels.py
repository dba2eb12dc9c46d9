"""Push in Chromium, as far as it goes without its maker's push service.

The one stand-in is `PushManager.subscribe`, which names a server on loopback. What the site sends there is decrypted
as the browser would, and handed to the real service worker through the DevTools protocol.
"""

import json
from contextlib import closing

import pytest
from playwright.sync_api import expect

from games.models import Channel, Notice, Seat, ServiceState
from games.notices import linking
from games.notices.channels import push
from tests import make
from tests.browser.pages import assert_sound, plain
from tests.notices.channels import linked
from tests.services.channels import BOT_NAME, ChannelServer
from tests.services.environment import wait_until
from tests.services.selection import CHROMIUM_NAMES

STAND_IN = """
window.asked = 0;
const ask = Notification.requestPermission;
Notification.requestPermission = () => (window.asked++, ask());
PushManager.prototype.getSubscription = async () => null;
PushManager.prototype.subscribe = async ({ applicationServerKey }) => {
  await crypto.subtle.importKey("raw", applicationServerKey, { name: "ECDSA", namedCurve: "P-256" }, true, []);
  return { toJSON: () => (%s) };
};
"""
SHOWN = """async () => (await (await navigator.serviceWorker.ready).getNotifications())
  .map(({ title, data }) => [title, data])"""
TAP = """async () => {
  const [notification] = await registration.getNotifications();
  const opened = new Promise((resolve) => (clients.openWindow = resolve));
  dispatchEvent(Object.assign(new Event("notificationclick"), { notification, waitUntil() {} }));
  return opened;
}"""


@pytest.fixture(scope="module")
def chromium(launch):
    """The whole browser, since the headless shell refuses notifications."""
    with closing(launch(CHROMIUM_NAMES)) as browser:
        yield browser


@pytest.fixture
def server(transactional_db, settings):
    with ChannelServer() as running:
        linked.set_up(settings, running)
        push.make_keys()
        yield running


def finish_turn(page):
    page.locator("#board button.deck").click()
    expect(page.locator("#held")).to_be_visible()
    page.locator("#board .mine .golf-cards button").first.click()


@pytest.mark.slow
def test_push_is_offered_after_a_move_and_its_notice_leads_to_the_table(visit, server):
    table = make.running("golf", 2)
    make.play_until(table, lambda table: table.last_move > 8 and make.prompts(table).keys() == {0})
    make.play_until(table, lambda table: make.prompts(table).keys() == {1})
    me, path = make.users(table)[1], table.get_absolute_url()
    page = visit(me, "/rules/", service_workers="allow", permissions=["notifications"])
    wait_until(lambda: page.evaluate("Boolean(navigator.serviceWorker.controller)"))
    page.add_init_script(STAND_IN % json.dumps({"endpoint": server.url + linked.PATHS["push"], "keys": linked.KEYS}))
    page.goto(path)
    expect(page.locator("#push-offer")).to_be_hidden()
    finish_turn(page)
    expect(page.locator("#push-offer")).to_be_visible()
    assert page.evaluate("asked") == 0
    assert_sound(page)
    page.get_by_role("button", name="Notify me").click()
    expect(page.locator("#push-offer")).to_have_count(0)

    page.goto("/rules/")
    make.play_until(table, lambda table: make.prompts(table).keys() == {1})
    Seat.objects.update(present_at=None)
    Notice.objects.exclude(kind="turn").delete()
    linked.send_all()
    turn = linked.decrypted(server.received[-1])
    [worker] = page.context.service_workers
    worker.evaluate("() => { navigator.setAppBadge = async (count) => { self.badge = count; }; }")
    devtools, registrations = page.context.new_cdp_session(page), []
    devtools.on("ServiceWorker.workerRegistrationUpdated", lambda said: registrations.extend(said["registrations"]))
    devtools.send("ServiceWorker.enable")
    wait_until(lambda: page.evaluate("true") and registrations)
    to = {"origin": registrations[0]["scopeURL"], "registrationId": registrations[0]["registrationId"]}
    for message in (turn | {"title": "Older"}, turn):
        devtools.send("ServiceWorker.deliverPushMessage", to | {"data": json.dumps(message)})
        wait_until(lambda title=message["title"]: page.evaluate(SHOWN) == [[title, path]], "one notification")
    assert plain(turn["title"]).startswith("Your turn") and wait_until(lambda: worker.evaluate("self.badge")) == 1
    assert worker.evaluate(TAP).endswith(path)


@pytest.mark.slow
def test_the_settings_page_is_sound_and_shows_a_link_as_it_is_made(visit, server):
    mina = make.player("Mina")
    for bot in ("telegram", "bale"):
        ServiceState.objects.create(service=bot, public_name=BOT_NAME)
    linking.switch_off(linked.channel(server, mina, "discord"), "gone")
    page = visit(mina, "/notices/channels/", language="fa")
    page.locator("details:has(#id_address) > summary").click()
    page.locator("#id_address").fill(server.url + linked.PATHS["ntfy"])
    page.locator("#link-webhook").click()
    expect(page.locator(".channel")).to_have_count(2)
    linked.send_all()
    expect(page.locator(".channel .badge.success")).to_have_count(1)
    page.locator(".channel summary").click()
    page.locator("[name=kinds][value=order]").uncheck()
    assert_sound(page, allowed=["ntfy"])
    page.locator(".channel details button").click()
    expect(page.locator(".channel details[open]")).to_have_count(0)
    assert Channel.objects.get(service="ntfy").kinds_off == ["order"]


@pytest.mark.slow
def test_a_subscription_that_has_ended_is_renewed_or_else_offered_again(visit, server):
    page = visit(make.player(), "/rules/", service_workers="allow", permissions=["notifications"])
    wait_until(lambda: page.evaluate("Boolean(navigator.serviceWorker.controller)"))
    page.add_init_script(STAND_IN % json.dumps({"endpoint": server.url + linked.PATHS["push"], "keys": linked.KEYS}))
    page.goto("/notices/channels/")
    page.get_by_role("button", name="Notify me on this device").click()
    expect(page.get_by_text("Notifications are on")).to_be_visible()
    linking.switch_off(Channel.objects.get(), "gone")
    page.goto("/rules/")
    wait_until(lambda: Channel.objects.get().address and not Channel.objects.get().off_reason)

    page.add_init_script("PushManager.prototype.subscribe = () => Promise.reject(new Error())")
    page.goto("/notices/channels/")
    wait_until(lambda: not Channel.objects.exists())
    expect(page.get_by_role("button", name="Notify me on this device")).to_be_visible()
    expect(page.get_by_text("Notifications are on")).to_be_hidden()
