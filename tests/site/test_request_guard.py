import pytest

pytestmark = pytest.mark.django_db
PAGE = "/accounts/login/"


def test_a_request_over_the_size_limit_is_refused_with_the_limit(client, settings):
    response = client.post(PAGE, {"login": "x" * settings.MAX_REQUEST_BYTES})
    assert (response.status_code, b"one megabyte" in response.content) == (413, True)


@pytest.mark.parametrize(("address", "status"), [("?next=%00", 400), ("%00/", 400), ("?next=" + "x" * 5000, 414)])
def test_an_address_that_no_page_could_have_is_refused(client, address, status):
    assert client.get(PAGE + address).status_code == status


@pytest.mark.parametrize("host", ["192.168.1.20:8000", "10.0.0.7", "[fd00::5]:8000", "attic.local:8000"])
def test_a_private_address_is_answered_only_on_a_local_network(client, settings, host):
    refused = client.get(PAGE, headers={"Host": host})
    assert (refused.status_code, b"SITE_URL" in refused.content) == (400, True)
    settings.ANSWERS_LOCAL_NETWORK, settings.ALLOWED_HOSTS = True, ["*"]
    assert client.get(PAGE, headers={"Host": host}).status_code == 200


@pytest.mark.parametrize("host", ["example.org", "192.168.1.20.example.org", "local.example.org", "not a host"])
def test_a_local_network_does_not_open_the_site_to_other_names(client, settings, host):
    settings.ANSWERS_LOCAL_NETWORK, settings.ALLOWED_HOSTS = True, ["*"]
    assert client.get(PAGE, headers={"Host": host}).status_code == 400


def test_a_page_is_compressed_and_allows_no_inline_or_foreign_code(client):
    response = client.get(PAGE, headers={"Accept-Encoding": "gzip"})
    assert response["Content-Encoding"] == "gzip"
    assert "default-src 'self'" in response["Content-Security-Policy"]
    assert "unsafe" not in response["Content-Security-Policy"]
