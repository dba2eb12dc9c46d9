"""Creates a table from an API request through the site's own form, so that both have the same validation."""

from typing import Any

from django.http import QueryDict

from accounts import limits
from accounts.models import User
from games.api import errors, game_types, schemas
from games.boards import boards
from games.boards.codes import RefusalCode
from games.catalog import GAMES
from games.lobby import new_table
from games.lobby.forms import ANYBODY, BOTS, FRIENDS, TableForm
from games.models import Table
from games.rules.contract import Refusal


def open_table(host: User, sent: schemas.NewTable) -> Table:
    rules, board = GAMES[sent.game].rules, boards()[sent.game]
    if not rules.min_seats <= sent.size <= rules.max_seats:
        raise Refusal(RefusalCode.BAD_SIZE, least=rules.min_seats, most=rules.max_seats)
    if sent.bots >= sent.size:
        raise Refusal(RefusalCode.FULL)
    options = rules.newest(game_types.read(sent.options, rules.options_type, "body.options"))
    rules.check_options(options, sent.size)
    form = TableForm(board, _as_typed(_terms(sent) | board.options_form.initial_for(options)))
    if not form.is_valid():
        field, problems = next(iter((form.game_options.errors | form.errors).items()))
        raise errors.invalid("body" if field == "__all__" else f"body.{field}", str(problems[0]))
    if rules.newest(form.game_options.options()) != options:
        raise errors.invalid("body.options", "they are not among the rules that a table can choose")
    limits.spend("table", host)
    return new_table.open_table(host, sent.game, options, sent.size, form.chosen_terms(), form.chosen_bots())


def _terms(sent: schemas.NewTable) -> dict[str, Any]:
    is_full = sent.bots == sent.size - 1
    company = BOTS if is_full else ANYBODY if sent.public else FRIENDS
    return sent.model_dump(exclude={"game", "options"}) | {"company": company, "bots": 0 if is_full else sent.bots}


def _as_typed(values: dict[str, Any]) -> QueryDict:
    typed = QueryDict(mutable=True)
    typed.update({name: str(value) for name, value in values.items() if value is not None and value is not False})
    return typed
