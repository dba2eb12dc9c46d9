"""Players with accounts, and reading the mail that they get."""

import re

from allauth.account.models import EmailAddress

from accounts.mail import outbox
from accounts.models import Letter, User

PASSWORD = "melons at dawn"


def member(name="Mina", *, verified=True, **fields):
    email = fields.pop("email", f"{name.lower()}@example.com")
    user = User.objects.create_user(name, email, PASSWORD, **fields)
    EmailAddress.objects.create(user=user, email=email, primary=True, verified=verified)
    return user


def sign_in(client, login="Mina", password=PASSWORD, **extra):
    return client.post("/accounts/login/", {"login": login, "password": password}, **extra)


def ask_for_code(client, login="Mina", **more):
    """The code in the newest mail, after asking for one."""
    client.post("/accounts/login/", {"login": login, "send_code": "", **more})
    return re.search(r"\d{6}", Letter.objects.latest("pk").text)[0]


def sign_up(client, name="Mina", email="mina@example.com", password=PASSWORD, **more):
    return client.post("/accounts/signup/", {"username": name, "email": email, "password1": password} | more)


def signed_in_as(client):
    response = client.get("/accounts/settings/")
    return response.context["user"] if response.status_code == 200 else None


def text_of(message):
    return message.get_body(["plain"]).get_content()


def html_of(message):
    return message.get_body(["html"]).get_content()


def mailed_link(smtp, address="mina@example.com"):
    outbox.send_due()
    return re.search(r"https?://\S+", text_of(smtp.to(address)[-1]))[0]
