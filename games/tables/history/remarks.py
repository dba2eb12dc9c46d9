"""What the log and notices say of the table itself, in words."""

from collections.abc import Mapping
from datetime import timedelta
from typing import Any

from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from accounts.models import User
from games.boards.codes import Remark
from games.boards.contract import Reader
from games.models import Ending
from jaliz_site import wording

_SENTENCES = {
    Remark.DECLINED: _("%(player)s has declined your invitation."),
    Remark.SEAT_RETURNED: _("%(name)s has their seat back."),
    Remark.SIGNED_IN: _("%(player)s has signed in, and plays on as %(name)s."),
    Remark.RENAMED: _("%(old_name)s is now called %(player)s."),
    Remark.OPENED_TO_WATCH: _("Friends can now watch this table by its link. They see no hand and no chat."),
    Remark.CLOSED_TO_WATCH: _("From now on, only its players can see this table."),
    Remark.RECOVERY_MADE: _("The site’s operator has made a link that recovers the account of %(player)s."),
    Remark.RECOVERY_USED: _("The account of %(player)s has been recovered with that link."),
    Remark.FULL: _("Your table is full. Start the game when you like; it starts by itself after a day."),
    Remark.ROLL_CALL: _("Your table is ready. Are you still there? Say so within a day to keep your seat."),
    Remark.ORDERS_RESTORED: _("You took that move back, so your standing orders run as they did before."),
    Remark.UNSEATED: _("You no longer have a seat at this table."),
    Remark.NEW_HOST: _("The host has left, and you are the host now."),
    Remark.MISSED: _("%(name)s ran out of time, so a cautious move is made for them."),
    Remark.ASKED_FOR_MOVE: _("%(by)s asks for the overdue move of %(name)s to be made."),
    Remark.AWAY: _("%(name)s is away, and a bot plays for them until they return."),
    Remark.BACK: _("%(name)s is back."),
    Remark.RESIGNED: _("%(name)s has left the game, and a bot plays on in their seat."),
    Remark.SUSPENDED: _("A moderator has taken %(name)s out of the game, and a bot plays in their seat."),
    Remark.TOOK_BACK: _("%(name)s takes a move back."),
    Remark.HOLIDAY: _("%(name)s starts a short holiday instead of missing a move."),
    Remark.TIME_GIVEN: _("%(by)s gives %(name)s more time: %(time)s."),
    Remark.WANTS_PAUSE: _("%(name)s would like to pause the game."),
    Remark.WANTS_CANCEL: _("%(name)s would like to cancel the game."),
    Remark.WANTS_TO_PLAY_ON: _("%(name)s would rather play on."),
    Remark.PAUSED: _("Everybody has agreed to pause the game. Any player can resume it."),
    Remark.RESUMED: _("%(name)s resumes the game."),
    Remark.ASLEEP: _("Nobody is playing, so the table sleeps. Any player can wake it."),
    Remark.SET_ASIDE: _("Something keeps going wrong at this table. Its clocks are stopped until a moderator looks."),
    Remark.ROUND_ENDING: _(
        "The season’s round is about to end, and this game then ends as it stands. Time left: %(time)s."
    ),
    Remark.OUTAGE: _("The site was down for %(time)s. That time is not counted against anybody."),
    Remark.SITE_TIME: _("A moderator adds time to every running clock: %(time)s."),
    Remark.SEATED_BY_ORGANIZER: _("The organizer %(player)s has given you a seat at this table."),
    Remark.NUDGED: _("The organizer %(player)s reminds %(name)s that the game is waiting."),
    Remark.TIME_FROM_ORGANIZER: _("The organizer %(player)s gives %(name)s more time: %(time)s."),
    Remark.SUBSTITUTED: _("The organizer %(player)s puts %(name)s in as a substitute for %(was)s."),
    Remark.REPLACED: _("The organizer %(player)s has given your seat to a substitute."),
    Remark.ASKS_TO_GO_BACK: _("%(name)s asks to go back to the start of a turn."),
    Remark.ASKS_FOR_BOT: _("%(name)s has gone quiet, so %(by)s asks to let a bot play for them."),
    Remark.ASKS_FOR_FRIEND: _("%(name)s has gone quiet, so %(by)s asks to give the seat to a friend."),
    Remark.SEAT_CLAIMED: _("Somebody in a new browser says that they are %(name)s, and asks for that seat."),
    Remark.REQUEST_REFUSED: _("%(name)s says no to the request."),
    Remark.WENT_BACK: _("Everybody has agreed to go back. %(name)s plays that turn again."),
    Remark.GIVEN_TO_BOT: _("The table lets a bot play for %(name)s until they return."),
    Remark.OFFERED_TO_FRIEND: _("The table offers the seat of %(name)s to a friend. A bot plays until somebody sits."),
    Remark.FRIEND_SAT: _("%(name)s takes over the seat of %(was)s."),
    Remark.SEAT_HANDED_ON: _("%(player)s has taken over your seat."),
    Remark.SEAT_MOVED: _("The table has agreed that it is %(was)s, and the seat moves to the new browser."),
    Remark.SEAT_LOST: _("Your seat has moved to another browser. If that was not you, take it back on the first page."),
    Remark.SEAT_TAKEN_BACK: _("%(name)s takes the seat back from their old browser."),
    Remark.CLAIM_UNDONE: _("The browser that had your seat before has taken it back."),
    Remark.HELD: _("A moderator pauses the game."),
    Remark.RELEASED: _("A moderator resumes the game."),
    Remark.EXTENDED: _("A moderator gives %(name)s more time: %(time)s."),
    Remark.MOVE_FORCED: _("A moderator has a cautious move made for %(name)s."),
    Remark.HANDED_TO_BOT: _("A moderator hands the seat of %(name)s to a bot."),
    Remark.HANDED_OVER: _("A moderator hands the seat of %(was)s to %(name)s."),
    Remark.HANDED_BACK: _("A moderator gives %(name)s their seat back."),
    Remark.ROLLED_BACK: _("A moderator takes the game back to move %(move)s."),
    Remark.EXCUSED: _("A moderator excuses a missed move of %(name)s."),
    Remark.CHAT_LOCKED: _("A moderator locks the chat."),
    Remark.CHAT_UNLOCKED: _("A moderator unlocks the chat."),
    Remark.MESSAGE_HIDDEN: _("A moderator hides a message."),
    Remark.CARDS_SEEN: _("A moderator has looked at the hidden cards, and cannot take a seat here."),
}

