import pytest

from games.models import Notice, Seat
from tests import make

pytestmark = pytest.mark.django_db


@pytest.mark.parametrize("stored", ["{", "[1]"])
def test_orders_that_cannot_be_read_stop_and_say_so_and_the_game_goes_on(client, stored):
    table = make.running("jaliz", 3)
    owner = make.users(table)[1]
    Seat.objects.filter(user=owner).update(orders=stored)
    client.force_login(owner)
    assert "have all stopped" in client.get(table.get_absolute_url()).text
    assert b"standing_orders" in client.post("/accounts/download/").getvalue()

    make.play_until(table, lambda table: table.last_move > 12)
    assert Notice.objects.filter(user=owner, kind=Notice.Kind.ORDER, details__code="broken").count() == 1
    assert Seat.objects.get(user=owner).orders != stored
