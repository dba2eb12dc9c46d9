"""Refusals in words."""

from django.utils.translation import gettext, ngettext
from django.utils.translation import gettext_lazy as _

from games.boards import boards
from games.play.codes import Why
from games.rules.contract import Refusal
from jaliz_site import wording

_PLAIN = {
    Why.BAD_FORM: _("That choice was incomplete or could not be read. Nothing has changed; please choose again."),
    Why.NOT_SEATED: _("You have no seat at this table."),
    Why.NOT_RUNNING: _("This game has not started yet."),
    Why.OVER: _("This game is over."),
    Why.PAUSED: _("This table is paused."),
    Why.NOT_PAUSED: _("This table is not paused."),
    Why.HELD_BY_MODERATOR: _("Only a moderator can start this table again."),
    Why.ROLLED_BACK: _("A moderator has taken the game back to an earlier move. Here is the table as it stands now."),
    Why.NOT_WAITING: _("The game is no longer waiting for that decision."),
    Why.NOT_OVERDUE: _("That player still has time."),
    Why.OWN_CLOCK: _("Only another player can do that for you."),
    Why.ENOUGH_TIME: _("That would put more than three weeks on their clock."),
    Why.NO_ORDERS: _("This game has no standing orders."),
    Why.NO_HINTS: _("Hints are for games against bots alone."),
    Why.NOTHING_TO_HINT: _("Ask for a hint when the game is waiting for you."),
    Why.NOT_OVER: _("This game is not over yet."),
    Why.NO_SUCH_MOVE: _("The game cannot go back to that move."),
    Why.NO_SUCH_SEAT: _("There is no such seat at this table."),
    Why.NOT_OPEN: _("This table has already started or closed."),
    Why.NOT_HOST: _("Only the host can do that."),
    Why.FULL: _("Every seat at this table is taken."),
    Why.SEATED: _("That player is already at this table."),
    Why.ALREADY_SEATED: _("You already have a seat at this table."),
    Why.CANNOT_JOIN: _("You cannot join this table."),
    Why.CANNOT_INVITE: _("That player cannot be invited to this table."),
    Why.INSIDER: _("Nobody who has seen hidden cards at this table, or held another seat there, can sit down at it."),
    Why.SUSPENDED: _("This account is suspended."),
    Why.GUEST: _("Guests play against bots. Sign up to play with other people."),
    Why.CHAT_LOCKED: _("A moderator has locked this chat."),
    Why.MUTED: _("A moderator has muted you for now."),
    Why.EMPTY_MESSAGE: _("Write something first."),
    Why.ON_HOLIDAY: _("You are already on holiday."),
}

_CODES = {why.value for why in Why}


def explain(refusal: Refusal, game: str = "") -> str:
    """A sentence for any refusal: the table's own, or one from the rules of `game`."""
    if refusal.code not in _CODES:
        return boards()[game].explain(refusal)
    why = Why(refusal.code)
    return (
        str(_PLAIN[why]) if why in _PLAIN else _with_numbers(why, {key: int(n) for key, n in refusal.details.items()})
    )


def _with_numbers(why: Why, numbers: dict[str, int]) -> str:
    match why:
        case Why.UNRELIABLE:
            return gettext("This table is for players who make at least %(share)s of their moves on time.") % {
                "share": wording.percent(numbers["least"] / 100)
            }
        case Why.BAD_SIZE:
            sentence = gettext("This game is for %(least)s to %(most)s players.")
        case Why.TOO_FEW:
            sentence = ngettext(
                "This game needs at least %(least)s player.",
                "This game needs at least %(least)s players.",
                numbers["least"],
            )
        case Why.TOO_MANY_TABLES:
            sentence = ngettext(
                "You can sit at %(most)s table at a time. Finish or leave one first.",
                "You can sit at %(most)s tables at a time. Finish or leave one first.",
                numbers["most"],
            )
        case Why.TOO_MANY_OPEN:
            sentence = ngettext(
                "You already host %(most)s table that has not started. Start or cancel it first.",
                "You already host %(most)s tables that have not started. Start or cancel one first.",
                numbers["most"],
            )
        case Why.LONG_MESSAGE:
            sentence = ngettext(
                "A message can have at most %(most)s character.",
                "A message can have at most %(most)s characters.",
                numbers["most"],
            )
        case Why.HOLIDAY_TOO_LONG:
            sentence = ngettext(
                "You have %(days)s day of holiday left.", "You have %(days)s days of holiday left.", numbers["days"]
            )
        case _:
            raise ValueError(f"No sentence for {why}")
    return sentence % {key: wording.number(value) for key, value in numbers.items()}