_ABOUT_ME = {
    Remark.ASKS_TO_GO_BACK: _("You ask to go back to the start of a turn."),
    Remark.ASKS_FOR_BOT: _("%(by)s asks to let a bot play for you. Make a move to keep playing."),
    Remark.ASKS_FOR_FRIEND: _("%(by)s asks to give your seat to a friend. Make a move to keep it."),
    Remark.SEAT_CLAIMED: _("Somebody in a new browser says that they are you. If that is not so, refuse at the table."),
    Remark.REQUEST_REFUSED: _("You say no to the request."),
    Remark.WENT_BACK: _("Everybody has agreed to go back. You play that turn again."),
    Remark.GIVEN_TO_BOT: _("The table lets a bot play for you. Come back whenever you like."),
    Remark.OFFERED_TO_FRIEND: _("The table offers your seat to a friend. You can take it back until somebody sits."),
    Remark.FRIEND_SAT: _("You take over the seat of %(was)s."),
    Remark.SEAT_RETURNED: _("Your seat is yours again."),
    Remark.RESIGNED: _("You leave the game, and a bot plays on in your seat."),
    Remark.SUSPENDED: _("Your account is suspended, and a bot plays in your seat."),
    Remark.HANDED_TO_BOT: _("A moderator hands your seat to a bot."),
    Remark.MISSED: _("You ran out of time, so a cautious move is made for you."),
    Remark.ASKED_FOR_MOVE: _("%(by)s asks for your overdue move to be made."),
    Remark.AWAY: _("You are marked as away, and a bot plays for you. Come back whenever you like."),
    Remark.BACK: _("You take your seat back."),
    Remark.TOOK_BACK: _("You take your move back."),
    Remark.HOLIDAY: _("A short holiday starts for you instead of a missed move."),
    Remark.TIME_GIVEN: _("%(by)s gives you more time: %(time)s."),
    Remark.WANTS_PAUSE: _("You ask to pause the game."),
    Remark.WANTS_CANCEL: _("You ask to cancel the game."),
    Remark.WANTS_TO_PLAY_ON: _("You would rather play on."),
    Remark.RESUMED: _("You resume the game."),
    Remark.NUDGED: _("The organizer %(player)s reminds you that the game is waiting for you."),
    Remark.TIME_FROM_ORGANIZER: _("The organizer %(player)s gives you more time: %(time)s."),
    Remark.SUBSTITUTED: _("The organizer %(player)s puts you in as a substitute for %(was)s."),
    Remark.EXTENDED: _("A moderator gives you more time: %(time)s."),
    Remark.MOVE_FORCED: _("A moderator has a cautious move made for you."),
    Remark.HANDED_OVER: _("A moderator hands you the seat of %(was)s."),
    Remark.HANDED_BACK: _("A moderator gives you your seat back."),
    Remark.EXCUSED: _("A moderator excuses your missed move."),
}


def sentences(remark: str, seat: int, details: Mapping[str, Any], reader: Reader) -> list[str]:
    """A remark about a seat, or about the table for `TABLE`, followed by a moderator's reason if it has one."""
    kind = Remark(remark)
    if kind == Remark.ENDED:
        said = [str(Ending(details["ending"]).label)]
    else:
        sentence = (_ABOUT_ME.get(kind) if seat == reader.seat else None) or _SENTENCES[kind]
        said = [str(sentence) % _placeholders(seat, details, reader)]
    if "closes_in" in details:
        left = wording.span(timedelta(seconds=details["closes_in"]))
        said.append(gettext("Otherwise it ends in %(time)s.") % {"time": left})
    return said + reason_given(details)


def reason_given(details: Mapping[str, Any]) -> list[str]:
    reason = details.get("reason")
    return [gettext("The reason given: %(reason)s") % {"reason": wording.name(reason)}] if reason else []


def _placeholders(seat: int, details: Mapping[str, Any], reader: Reader) -> dict[str, str]:
    filled = {"name": reader.names[seat]} if 0 <= seat < len(reader.names) else {}
    if "player" in details:
        filled["player"] = wording.name(User.objects.name_of(details["player"]))
    filled["was"] = wording.name(User.objects.name_of(details["was"])) if details.get("was") else gettext("a bot")
    if "old_name" in details:  # It is emptied when the account is deleted.
        filled["old_name"] = wording.name(details["old_name"]) if details["old_name"] else gettext("A player")
    if "by" in details:
        filled["by"] = reader.names[details["by"]]
    if "seconds" in details:
        filled["time"] = wording.span(timedelta(seconds=details["seconds"]))
    if "move" in details:
        filled["move"] = wording.number(details["move"])
    return filled
