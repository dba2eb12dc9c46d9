import pytest

from tests import tables
from tests.browser.jaliz_player import is_over, moments


@pytest.mark.slow
def test_an_advanced_game_is_played_to_its_end_in_persian(visit):
    table = tables.running("jaliz", people=3, options={"advanced": True})
    page = visit(tables.users(table)[0], table.get_absolute_url(), language="fa")
    met = list(moments(page, table))
    assert {"plant", "final"} < set(met)
    assert is_over(page)
