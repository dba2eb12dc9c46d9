"""Refusals in words."""

from django.utils.translation import gettext, ngettext
from django.utils.translation import gettext_lazy as _

from games.boards import boards
from games.boards.codes import RefusalCode
from games.rules.contract import Refusal
from jaliz_site import wording

_PLAIN = {
    RefusalCode.BAD_FORM: _(
        "That choice was incomplete or could not be read. Nothing has changed; please choose again."
    ),
    RefusalCode.NOT_SEATED: _("You have no seat at this table."),
    RefusalCode.NOT_RUNNING: _("This game has not started yet."),
    RefusalCode.OVER: _("This game is over."),
    RefusalCode.PAUSED: _("This table is paused."),
    RefusalCode.NOT_PAUSED: _("This table is not paused."),
    RefusalCode.HELD_BY_MODERATOR: _("Only a moderator can start this table again."),
    RefusalCode.ROLLED_BACK: _("The game has been taken back to an earlier move. Here is the table as it stands now."),
    RefusalCode.SENT_TOO_LATE: _("It could not be sent in time. Here is the table as it stands now."),
    RefusalCode.CANNOT_TAKE_BACK: _(
        "That move can no longer be taken back: a card has been shown, somebody has answered, or its time is up."
    ),
    RefusalCode.NOT_WAITING: _("The game is no longer waiting for that decision."),
    RefusalCode.NOT_OVERDUE: _("That player still has time."),
    RefusalCode.OWN_CLOCK: _("Only another player can do that for you."),
    RefusalCode.ENOUGH_TIME: _("That would put more than three weeks on their clock."),
    RefusalCode.NO_ORDERS: _("This game has no standing orders."),
    RefusalCode.NO_HINTS: _("Hints are for friendly games against bots alone."),
    RefusalCode.NOT_THIS_STEP: _("Not yet: nothing has changed. Follow the guide, or leave it to play freely."),
    RefusalCode.REVIEW_TOO_SOON: _("A game can be reviewed only when it is over."),
    RefusalCode.NO_SUCH_POSITION: _("You cannot play on from there, as your game had ended by then."),
    RefusalCode.GUESTS_ONLY_LEARN: _("On this site, guests can play only the guided games. The rest needs an account."),
    RefusalCode.NOTHING_TO_HINT: _("Ask for a hint when the game is waiting for you."),
    RefusalCode.NOT_OVER: _("This game is not over yet."),
    RefusalCode.NO_SUCH_MOVE: _("The game cannot go back to that move."),
    RefusalCode.NO_SUCH_SEAT: _("There is no such seat at this table."),
    RefusalCode.NO_SUCH_PLAYER: _("Nobody here has that name. Check its spelling, or send them the link instead."),
    RefusalCode.NOT_OPEN: _("This table has already started or closed."),
    RefusalCode.NOT_HOST: _("Only the host can do that."),
    RefusalCode.FULL: _("Every seat at this table is taken."),
    RefusalCode.SEATED: _("That player is already at this table."),
    RefusalCode.ALREADY_SEATED: _("You already have a seat at this table."),
    RefusalCode.CANNOT_JOIN: _("You cannot join this table."),
    RefusalCode.REMOVED: _("The host has removed you from this table. Only an invitation by name lets you back in."),
    RefusalCode.SEATS_KEPT: _("The free seats are kept for players who have been invited."),
    RefusalCode.CANNOT_INVITE: _("That player cannot be invited to this table."),
    RefusalCode.HAS_SEEN_CARDS: _(
        "Nobody who has seen hidden cards at this table, or held another seat there, can sit down at it."
    ),
    RefusalCode.SUSPENDED: _("This account is suspended."),
    RefusalCode.NO_BOT_ACCOUNTS: _("The host has not allowed players’ own bots at this table."),
    RefusalCode.GUEST: _("Guests play against bots. Sign up to play with other people."),
    RefusalCode.NOT_STANDARD: _("A rated game has the standard rules. Put the options back, or play a friendly game."),
    RefusalCode.RATED_NEEDS_ACCOUNT: _("Rated games are for players with a full account, which has a password."),
    RefusalCode.MEMBERS_ONLY: _("This is for members of the club only."),
    RefusalCode.FULL_ACCOUNTS_ONLY: _("This table is for full accounts, which have a password."),
    RefusalCode.NEEDS_OWN_NAME: _("To play elsewhere, first choose a name of your own in Settings."),
    RefusalCode.TOO_MANY_INVITEES: _("Invite at most ten people at a time."),
    RefusalCode.BAD_ADDRESS: _("That is not a whole email address. Check its spelling."),
    RefusalCode.OWN_ADDRESS_UNCONFIRMED: _("Confirm your own email address before you invite anybody by mail."),
    RefusalCode.WATCHING_SETTLED: _("Whether anybody may find and watch a game is settled before it starts."),
    RefusalCode.ALREADY_NUDGED: _("That player has been nudged in the last 12 hours."),
    RefusalCode.RESTING: _("That player is asleep or on holiday, so let them rest."),
    RefusalCode.CHAT_LOCKED: _("A moderator has locked this chat."),
    RefusalCode.MUTED: _("A moderator has muted you for now."),
    RefusalCode.EMPTY_MESSAGE: _("Write something first."),
    RefusalCode.ON_HOLIDAY: _("You are already on holiday."),
}

_CODES = {why.value for why in RefusalCode}


def explain(refusal: Refusal, game: str = "") -> str:
    """A sentence for any refusal: the table's own, or one from the rules of `game`."""
    if refusal.code not in _CODES:
        return boards()[game].explain(refusal)
    why = RefusalCode(refusal.code)
    return (
        str(_PLAIN[why]) if why in _PLAIN else _with_numbers(why, {key: int(n) for key, n in refusal.details.items()})
    )


def _with_numbers(why: RefusalCode, numbers: dict[str, int]) -> str:
    match why:
        case RefusalCode.UNRELIABLE:
            return gettext("This table is for players who make at least %(share)s of their moves on time.") % {
                "share": wording.percent(numbers["least"] / 100)
            }
        case RefusalCode.BAD_SIZE:
            sentence = gettext("This game is for %(least)s to %(most)s players.")
        case RefusalCode.TOO_FEW:
            sentence = ngettext(
                "This game needs at least %(least)s player.",
                "This game needs at least %(least)s players.",
                numbers["least"],
            )
        case RefusalCode.TOO_MANY_TABLES:
            sentence = ngettext(
                "You can sit at %(most)s table at a time. Finish or leave one first.",
                "You can sit at %(most)s tables at a time. Finish or leave one first.",
                numbers["most"],
            )
        case RefusalCode.TOO_MANY_OPEN:
            sentence = ngettext(
                "You already host %(most)s table that has not started. Start or cancel it first.",
                "You already host %(most)s tables that have not started. Start or cancel one first.",
                numbers["most"],
            )
        case RefusalCode.LONG_MESSAGE:
            sentence = ngettext(
                "A message can have at most %(most)s character.",
                "A message can have at most %(most)s characters.",
                numbers["most"],
            )
        case RefusalCode.HOLIDAY_TOO_LONG:
            sentence = ngettext(
                "You have %(days)s day of holiday left.", "You have %(days)s days of holiday left.", numbers["days"]
            )
        case _:
            raise ValueError(f"No sentence for {why}")
    return sentence % {key: wording.number(value) for key, value in numbers.items()}
