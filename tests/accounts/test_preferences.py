import pytest
from django.http import HttpResponse
from django.test import Client
from django.utils import timezone, translation

from accounts.forms.preferences import PreferencesForm
from accounts.middleware import PlayerMiddleware
from accounts.models import User
from tests import make
from tests.people import member


def save(client, **chosen):
    return client.post("/accounts/settings/", {"language": "en", "time_zone": "UTC"} | chosen)


def test_settings_are_kept_on_the_account(client):
    client.force_login(member())
    save(client, language="ar-x-fem", time_zone="Asia/Tehran", sleep_from="22", sleep_to="2")
    client.post("/accounts/settings/keys/", {"keys": "off"})
    kept = User.objects.values_list("language", "feminine", "time_zone", "keys_enabled", "quiet_hours").get()
    assert kept == ("ar", True, "Asia/Tehran", False, [0, 1, 22, 23])
    save(client, sleep_from="", sleep_to="2")
    assert User.objects.get().quiet_hours == []


def test_a_nap_outlives_a_change_of_language(client):
    client.force_login(member())
    client.post("/accounts/settings/quiet-hours/", {"quiet_hours": ["23", "۰", "0", "1", "14"]})
    shown = client.get("/accounts/settings/").context["form"].initial
    assert (shown["sleep_from"], shown["sleep_to"]) == (23, 2)
    save(client, **shown | {"language": "fa"})
    assert User.objects.values_list("language", "quiet_hours").get() == ("fa", [0, 1, 14, 23])


@pytest.mark.parametrize(
    "chosen", [{"sleep_to": 9, "sleep_from": 22}, {"sleep_to": 7}, {"sleep_to": 24}, {"time_zone": "Mars/\x00"}]
)
def test_a_bad_setting_is_marked_and_nothing_is_saved(client, chosen):
    client.force_login(member(language="en"))
    assert list(save(client, language="fa", **chosen).context["form"].errors) == list(chosen)[:1]
    assert User.objects.get().language == "en"


def test_a_visitors_language_follows_the_browser_until_they_switch():
    client = Client(headers={"Accept-Language": "ar"})
    assert client.get("/accounts/login/")["Content-Language"] == "ar"
    response = client.post("/accounts/language/", {"language": "fa", "next": "/accounts/signup/"}, follow=True)
    assert (response.request["PATH_INFO"], response["Content-Language"]) == ("/accounts/signup/", "fa")


def test_a_players_language_follows_them_to_another_browser(client):
    client.force_login(user := member())
    client.post("/accounts/language/", {"language": "fa"})
    other = Client(headers={"Accept-Language": "en"})
    other.force_login(user)
    assert other.get("/accounts/settings/")["Content-Language"] == "fa"


def test_the_switch_takes_only_our_languages_and_leads_only_to_our_pages(client):
    response = client.post("/accounts/language/", {"language": "de", "next": "https://example.org/"})
    assert (response.url, dict(response.cookies)) == ("/", {})


def test_language_and_time_zone_cost_no_query_and_the_zone_does_not_outlive_the_request(rf, django_assert_num_queries):
    request = rf.get("/")
    request.session = {}
    request.user = member(language="fa", time_zone="Asia/Tehran")

    def view(request):
        return HttpResponse(f"{translation.get_language()} {timezone.get_current_timezone_name()}")

    with django_assert_num_queries(0):
        assert PlayerMiddleware(view)(request).text == "fa Asia/Tehran"
    assert timezone.get_current_timezone_name() == "UTC"


@pytest.mark.parametrize("own", ["Asia/Calcutta", "Asia/Kolkata"])
def test_each_time_zone_is_listed_once_and_mine_by_the_name_that_i_have(own):
    zones, labels = zip(*PreferencesForm(User(time_zone=own), None).fields["time_zone"].widget.choices, strict=True)
    assert own in zones and len(set(labels)) == len(labels)


def test_the_reminder_to_confirm_an_address_can_be_dismissed(smtp, client):
    client.force_login(make.player(verified_address=""))
    assert "You get no game mail yet." in client.get("/rules/").text
    answer = client.post("/accounts/banner/dismiss/", {"next": "/rules/"}, follow=True)
    assert answer.redirect_chain == [("/rules/", 302)]
    assert "You get no game mail yet." not in answer.text
