from urllib.parse import urlsplit

import pytest

from tests.guards import routes
from tests.guards.routes import ROLES, ROUTES
from tests.guards.world import SECRET, stored

pytestmark = pytest.mark.one_database

TURNED_AWAY = ("/accounts/login/", "/admin/login/", "/accounts/suspended/")
OUTSIDERS = ("visitor", "stranger", "suspended")
BY_LINK = ("invitation_link", "join_by_name", "claim_seat", "seat_link", "shared_result", "result_picture")
"""Their addresses hold a secret of their own."""


def test_every_route_is_in_the_table():
    assert set(routes.names()) == set(ROUTES)


def is_shown(browser, path):
    response = browser.get(path)
    while response.status_code in (301, 302):
        target = urlsplit(response["Location"]).path
        if target in TURNED_AWAY and target != path:
            return False
        if target.startswith("/static/"):
            return True
        response = browser.get(response["Location"])
    return response.status_code == 200


@pytest.mark.slow
@pytest.mark.parametrize("name", ROUTES)
def test_each_role_reads_and_writes_what_the_table_says(world, undone, name):
    path, form = routes.set_up(name, world)
    readers, writers = set(), set()
    for role in ROLES:
        with undone():
            browser = world.become(role)
            before = stored()
            readers |= {role} if is_shown(browser, path) else set()
            assert stored() == before, f"{role} changed something with a GET"
        with undone():
            browser = world.become(role)
            before = stored()
            response = browser.post(path, form)
            assert response.status_code < 500
            readers |= {role} if response.has_header("Content-Disposition") else set()
            writers |= {role} if stored() != before else set()
    assert readers == ROUTES[name].read
    assert writers == ROUTES[name].write


@pytest.mark.slow
@pytest.mark.parametrize("name", [name for name, route in ROUTES.items() if route.scene and name not in BY_LINK])
def test_a_private_table_answers_outsiders_as_one_that_does_not_exist(world, undone, name):
    path, form = routes.set_up(name, world)
    code, guess = world.table.code if world.table else "none", "a" * 16

    def answer(role, method, path):
        with undone():
            response = getattr(world.become(role), method)(path, form if method == "post" else None)
        assert SECRET not in response.content.decode(errors="replace")
        return response.status_code, response.get("Location", "").replace(guess, code)

    for role in OUTSIDERS:
        for method in ("get", "post"):
            assert answer(role, method, path) == answer(role, method, path.replace(code, guess)), (role, method)


def test_no_list_names_a_private_table(world):
    for scene in (world.open, world.finished, world.playing):
        scene()
    for role in OUTSIDERS[:2]:
        browser = world.become(role)
        for path in ("/", "/tables/open/", "/tables/watch/", f"/players/{world.seated.pk}/"):
            page = browser.get(path, follow=True).content.decode()
            assert SECRET not in page and "/t/" not in page
