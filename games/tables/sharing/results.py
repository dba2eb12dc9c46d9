"""A finished game's result as anybody with its link sees it: names, places and scores, and no more."""

from django.conf import settings
from django.urls import reverse
from django.utils.crypto import constant_time_compare, salted_hmac

from games.models import Seat, Status, Table
from games.tables.history import log
from games.tables.results import places
from games.tables.results.verdict import who_won
from jaliz_site.integers import whole_number


def token(table: Table) -> str:
    """The secret of the result's link. It leads to nothing else of the table."""
    return f"{table.pk}-{salted_hmac('games.sharing.result', table.code, algorithm='sha256').hexdigest()[:24]}"


def address(table: Table, language: str, route: str = "shared_result") -> str:
    """The result's link, or its picture's. A chat app's preview is in `language`."""
    return settings.SITE_URL + reverse(route, args=[token(table)], query={"language": language})


def find(shown: str) -> Table | None:
    """The table of a result's link, for as long as it has a result."""
    finished = Table.objects.listed().filter(status=Status.FINISHED)
    table = finished.filter(pk=whole_number(shown.partition("-")[0]) or 0).first()
    return table if table and constant_time_compare(shown, token(table)) else None


def verdict(seats: list[Seat]) -> str:
    return who_won(places.winners(seats), log.reader_at(seats, None))
