"""Mail through the one-command site: its web server, its Celery worker and a real SMTP server."""

import re

import pytest

from accounts.models import User
from games.lobby import waiting_room
from games.tables import starting
from tests import make
from tests.notices.turns import read
from tests.people import PASSWORD, text_of
from tests.services.site import Site
from tests.services.visitor import Visitor


@pytest.fixture(autouse=True)
def _a_still_clock():
    """Other processes share this test's clock, so it runs."""


def start_a_game_against(name):
    User.objects.update(quiet_hours=[])  # The test may run at night.
    table = make.open_table(size=2)
    waiting_room.join(table.pk, User.objects.get(username=name), link=table.link)
    table.seats.update(present_at=None)
    starting.start(table.pk, table.host)
    make.play_until(table, lambda table: name in [seat.name for seat in make.waiting(table)])
    return table.code


@pytest.mark.slow
def test_a_newcomer_confirms_their_address_and_is_called_to_their_first_turn(tmp_path, smtp):
    with Site(tmp_path, EMAIL_URL=smtp.url).migrated() as site:
        mina = Visitor(site.url)
        form = mina.get("/accounts/signup/").form_with("password1")
        mina.submit(form, username="Mina", email="mina@example.com", password1=PASSWORD)
        [welcome] = smtp.wait_for(to="mina@example.com")
        confirm = mina.get(re.search(r"/accounts/\S+", text_of(welcome))[0])
        mina.submit(next(form for form in confirm.forms if "confirm-email" in form.action))
        code = site.call(start_a_game_against, "Mina")
        called = read(smtp.wait_for(2, to="mina@example.com")[1])
        assert called.startswith("[Your turn]") and f"/t/{code}/" in called
