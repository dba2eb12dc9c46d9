from datetime import timedelta

import pytest
from django.test import Client
from django.utils import timezone

from accounts.models import User
from games.lobby import waiting_room
from games.players import sign_ins
from games.rules.contract import Refusal
from tests import make
from tests.moderators import browser_of, heard, text_of
from tests.people import signed_in_as
from tests.tables.mending.steps import answer_at_home, claim, family, press, seat_of, seat_seen

pytestmark = pytest.mark.django_db


def test_a_new_browser_gets_one_seat_once_all_agree_and_the_old_one_can_undo_it(settings):
    settings.SIGNUP, table = "closed", family()
    ava, bea, cem = (seat_of(table, name).user for name in ("Ava", "Bea", "Cem"))
    elsewhere, number = make.running(people=[ava, bea]), seat_of(table, "Ava").number
    assert "I already have a seat here" in Client().get(f"/join/{table.link}/").text
    phone = claim(table)
    digits = phone.get(f"/join/{table.link}/").context["check_number"]
    assert digits in browser_of(bea).get("/").text and "says that they are Ava" in heard(bea)
    answer_at_home(bea)
    assert seat_seen(phone, table) is None
    answer_at_home(cem)

    assert seat_seen(phone, table) == number and seat_of(table, "Ava").user == signed_in_as(phone) != ava
    assert seat_seen(phone, elsewhere) is seat_seen(browser_of(ava), table) is None
    assert "moves to the new browser" in text_of(phone.get(f"/t/{table.code}/log/"))
    assert "Your seat has moved" in heard(ava)
    with pytest.raises(Refusal, match="own_name"):
        waiting_room.join((other := make.open_table()).pk, signed_in_as(phone), link=other.link)

    elsewhere.delete()
    User.objects.filter(pk=ava.pk).update(guest_seen_at=timezone.now() - timedelta(days=20))
    sign_ins.clear_idle_newcomers()
    answer_at_home(ava, "undo")
    assert seat_seen(browser_of(ava), table) == number and seat_seen(phone, table) is None


def test_with_one_voter_it_takes_a_day_too(wait):
    table = family(2)
    phone, page = claim(table), f"/join/{table.link}/"
    assert "Bea has agreed" in answer_at_home(seat_of(table, "Bea").user)
    wait(timedelta(hours=23))
    early = {"request": table.requests.get().pk, "answer": "yes", "cards_seen": 0}
    phone.post(f"/t/{table.code}/mend/answer/", early)
    assert seat_seen(phone, table) is None
    wait(timedelta(hours=2))
    press(phone, page, "yes")
    assert seat_seen(phone, table) == seat_of(table, "Ava").number


def test_a_yes_from_the_old_browser_ends_the_wait_and_the_tables_address_leads_to_the_request():
    table = family(2)
    ava, phone = seat_of(table, "Ava"), claim(table)
    answer_at_home(ava.user)
    assert phone.get(table.get_absolute_url()).url == f"/join/{table.link}/"
    answer_at_home(seat_of(table, "Bea").user)
    assert seat_seen(phone, table) == ava.number
    home = browser_of(ava.user).get("/").text
    assert "Was that you?" not in home and home.index("Yes, that was me") < home.index("take my seat back")


@pytest.mark.parametrize("refuser", ["Ava", "Bea"])
def test_one_refusal_ends_a_claim(refuser):
    table = family()
    phone = claim(table)
    answer_at_home(seat_of(table, refuser).user, "no")
    assert "You did not get the seat" in phone.get(f"/join/{table.link}/").text
    assert 'name="answer"' not in browser_of(seat_of(table, "Cem").user).get("/").text


@pytest.mark.parametrize("why", ["has a password", "has an address", "plays only bots"])
def test_a_seat_cannot_be_claimed(why):
    table = family(1, bots=1) if why == "plays only bots" else family()
    if why == "has an address":
        User.objects.filter(username="Ava").update(email="a@example.com", verified_address="a@example.com")
    claim(table, "Bea" if why == "has a password" else "Ava")
    assert not table.requests.exists() and not User.objects.filter(is_guest=True).exists()


def test_an_impostor_cannot_undo_a_later_claim_once_the_first_browser_has_its_seat_back():
    table = family()
    ava, *voters = (seat_of(table, name).user for name in ("Ava", "Bea", "Cem"))
    phones = []
    for _time in range(2):
        phones.append(claim(table))
        for voter in voters:
            answer_at_home(voter)
    answer_at_home(ava, "undo")
    phones[0].post(f"/t/{table.code}/mend/answer/", {"request": table.requests.latest("pk").pk, "answer": "undo"})
    assert seat_of(table, "Ava").user == ava


def test_an_invitation_by_name_reaches_the_browser_that_has_the_seat_now():
    table = family()
    old, phone = seat_of(table, "Ava").user, claim(table)
    bea, cem = (seat_of(table, name).user for name in ("Bea", "Cem"))
    for voter in (bea, cem):
        answer_at_home(voter)
    for host, invited in ((bea, signed_in_as(phone)), (make.player(), old)):
        room = make.open_table(host=host)
        browser_of(host).post(f"/t/{room.code}/room/invite/", {"name": "ava"})
        assert room.invitations.get().user == invited
