"""Held requests on the real web server, with two web processes, alone and behind Caddy."""

import select
import ssl
from contextlib import ExitStack, closing
from http.client import HTTPConnection, HTTPSConnection

import psycopg
import pytest

from games.models import Table
from games.tables.middleware import home_poll_url, home_versions, poll_url
from tests import make
from tests.services.caddy import caddy_in_front
from tests.services.environment import free_port
from tests.services.site import ProductionSite

pytestmark = pytest.mark.slow
TABS = 60


def addresses():
    """Those of a table and of its host's home page, and of another table."""
    table, other = make.running(), make.running()
    home = f"{home_poll_url(table.host_id)}?v={home_versions([table.host_id])[table.host_id]}"
    return [f"{poll_url(table, None)}?v={table.version}", home, f"{poll_url(other, None)}?v={other.version}"]


def move_at_the_first_table():
    return make.step(Table.objects.earliest("pk")).version


def check_holding(site, connect, while_held=lambda: None):
    at_table, at_home, elsewhere = site.call(addresses)
    with ExitStack() as stack:

        def ask(address):
            connection = stack.enter_context(closing(connect()))
            connection.request("GET", address)
            return connection

        tabs = [ask(f"{at_table}&wait") for _ in range(TABS)]
        home = ask(f"{at_home}&wait")
        assert ask("/").getresponse().status == 200
        while_held()
        version = site.call(move_at_the_first_table)
        answers = [tab.getresponse() for tab in tabs]
        assert {(answer.status, answer.headers["X-Version"]) for answer in answers} == {(200, str(version))}
        assert home.getresponse().status == 200
        assert ask(elsewhere).getresponse().status == 204
    return elsewhere


def test_polls_wait_for_their_own_news_and_keep_no_page_waiting_nor_the_site_from_stopping(tmp_path):
    site = ProductionSite(tmp_path, workers=0, bots=0, beat=False, migrate=False, JALIZ_WEB_PROCESSES=2)
    with site.migrated():
        elsewhere = check_holding(site, lambda: HTTPConnection("127.0.0.1", site.port, timeout=60))
        with closing(HTTPConnection("127.0.0.1", site.port)) as tab:
            tab.request("GET", f"{elsewhere}&wait")
            assert select.select([tab.sock], [], [], 1)[0] == []
            assert site.web.stop() == 0
        assert "ERROR" not in site.output() and "Traceback" not in site.output()


@pytest.mark.caddy
def test_polls_wait_behind_caddy_and_hold_no_connection_to_postgresql(tmp_path, postgres):
    url, port = postgres.new_database(), free_port()
    origin = f"https://localhost:{port}"
    site = ProductionSite(tmp_path, workers=0, bots=0, beat=False, DATABASE_URL=url, SITE_URL=origin)

    def few_connections():
        with psycopg.connect(url) as watch:
            query = "SELECT count(*) FROM pg_stat_activity WHERE datname = current_database()"
            assert watch.execute(query).fetchone()[0] < TABS / 4

    with site, caddy_in_front(tmp_path / "caddy", origin, port, site.port) as root:
        context = ssl.create_default_context(cafile=root)
        check_holding(site, lambda: HTTPSConnection("localhost", port, timeout=60, context=context), few_connections)
