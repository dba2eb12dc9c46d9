import logging

import pytest
from django.db import IntegrityError, connection
from django.test import Client

from games.models import Table
from jaliz_site.ops.log_lines import RedactingFormatter
from tests import make

SECRET = "k3v9q2m8x7c4b6n5p1z0"


@pytest.fixture
def log(caplog):
    caplog.handler.setFormatter(RedactingFormatter())
    return caplog


@pytest.mark.parametrize(
    ("address", "shown"),
    [(f"/accounts/invited/{SECRET}/", "/accounts/invited/<slug:token>/"), (f"/nowhere/{SECRET}/é", "/nowhere/…/")],
)
def test_a_failed_request_is_logged_without_the_secret_in_its_address(db, log, address, shown):
    Client(enforce_csrf_checks=True).post(address)
    assert shown in log.text
    assert SECRET not in log.text


def test_a_password_in_a_url_is_not_logged(log):
    logging.getLogger("games").error("Cannot connect to redis://:%s@cache:6379/0", SECRET)
    assert "redis://:…@cache:6379/0" in log.text


def test_a_database_error_is_logged_without_the_row_that_it_quotes(db, log):
    table = make.running()
    with pytest.raises(IntegrityError) as caught, connection.cursor() as cursor:
        cursor.execute(f"UPDATE {Table._meta.db_table} SET epoch = -1")
    logging.getLogger("games").error("A step failed", exc_info=caught.value)
    assert "IntegrityError" in log.text
    assert table.seed[:20] not in log.text
