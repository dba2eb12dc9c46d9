"""The Jaliz board's budget of words, over the demo's tables on a small phone."""

from io import StringIO
from statistics import median

import pytest
from django.core.management import call_command

from accounts.models import User
from games.models import Status, Table
from tests.browser.one_screen import SMALL_PHONE
from tests.browser.words import words_in_sight


@pytest.mark.slow
def test_the_demo_s_tables_show_few_words(visit):
    call_command("demo", stdout=StringIO())
    me = User.objects.get(name_key="demo")
    tables = Table.objects.filter(game="jaliz", status=Status.RUNNING, seats__user=me)
    assert len(tables) > 15
    for language in ("en", "fa"):
        page, counts = visit(me, language=language, **SMALL_PHONE), {}
        for table in tables:
            page.goto(table.get_absolute_url())
            counts[f"{table.pk} {table.title}"] = len(words_in_sight(page))
        print(language, "median", median(counts.values()), "most", max(counts.values()), counts)
        assert 10 < median(counts.values()) <= 40 and max(counts.values()) <= 55, counts
