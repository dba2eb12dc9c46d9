"""A moderator's logged look at the hidden cards."""

from typing import Any

from accounts.models import User
from games.boards.codes import Remark
from games.models import CardViewer
from games.rules.contract import SPECTATOR
from games.tables.locked_table import LockedTable


def look(locked: LockedTable, moderator: User, reason: str) -> Any:
    """The view with every player's hidden cards. Whoever has had it can never sit at this table."""
    locked.require_running()
    CardViewer.objects.get_or_create(table=locked.table, user=moderator)
    locked.remark(Remark.CARDS_SEEN, tell=True, reason=reason)
    return locked.rules.open_view(locked.state, SPECTATOR)
