from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest
from django.db import connections
from django.test import Client

from accounts import sign_in_links, two_step
from accounts.models import User
from tests import make
from tests.lobby.joining.steps import code_now, join_by_name, with_two_steps
from tests.people import member

pytestmark = [pytest.mark.slow, pytest.mark.django_db(transaction=True)]


def at_once(act, times=4):
    together = Barrier(times)

    def run(number):
        together.wait()
        try:
            return act(number)
        finally:
            connections.close_all()

    with ThreadPoolExecutor(times) as pool:
        return sorted(pool.map(run, range(times)))


@pytest.mark.parametrize(("size", "names"), [(2, ["Ava", "Bea", "Cem", "Dara"]), (6, ["Ava"] * 4)])
def test_of_newcomers_who_want_one_seat_or_one_name_one_gets_it(size, names):
    table = make.open_table(size=size)
    first, *others = at_once(lambda number: join_by_name(Client(), table, names[number]).status_code)
    assert first == 302 and set(others) <= {400, 409}
    assert User.objects.count() == table.seats.count() == 2


def test_a_link_and_a_code_each_work_once():
    link = sign_in_links.address(sign_in_links.make(member(), "device"))
    assert at_once(lambda _number: Client().post(link).status_code) == [302, 404, 404, 404]
    user, code = with_two_steps(member("Omid")), code_now()
    assert at_once(lambda _number: two_step.accept(user, code)) == [False, False, False, True]
