"""Chromium against a live server. `visit` opens pages; `tests.browser.pages` has what to assert of them."""

import os
import shutil
import threading
from contextlib import closing
from pathlib import Path

import pytest
from django.conf import settings as site_settings
from django.db import connections
from django.test import Client
from playwright.sync_api import expect, sync_playwright

from games.management import due_work
from tests.browser.pages import PHONE, record_errors
from tests.services.selection import CHROMIUM_NAMES

PATIENCE_MS = 20_000
HEADLESS_SHELL = "chromium-headless-shell"
"""It opens a page for a third of the CPU time, since it has no window around it."""


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        if Path(__file__).parent in item.path.parents:
            item.add_marker(pytest.mark.browser)
            item.add_marker(pytest.mark.slow)


@pytest.fixture(scope="package")
def launch():
    """`launch(names)` starts the first of those programs that is installed."""
    # Playwright keeps an event loop in this thread, which Django would take for an async server.
    with pytest.MonkeyPatch.context() as patch, sync_playwright() as playwright:
        patch.setitem(os.environ, "DJANGO_ALLOW_ASYNC_UNSAFE", "1")
        expect.set_options(timeout=PATIENCE_MS)
        yield lambda names: playwright.chromium.launch(executable_path=next(filter(None, map(shutil.which, names))))
        connections.close_all()


@pytest.fixture(scope="package")
def chromium(launch):
    with closing(launch([HEADLESS_SHELL, *CHROMIUM_NAMES])) as browser:
        yield browser


@pytest.fixture
def visit(chromium, live_server, transactional_db, settings):
    """`visit(user, "/path", language="fa", width=1280)` gives a page in a browser of its own; None is a visitor.

    Other keywords go to Playwright's `new_context`, such as `color_scheme="dark"` or `java_script_enabled=False`.
    A script error or a breach of the content security policy on any page fails the test at its end.
    """
    settings.SITE_URL = live_server.url
    contexts, errors = [], []

    def open_page(user=None, path="/", *, language="en", width=PHONE, height=740, **options):
        options = {"service_workers": "block", "timezone_id": user.zone.key if user else "UTC", **options}
        context = chromium.new_context(
            base_url=live_server.url, locale=language, viewport={"width": width, "height": height}, **options
        )
        contexts.append(context)
        context.set_default_timeout(PATIENCE_MS)
        record_errors(context, errors)
        if user:
            user.language = language
            user.save(update_fields=["language"])
            context.add_cookies([{**_session_cookie(user), "url": live_server.url}])
        page = context.new_page()
        page.goto(path)
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert not errors, "\n".join(errors)


def _session_cookie(user):
    client = Client()
    client.force_login(user)
    name = site_settings.SESSION_COOKIE_NAME
    return {"name": name, "value": client.cookies[name].value}


@pytest.fixture
def worker(transactional_db):
    """Does the tables' due work (bots, events, deadlines) in a thread, as the Celery worker would."""

    stop, failures = threading.Event(), []

    def run():
        try:
            while not stop.wait(0.15):
                due_work.process_all_due(most=10)
        except Exception as failure:
            failures.append(failure)
        finally:
            connections.close_all()

    thread = threading.Thread(target=run)
    thread.start()
    yield
    stop.set()
    thread.join()
    if failures:
        raise failures[0]
