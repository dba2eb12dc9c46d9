"""A pytest plugin that decides which tests run and in which order, and sums up those that do not."""

import gc
import shutil
from collections import Counter, defaultdict

import pytest

from tests.services.pgbouncer import pgbouncer_program
from tests.services.postgres import postgres_programs

LEFT_OUT = "left out "
CHROMIUM_NAMES = ("chromium", "chromium-browser", "google-chrome")
# A test needs a program if it has the marker, or uses the fixture.
PROGRAMS = {
    "postgres": ("PostgreSQL", "postgres", postgres_programs),
    "redis": ("Redis", "redis", lambda: shutil.which("redis-server")),
    "caddy": ("Caddy", "caddy", lambda: shutil.which("caddy")),
    "pebble": ("Pebble", "pebble", lambda: shutil.which("pebble")),
    "pgbouncer": ("PgBouncer", "pgbouncer", pgbouncer_program),
    "gettext": ("gettext", "gettext", lambda: shutil.which("xgettext")),
    "firefox": ("Firefox", "firefox", lambda: shutil.which("firefox-esr")),
    "webkit": ("WebKit's driver and Xvfb", "webkit", lambda: shutil.which("WebKitWebDriver") and shutil.which("Xvfb")),
    "browser": ("Chromium", "chromium", lambda: any(map(shutil.which, CHROMIUM_NAMES))),
}
# These start first, so that short files and not long ones are left for the end, when some workers would stand idle.
LONGEST = (
    "tests/site/test_faults",
    "tests/tables/test_random_players",
    "tests/leagues/test_random_club",
    "tests/browser/",
    "tests/guards/",
    "tests/site/",
    "tests/api/",
)
DATABASE_FIXTURES = {"db", "transactional_db"}


def pytest_addoption(parser):
    parser.addoption("--quick", action="store_true", help="leave out the tests marked slow")
    parser.addoption("--all", action="store_true", help="fail rather than leave out a test for want of a program")
    parser.addoption("--database-only", action="store_true", help="only the tests that use the test database")


def pytest_configure(config):
    if config.getoption("--all") and (missing := _missing().values()):
        raise pytest.UsageError(f"--all needs {' and '.join(missing)}. On Debian, .ci/run installs what is missing.")


def _missing():
    return {marker: name for marker, (name, _, find) in PROGRAMS.items() if not find()}


def pytest_itemcollected(item):
    for marker, (_, fixture, _) in PROGRAMS.items():
        if fixture in item.fixturenames:
            item.add_marker(marker)


@pytest.hookimpl(trylast=True)
def pytest_collection_modifyitems(config, items):
    if config.getoption("--database-only"):
        items[:] = filter(_is_of_the_database, items)
    items.sort(key=lambda item: [not item.nodeid.startswith(prefix) for prefix in LONGEST])
    reasons = {marker: f"for want of {name}" for marker, name in _missing().items()}
    if config.getoption("--quick"):
        reasons["slow"] = "as slow"
    for item in items:
        if reason := next((why for marker, why in reasons.items() if item.get_closest_marker(marker)), None):
            item.add_marker(pytest.mark.skip(reason=LEFT_OUT + reason))


def pytest_collection_finish():
    """Django and the collected tests live to the end, so spare the garbage collector walking them again and again."""
    gc.freeze()
    gc.set_threshold(20_000)


def _is_of_the_database(item):
    uses_it = item.get_closest_marker("django_db") or DATABASE_FIXTURES & set(item.fixturenames)
    return uses_it and not item.get_closest_marker("browser") and not item.get_closest_marker("one_database")


def pytest_terminal_summary(terminalreporter):
    """One line for each reason, with how many tests of which folder it left out."""
    left_out = defaultdict(Counter)
    for report in terminalreporter.stats.get("skipped", []):
        reason = report.longrepr[2].removeprefix("Skipped: ").removeprefix(LEFT_OUT)
        left_out[reason][report.nodeid.partition("::")[0].removeprefix("tests/").partition("/")[0]] += 1
    for reason, folders in sorted(left_out.items()):
        counts = ", ".join(f"{folder} {count}" for folder, count in folders.most_common())
        terminalreporter.line(f"Left out {reason}: {counts}")
    if left_out and not terminalreporter.config.getoption("--all"):
        terminalreporter.line("scripts/test --all leaves out nothing.")
