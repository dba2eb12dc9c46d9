from datetime import UTC, datetime, timedelta

import pytest

from games.notices.channels import push
from tests.notices.channels import linked
from tests.services.channels import ChannelServer


@pytest.fixture
def server(db, settings):
    """The server behind every service."""
    with ChannelServer() as running:
        linked.set_up(settings, running)
        push.make_keys()
        yield running


@pytest.fixture
def send(server, time_machine):
    """`send(minutes=10)` lets that time pass, runs the sender, and gives the requests that newly arrived."""
    time_machine.move_to(datetime(2027, 3, 1, 9, tzinfo=UTC), tick=False)

    def run(**passing):
        time_machine.shift(timedelta(**passing))
        before = len(server.received)
        linked.send_all()
        return server.received[before:]

    return run
