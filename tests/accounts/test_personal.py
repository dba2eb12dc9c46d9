import json

from django.test import Client

from accounts.models import User
from tests.people import PASSWORD, member, sign_in, sign_up, signed_in_as


def test_the_download_has_the_account_and_no_password(client):
    client.force_login(user := member(quiet_hours=[1, 2]))
    text = client.post("/accounts/download/").getvalue().decode()
    account = json.loads(text)["account"]
    assert (account["name"], account["email"], account["quiet_hours"]) == ("Mina", "mina@example.com", [1, 2])
    assert user.password not in text


def test_deleting_needs_the_password(client):
    client.force_login(member())
    client.post("/accounts/delete/", {"password": "wrong"})
    assert signed_in_as(client).name == "Mina"


def test_deleting_leaves_nothing_that_names_the_player(client):
    user = member(is_staff=True, time_zone="Asia/Tehran", refused_address="mina@example.com")
    sign_in(client), sign_in(phone := Client())
    client.post("/accounts/email/test/")
    client.post("/accounts/delete/", {"password": PASSWORD})
    user.refresh_from_db()
    row = str(User.objects.values().get()).lower()
    assert "mina" not in row and "tehran" not in row
    assert (user.name, user.is_staff) == (f"Former player {user.pk}", False)
    assert not user.letters.exists() and not user.emailaddress_set.exists()
    assert not signed_in_as(client) and not signed_in_as(phone)


def test_the_name_and_address_are_free_again_afterwards(client):
    client.force_login(old := member())
    client.post("/accounts/delete/", {"password": PASSWORD})
    sign_up(client)
    assert signed_in_as(client).pk != old.pk
