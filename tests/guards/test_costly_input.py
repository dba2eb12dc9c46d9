"""Every field of every form and of the API, filled to the request's limit with text that is costly to process."""

import json
import time
import tracemalloc
from contextlib import contextmanager

import pytest
from django.conf import settings
from django.contrib.auth.hashers import MD5PasswordHasher
from django.db import connection

from accounts import sign_in_links
from games.api.endpoints import document
from tests.api.programs import Program
from tests.guards import routes
from tests.guards.routes import ROUTES
from tests.guards.test_api import ENDPOINTS
from tests.guards.test_odd_input import FORMS, someone
from tests.services.visitor import Page

pytestmark = [pytest.mark.slow, pytest.mark.one_database]

MOST_SECONDS = 3
"""Of this thread's CPU time, which other work on the machine does not add to. Tracing memory triples it."""
MOST_BYTES = 40 * 2**20
COSTLY = [
    "\u0301\u0316",  # Combining marks out of order: normalisation sorts them in quadratic time.
    "\ufdfa",  # One character that NFKC turns into 18.
    "\u0f73",  # A letter that becomes combining marks.
    " @a",  # Mentions, or addresses.
]


def costly_text():
    """Runs of each kind, in a request of the largest size. Its start has all of them, for code that reads only that."""
    each = (settings.MAX_REQUEST_BYTES - 40_000) // len(COSTLY)
    return "a" + "".join(unit * (size // len(unit.encode())) for size in (5000, each) for unit in COSTLY)


@contextmanager
def capped(*case):
    tracemalloc.start()
    began = time.thread_time()
    try:
        yield
        seconds, peak = time.thread_time() - began, tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
    assert seconds < MOST_SECONDS and peak < MOST_BYTES, ascii(case)


def fields_drawn(browser, path):
    response = browser.get(path)
    if response.status_code != 200 or not response["Content-Type"].startswith("text/html"):
        return set()
    forms = Page(path, 200, {}, response.content).forms
    return {name for form in forms if form.posts and form.action == path for name in form.names}


@pytest.mark.parametrize("name", FORMS)
def test_a_form(world, undone, name):
    path, sound = routes.set_up(name, world)
    browser = world.become(someone(ROUTES[name].write))
    cookies = browser.cookies.output(attrs=[], header="", sep=";")

    def post(form):
        with undone():
            return browser.post(path, form, HTTP_COOKIE=cookies)

    post(sound)  # Whatever is loaded on first use is loaded now.
    for field in sorted({*sound, *fields_drawn(browser, path), "next"} - {"csrfmiddlewaretoken"}):
        with capped(field):
            status = post(sound | {field: costly_text()}).status_code
        assert status < 500 and status != 413, field


@pytest.mark.parametrize("name", [name for name in ENDPOINTS if name.startswith("post")])
def test_an_endpoint(world, undone, name):
    _allowed, scene, body = ENDPOINTS[name]
    if scene:
        getattr(world, scene)()
    template, client = "/api/v1" + name.split()[1], Program(world.seated).client
    path, sound = template.format(code=world.table and world.table.code), {} if body is dict else body(world)
    schema = document()["paths"][template]["post"].get("requestBody", {}).get("content", {})
    model = schema and schema["application/json"]["schema"].get("$ref", "").rpartition("/")[2]
    fields = {*sound, *(document()["components"]["schemas"][model]["properties"] if model else ())}

    def post(sent):
        with undone():
            return client.post(path, json.dumps(sent, ensure_ascii=False), content_type="application/json")

    post(sound)
    text = costly_text()
    nested = [{key: {inner: text}} for key, value in sound.items() if isinstance(value, dict) for inner in value]
    for change in [{text: 1}, *({field: text} for field in sorted(fields)), *nested]:
        with capped(name, str(change)[:30]):
            status = post(sound | change).status_code
        assert status < 500 and status != 413


@pytest.mark.parametrize("line", ["@" * 500, "@o " * 166, "@\ufdfa " * 166, "@o" + ".\u0f73" * 160])
def test_a_chat_line_of_mentions(world, line):
    world.playing()
    browser, path = world.become("seated"), f"{world.table.get_absolute_url()}say/"
    browser.post(path, {"stamp": "0.a", "text": "@Omid"})
    with capped(line):
        browser.post(path, {"stamp": "0.b", "text": line})
    assert world.table.messages.count() == 3


def test_no_password_is_hashed_in_a_transaction(world, undone, monkeypatch):
    depths, encode = [], MD5PasswordHasher.encode

    def noting_depth(*args):
        depths.append(len(connection.atomic_blocks))
        return encode(*args)

    monkeypatch.setattr(MD5PasswordHasher, "encode", noting_depth)
    recovery = sign_in_links.address(sign_in_links.make(world.rival, "recovery", by=world.superuser))
    posts = [("visitor", recovery, {"password1": "turnips at dusk"})]
    for name, route in ROUTES.items():
        if isinstance(route.form, dict) and route.write and not route.scene and "password" in str(list(route.form)):
            posts.append((someone(route.write), *routes.set_up(name, world)))
    for role, path, form in posts:
        with undone():
            browser = world.become(role)
            depths.clear()
            browser.post(path, form)
            assert set(depths) == {len(connection.atomic_blocks)}, path
