"""A game's result in words, for the result's page, the log, notices and mail alike."""

from collections.abc import Sequence

from django.utils.translation import gettext as _

from games.boards.contract import Reader
from jaliz_site import wording


def who_won(winners: Sequence[int], reader: Reader) -> str:
    if tuple(winners) == (reader.seat,):
        return _("You win!")
    names = [reader.names[seat] for seat in winners]
    if len(names) == 1:
        return _("%(name)s wins.") % {"name": names[0]}
    return _("The win is shared by %(names)s.") % {"names": wording.listed(names)}


def why_placed(has_resigned: bool, out_after: int | None) -> str:
    """Why a seat is placed lower than its score would have it."""
    if has_resigned:
        return _("Left the game")
    return _("Out after round %(round)s") % {"round": wording.number(out_after)} if out_after else ""
