"""What the home page says of a running game: the question to the player, and the round and scores."""

import logging
from collections.abc import Sequence
from typing import NamedTuple

import msgspec
from django.template.loader import render_to_string
from django.utils.translation import gettext

from games.boards import boards
from games.boards.contract import Reader
from games.models import Seat, Table
from games.rules.contract import Result
from games.tables.history import log
from jaliz_site.wording import number

logger = logging.getLogger(__name__)


class GameSummary(NamedTuple):
    question: str = ""
    scores: str = ""
    picture: str = ""
    """Of what is asked, as HTML."""


def summarize(table: Table, seat: Seat, seats: Sequence[Seat]) -> GameSummary:
    """From the seat's own view. A table whose state cannot be read has none, and must not break the page."""
    try:
        state = table.read_state()
    except msgspec.DecodeError:
        logger.warning("The state of table %s cannot be read.", table.pk)
        return GameSummary()
    rules, reader = table.played.rules, log.reader_at(seats, seat.number)
    prompt = next((each for each in rules.waiting_for(state) if each.actor == seat.number), None)
    question = picture = ""
    if prompt and seat.waiting_since:
        view = rules.view(state, seat.number)
        question = boards()[table.game].ask(prompt, view, reader)
        picture = render_to_string(f"boards/{table.game}/asked.html", {"prompt": prompt, "view": view})
    return GameSummary(question, _scores(rules.round(state), rules.result(state), seat.number, reader), picture)


def _scores(round_number: int, result: Result, seat: int, reader: Reader) -> str:
    """The player's score if the game ended now, beside that of the best of the others."""
    own = result.scores[seat]
    rival = min((score for score in result.scores if score is not own), key=lambda score: score.rank)
    if not any(score.total for score in result.scores):
        sentence = gettext("Round %(round)s")
    elif own.rank < rival.rank:
        sentence = gettext("Round %(round)s: you lead with %(own)s, and %(name)s has %(theirs)s.")
    elif own.rank == rival.rank:
        sentence = gettext("Round %(round)s: you share the lead with %(name)s, on %(own)s.")
    else:
        sentence = gettext("Round %(round)s: %(name)s leads with %(theirs)s, and you have %(own)s.")
    figures = {"round": number(round_number), "own": number(own.total), "theirs": number(rival.total)}
    return sentence % {"name": reader.names[rival.seat], **figures}
