"""What a chat app shows for a link, from the page's `og:` tags. It says nothing that the page does not.

A chat app asks in no useful language, so a preview is in that of whoever is likely to have sent the link.
"""

from typing import NamedTuple

from django.conf import settings
from django.urls import reverse
from django.utils import translation
from django.utils.translation import gettext as _

from games.boards import boards
from games.models import Seat, Status, Table
from games.tables.results import verdict
from games.tables.sharing import results
from jaliz_site.wording import listed, name, number


class Preview(NamedTuple):
    """The values of a page's `og:title`, `og:description` and `og:image`."""

    title: str
    description: str
    image: str


def of_room(table: Table, seats: list[Seat], link: str) -> Preview:
    """`link` is the invitation link's secret, if that is what opened the page."""
    language, board = _hosts_language(table, seats), boards()[table.game]
    with translation.override(language):
        title = invitation(table) if link else _heading(table)
        said = [name(table.title)] if link and table.title else []
        return Preview(title, " · ".join([*said, str(board.blurb)]), _cover(table, language))


def invitation(table: Table) -> str:
    game = boards()[table.game].name
    if table.host is None:
        return _("You are invited to a game of %(game)s") % {"game": game}
    return _("%(host)s invites you to a game of %(game)s") % {"host": name(table.host.name), "game": game}


def of_game(table: Table, seats: list[Seat]) -> Preview:
    language = _hosts_language(table, seats)
    if table.status == Status.FINISHED:
        return of_result(table, seats, language)
    with translation.override(language):
        players = _("With %(players)s") % {"players": listed(name(seat.name) for seat in seats)}
        return Preview(_heading(table), players, _cover(table, language))


def of_result(table: Table, seats: list[Seat], language: str) -> Preview:
    with translation.override(language):
        title = f"{boards()[table.game].name} · {results.verdict(seats)}"
        scores = " · ".join(f"{name(row.name)}: {number(row.score)}" for row in verdict.rows(table, seats))
        return Preview(title, scores, results.address(table, language, "result_picture"))


def _heading(table: Table) -> str:
    game = str(boards()[table.game].name)
    return f"{game} · {name(table.title)}" if table.title else game


def _hosts_language(table: Table, seats: list[Seat]) -> str:
    host = next((seat.user for seat in seats if seat.user and seat.user_id == table.host_id), None)
    return host.reads if host else settings.LANGUAGE_CODE


def _cover(table: Table, language: str) -> str:
    return settings.SITE_URL + reverse("cover_picture", args=[table.game], query={"language": language})
