import pytest
from django.db import transaction

from games.tables.records import writing
from tests import make

GAMES = {"golf": (2, {"rounds": 2, "board": 4}), "jaliz": (3, {"advanced": True})}
_written = {}


@pytest.fixture(params=GAMES)
def written(request, db):
    """The bytes of a finished game's record. The game is played once for the whole run."""
    game = request.param
    if game not in _written:
        seats, options = GAMES[game]
        with transaction.atomic():
            people = [make.player("شیرین")]
            _written[game] = writing.write(make.play_out(make.running(game, people, bots=seats - 1, options=options)))
            transaction.set_rollback(True)
    return _written[game]
