from io import StringIO

import pytest
from django.core.management import CommandError, call_command

from games.models import Status, Table
from tests.tables import open_table

pytestmark = pytest.mark.django_db(transaction=True)


@pytest.mark.slow
def test_every_demo_table_opens_and_each_running_one_waits_for_demo(client):
    call_command("demo", password="for the demo", stdout=StringIO())
    client.post("/accounts/login/", {"login": "demo", "password": "for the demo"})
    assert {table.status for table in Table.objects.all()} == {Status.OPEN, Status.RUNNING, Status.FINISHED}
    for table in Table.objects.all():
        assert client.get(table.get_absolute_url()).status_code == 200
        assert (table.status == Status.RUNNING) == table.seats.exclude(prompt="").filter(user__username="demo").exists()


def test_the_demo_keeps_out_of_a_site_in_use():
    open_table()
    with pytest.raises(CommandError, match="in use"):
        call_command("demo")
