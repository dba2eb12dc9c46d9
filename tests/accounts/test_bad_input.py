from random import Random

import pytest
from django.test import Client
from django.urls import reverse

from accounts.urls import urlpatterns
from tests.people import PASSWORD, member

SOUND = {
    "login": "Mina",
    "username": "Omid",
    "email": "omid@example.com",
    "password": PASSWORD,
    "oldpassword": PASSWORD,
    "password1": "turnips at dusk",
    "language": "fa",
    "time_zone": "UTC",
    "quiet_hours": "3",
    "next": "/",
}
ODD = ["", " ", "\x00", "/\x00", "/a\r\nb", "\u202e", "۱۲۳", "9" * 5000, "/" + "é" * 5000, "http://[", "a@b@c", "a@ß.ـ"]
PATHS = [
    *(reverse(route.name) for route in urlpatterns if not route.pattern.regex.groups),
    "/accounts/confirm-email/۱:۲:۳/",
    "/accounts/password/reset/key/zzzzzzzzzzzz-set-password/",
    "/accounts/password/reset/key/1-zzzzzzzzzzzzzzzzzzzz-0/",
    "/notices/stop/%00.۱/",
]


@pytest.mark.parametrize("path", PATHS)
@pytest.mark.slow
def test_no_form_breaks_on_odd_input(path, settings):
    settings.RATE_LIMITS_ON = False
    rng = Random(path)
    for attempt in range(24):
        client = Client()
        name = f"Mina{attempt}"
        user = member(name)
        if attempt % 2:
            client.force_login(user)
        own = {"login": name, "username": f"Omid{attempt}", "email": f"omid{attempt}@example.com"}
        typed = SOUND | own | {field: rng.choice(ODD) for field in rng.sample(list(SOUND), 2)}
        typed["next"] = ODD[attempt // 2]
        assert client.post(path, typed).status_code < 500
