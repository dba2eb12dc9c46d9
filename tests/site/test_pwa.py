import struct

import pytest


@pytest.mark.parametrize(("language", "direction"), [("en", "ltr"), ("fa", "rtl"), ("nonsense", "ltr")])
def test_the_manifest_follows_the_pages_language(client, language, direction):
    assert client.get("/manifest.webmanifest", {"language": language}).json()["dir"] == direction


def test_each_icon_has_the_size_that_the_manifest_says(client):
    for icon in client.get("/manifest.webmanifest").json()["icons"]:
        width, height = struct.unpack(">II", client.get(icon["src"]).getvalue()[16:24])
        assert icon["sizes"] == f"{width}x{height}"
