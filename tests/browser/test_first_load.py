"""Against the real server, since the live test server sends static files uncompressed."""

import pytest

from games.boards import boards

MOST_BYTES = 200_000
LOADED = """document.fonts.ready.then(() => performance.getEntries()
  .filter((entry) => "transferSize" in entry).map((entry) => [entry.name, entry.transferSize]))"""


@pytest.mark.slow
def test_a_tables_first_load_is_small_and_asks_no_other_host(chromium, site):
    for game in boards():
        with chromium.new_context(locale="fa") as visitor:
            page = visitor.new_page()
            page.goto(site.url)
            page.locator(f'form[action="/new/{game}/bots/"] button').click()
            page.wait_for_url("**/t/*/")
            address, signed_in = page.url, visitor.storage_state()
        # Persian is the heaviest case: it needs both halves of the font.
        with chromium.new_context(locale="fa", storage_state=signed_in) as with_empty_cache:
            page = with_empty_cache.new_page()
            # The network is never idle: the page keeps a poll open.
            page.goto(address)
            page.evaluate("document.fonts.ready.then(() => new Promise((done) => setTimeout(done, 500)))")
            loaded = page.evaluate(LOADED)
        total = sum(size for _address, size in loaded)
        print(f"{game}: {total} bytes")
        assert all(address.startswith(site.url) for address, _size in loaded)
        assert any("vazirmatn-arabic" in address and size for address, size in loaded)
        assert total < MOST_BYTES, loaded
