"""Fixtures for every test. The servers behind them are in tests/services, and work outside pytest too."""

from datetime import UTC, datetime
from functools import partial

import pytest
from django.utils import timezone, translation
from kombu.transport import memory

from tests import make
from tests.missing_variables import missing_variables  # noqa: F401
from tests.services.postgres import PostgresServer
from tests.services.redis import RedisServer
from tests.services.site import Site
from tests.services.smtp import SmtpServer


@pytest.fixture(autouse=True)
def _forget_the_last_reader():
    """A request leaves its language and time zone active in the thread."""
    yield
    translation.deactivate()
    timezone.deactivate()


@pytest.fixture(autouse=True)
def _empty_the_broker():
    """No worker reads the in-memory broker, and the sweep adds nothing to a long queue."""
    memory.Channel.queues.clear()


@pytest.fixture
def smtp(settings):
    """A real SMTP server, to which this process sends its mail. Give `smtp.url` to a site as EMAIL_URL."""
    with SmtpServer() as server:
        settings.EMAIL_BACKEND = "accounts.mail.backend.SmtpBackend"
        settings.EMAIL_HOST, settings.EMAIL_PORT = "127.0.0.1", server.port
        settings.MAIL_IS_LOCAL = False
        yield server


@pytest.fixture(scope="session")
def postgres():
    """One PostgreSQL for the run. `postgres.new_database()` gives a test a DATABASE_URL of its own."""
    with PostgresServer() as server:
        yield server


@pytest.fixture
def redis():
    with RedisServer() as server:
        yield server


@pytest.fixture
def site(tmp_path):
    """`jaliz serve`, running on an empty database."""
    with Site(tmp_path / "site").migrated() as running:
        yield running


@pytest.fixture
def wait(db, time_machine):
    """Stops the clock at noon on a Monday. `wait(length)` lets time pass with the site up."""
    time_machine.move_to(datetime(2027, 1, 4, 12, tzinfo=UTC), tick=False)
    return partial(make.pass_time, time_machine)
