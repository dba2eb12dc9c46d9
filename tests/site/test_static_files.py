import gzip

import pytest
from django.templatetags.static import static

NAME = "admin/css/base.css"


def test_a_static_file_is_compressed_and_may_be_kept_for_good(client):
    plain = client.get(static(NAME))
    packed = client.get(static(NAME), headers={"Accept-Encoding": "gzip"})
    assert gzip.decompress(packed.getvalue()) == plain.getvalue()
    assert packed["Content-Type"] == 'text/css; charset="utf-8"'
    assert "immutable" in packed["Cache-Control"]


def test_a_page_from_before_an_upgrade_gets_todays_file_but_may_not_keep_it(client):
    response = client.get(f"/static/0123456789/{NAME}")
    assert response.getvalue() == client.get(static(NAME)).getvalue()
    assert response["Cache-Control"] == "no-cache"


@pytest.mark.parametrize("name", ["nothing.css", "../settings/base.py", "admin/css/"])
def test_only_static_files_are_served(client, name):
    assert client.get(f"/static/{name}").status_code == 404


pytestmark = pytest.mark.django_db
