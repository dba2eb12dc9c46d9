"""What the tests of joining and signing in do again and again."""

import base64
import hmac
import html
import re
import time

from django.test import Client

from accounts import two_step
from accounts.models import User

SECRET = "JBSWY3DPEHPK3PXPJBSWY3DPEHPK3PXP"


def join_by_name(client, table, name="Ava", **more):
    return client.post(f"/join/{table.link}/name/", {"name": name, **more})


def newcomer_at(table, name="Ava"):
    """A newcomer's browser, and their account."""
    client = Client()
    assert join_by_name(client, table, name).status_code == 302
    return client, User.objects.get(username=name)


def link_named(page, words):
    return html.unescape(re.search(rf'href="([^"]*)"[^>]*>\s*{words}', page.text)[1])


def sign_in_link_on(page):
    return re.search(r'value="https?://[^/]+(/accounts/link/[^"]+)"', page.text)[1]


def code_now(secret=SECRET, seconds_ahead=0):
    """RFC 6238, as an authenticator app works it out."""
    digest = hmac.digest(base64.b32decode(secret), (int(time.time() + seconds_ahead) // 30).to_bytes(8), "sha1")
    return f"{(int.from_bytes(digest[digest[-1] & 15 :][:4]) & 0x7FFFFFFF) % 10**6:06}"


def with_two_steps(user):
    two_step.turn_on(user, SECRET, "")
    return user
