from collections import defaultdict
from copy import deepcopy
from typing import NamedTuple
from urllib.parse import urlsplit

import pytest
from django.db import connection

from tests.guards import routes
from tests.guards.routes import ROLES, ROUTES
from tests.guards.world import SECRET, stored

pytestmark = pytest.mark.one_database

TURNED_AWAY = ("/accounts/login/", "/admin/login/", "/accounts/suspended/")
ROUTES_A_TEST = 12
OUTSIDERS = ("visitor", "stranger", "suspended")
BY_LINK = ("invitation_link", "join_by_name", "claim_seat", "seat_link", "shared_result", "result_picture")
"""Their addresses hold a secret of their own."""


def test_every_route_is_in_the_table():
    assert set(routes.names()) == set(ROUTES)


class Response(NamedTuple):
    response: object
    is_shown: bool
    has_changed: bool


class Visit:
    """A browser whose every request finds the database and its cookies as they were at the start."""

    def __init__(self, browser, undone):
        self.browser, self.undone = browser, undone
        self.cookies, self.before = deepcopy(browser.cookies), stored()

    def send(self, path, form=None):
        self.browser.cookies, writes = deepcopy(self.cookies), []

        def note_writes(execute, sql, *rest):
            if not sql.startswith(("SELECT", "SAVEPOINT", "RELEASE")):
                writes.append(sql)
            return execute(sql, *rest)

        with self.undone():
            with connection.execute_wrapper(note_writes):
                response = self.browser.get(path) if form is None else self.browser.post(path, form)
                is_shown = form is None and self._leads_to_a_page(response, path)
            return Response(response, is_shown, bool(writes) and stored() != self.before)

    def _leads_to_a_page(self, response, path):
        while response.status_code in (301, 302):
            target = urlsplit(response["Location"]).path
            if target in TURNED_AWAY and target != path:
                return False
            if target.startswith("/static/"):
                return True
            response = self.browser.get(response["Location"])
        return response.status_code == 200


def scenes():
    """The routes by the scene that they need, a few at a time. Making a scene costs more than checking a route."""
    by_scene = defaultdict(list)
    for name, route in ROUTES.items():
        by_scene[route.scene].append(name)
    for scene, names in by_scene.items():
        for start in range(0, len(names), ROUTES_A_TEST):
            yield pytest.param(scene, names[start : start + ROUTES_A_TEST], id=f"{scene or 'empty'}-{names[start]}")


@pytest.mark.parametrize(("scene", "names"), list(scenes()))
def test_each_role_reads_and_writes_what_the_table_says_and_outsiders_learn_nothing(world, undone, scene, names):
    if scene:
        getattr(world, scene)()
    requests = {name: routes.request_of(name, world) for name in names}
    readers, writers = ({name: set() for name in names} for _ in range(2))
    for role in ROLES:
        with undone():
            visit = Visit(world.become(role), undone)
            for name, (path, form) in requests.items():
                read, written = visit.send(path), visit.send(path, form)
                assert not read.has_changed, f"{role} changed something with a GET of {name}"
                assert written.response.status_code < 500, (role, name)
                readers[name] |= (
                    {role} if read.is_shown or written.response.has_header("Content-Disposition") else set()
                )
                writers[name] |= {role} if written.has_changed else set()
                if scene and role in OUTSIDERS and name not in BY_LINK:
                    for sent, answer in ((None, read), (form, written)):
                        assert_like_no_table(visit, world.table, path, sent, answer.response)
    assert readers == {name: ROUTES[name].read for name in names}
    assert writers == {name: ROUTES[name].write for name in names}


def assert_like_no_table(visit, table, path, form, response):
    """A private table answers an outsider as one that does not exist."""
    assert SECRET not in response.content.decode(errors="replace"), path
    if table and table.code in path:
        guess = "a" * 16
        other = visit.send(path.replace(table.code, guess), form).response
        assert response.status_code == other.status_code, path
        assert response.get("Location", "") == other.get("Location", "").replace(guess, table.code), path


def test_no_list_names_a_private_table(world):
    for scene in (world.open, world.finished, world.playing):
        scene()
    for role in OUTSIDERS[:2]:
        browser = world.become(role)
        for path in ("/", "/tables/open/", "/tables/watch/", f"/players/{world.seated.pk}/"):
            page = browser.get(path, follow=True).content.decode()
            assert SECRET not in page and "/t/" not in page
