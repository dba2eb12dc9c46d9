"""Fixtures for every test. The servers behind them are in tests/services, and work outside pytest too."""

import pytest
from django.utils import timezone, translation

from tests.services.smtp import SmtpServer


@pytest.fixture(autouse=True)
def _forget_the_last_reader():
    """A request leaves its language and time zone active in the thread."""
    yield
    translation.deactivate()
    timezone.deactivate()


@pytest.fixture
def smtp(settings):
    """A real SMTP server, to which this process sends its mail. Give `smtp.url` to a site as EMAIL_URL."""
    with SmtpServer() as server:
        settings.EMAIL_BACKEND = "django.core.mail.backends.smtp.EmailBackend"
        settings.EMAIL_HOST, settings.EMAIL_PORT = "127.0.0.1", server.port
        settings.MAIL_IS_LOCAL = False
        yield server
