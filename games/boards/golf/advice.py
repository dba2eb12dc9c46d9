"""The words of Golf's questions, warnings, refusals, hints and tips."""

from typing import Final

from django.utils.translation import gettext, ngettext
from django.utils.translation import gettext_lazy as _

from games.boards.golf.names import place, rank
from games.bots.contract import Hint
from games.bots.golf.hints import Ends, Reason
from games.rules.contract import Action, Refusal
from games.rules.golf import RULES, Phase, View
from games.rules.golf.actions import Discard, Place, Take, TurnUp
from games.rules.golf.refusals import RefusalCode
from games.rules.golf.scoring import SHAPES
from jaliz_site.wording import listed, number, percent

_REFUSALS: Final = {
    RefusalCode.SEATS: _("Golf is for %(least)s to %(most)s players."),
    RefusalCode.BOARD_SIZE: _("A board has %(sizes)s cards."),
    RefusalCode.ROUNDS: _("The number of rounds must be from 0 to %(most)s."),
    RefusalCode.LIMIT: _("The score limit must be from 0 to %(most)s."),
    RefusalCode.ENDLESS: _("Set a number of rounds or a score limit, or the game would never end."),
    RefusalCode.KNOCKOUT_NEEDS_LIMIT: _("A knock-out needs a score limit."),
    RefusalCode.GAME_OVER: _("This game is over."),
    RefusalCode.NOT_YOUR_TURN: _("It is not your turn."),
    RefusalCode.TURN_PASSED: _("That turn has already been played. Here is the table as it stands now."),
    RefusalCode.UNKNOWN_ACTION: _("That is not a move in Golf."),
    RefusalCode.NO_SUCH_CARD: _("There is no such card on your board."),
    RefusalCode.ALREADY_FACE_UP: _("That card is already face up. Choose a face-down one."),
    RefusalCode.DRAW_OR_TAKE_FIRST: _("First draw from the deck or take the discard."),
    RefusalCode.PLAY_DRAWN_CARD: _("You have drawn a card. Put it on your board or discard it."),
    RefusalCode.PLACE_TAKEN_CARD: _("A card taken from the discard pile must go on your board."),
    RefusalCode.TURN_UP_A_CARD: _("You have discarded the card that you drew. Turn up a face-down card."),
}

_REASONS: Final = {
    Reason.DRAW_IS_BETTER: _("About %(chance)s of the cards not yet seen would save you more than the discard would."),
    Reason.DRAW_IS_FREE: _("You may throw a drawn card away, but you must place one that you take."),
    Reason.COMPLETES_LINE: _("That completes a line, which counts 0."),
    Reason.BUILDS_LINE: _("That puts it in line with its own rank, and a complete line counts 0."),
    Reason.BEATS_FACE_DOWN: _("A face-down card counts about %(points)s on average, which is more than this one."),
    Reason.CLOSES_AHEAD: _("The chance that your board is then the lowest is about %(chance)s."),
    Reason.CLOSES_ANYWAY: _("The chance of being lowest is only about %(chance)s, but other moves look costlier."),
    Reason.KEEPS_ROUND_OPEN: _(
        "That keeps the round open. If you ended it with this card, your chance of being lowest would be about"
        " %(chance)s."
    ),
    Reason.DENIES_LINE: _("That keeps it from the next player, for whom it would complete a line."),
    Reason.NO_USE: _("It improves none of your face-up cards, and a face-down one counts about %(points)s on average."),
    Reason.LITTLE_USE: _("On your board it would save no more than about %(points)s, and you get to see another card."),
    Reason.MAY_MATCH: _("That card shares a line with one that is face up, so it may match."),
    Reason.BEST_TO_TURN_UP: _("You must turn one up, and all are equally unknown."),
    Reason.BEST_OF_THE_REST: _("Counting the cards, and what the next player needs, that is likely to cost you least."),
}
_ENDINGS: Final = {
    Ends.ROUND.value: _("Take care: that ends the round."),
    Ends.LAST_TURN.value: _("This is your last turn: the round is ending."),
    Ends.MAYBE.value: _("Take care: unless you then replace a face-up card, you end the round."),
}


def explain(refusal: Refusal) -> str:
    numbers = {name: number(value) for name, value in refusal.details.items() if isinstance(value, int)}
    return str(_REFUSALS[RefusalCode(refusal.code)]) % {**numbers, "sizes": listed(map(number, SHAPES), "or")}


def question(view: View) -> str:
    """The sentence that tells the active player what to do next."""
    if view.phase is Phase.TURNING:
        return gettext("Turn up one of your face-down cards.")
    if view.phase is Phase.CHOOSING:
        if view.closer is None:
            sentence = gettext("Your turn: draw from the deck, or take the %(rank)s.")
        else:
            sentence = gettext("Your last turn of the round: draw from the deck, or take the %(rank)s.")
    elif view.phase is Phase.DRAWN:
        sentence = gettext("Choose a card to replace with the %(rank)s, or discard it.")
    else:
        sentence = gettext("Choose a card to replace with the %(rank)s.")
    return sentence % {"rank": rank(view.held or view.discards[-1])}


def closing_warning(view: View) -> str:
    """The warning that a move would end the round. It comes before the draw, after which there may be no way out."""
    cell = RULES.choices(view).closing_cell
    if cell is None:
        return ""
    if view.phase is Phase.CHOOSING:
        sentence = gettext("You have one face-down card left, and showing it ends the round.")
    elif view.phase is Phase.DRAWN:
        sentence = gettext("Discarding, or replacing row %(row)s, column %(column)s, ends the round.")
    elif view.phase is Phase.TAKEN:
        sentence = gettext("Replacing row %(row)s, column %(column)s ends the round.")
    else:
        sentence = gettext("Turning up row %(row)s, column %(column)s ends the round.")
    risk = gettext("If you are not lowest, your score doubles.")
    return f"{sentence % place(*view.options.shape.position(cell))} {risk}"


def suggest(hint: Hint, view: View) -> list[str]:
    ending = [str(_ENDINGS[str(hint.details["ends"])])] if "ends" in hint.details else []
    return [move_in_words(hint.action, view), *ending, reason(hint)]


def is_half_followed(hint: Hint, view: View) -> bool:
    """Whether the player has made the first step of a hint that has two, and has yet to choose the card."""
    return (type(hint.action), view.phase) in ((Take, Phase.TAKEN), (Discard, Phase.TURNING))


def move_in_words(action: Action, view: View) -> str:
    match action:
        case Take(cell=int(cell)):
            sentence = gettext("Take the %(rank)s, and put it in row %(row)s, column %(column)s.")
        case Place(cell=cell):
            sentence = gettext("Put the %(rank)s in row %(row)s, column %(column)s.")
        case Discard(cell=int(cell)):
            sentence = gettext("Discard the %(rank)s, and turn up row %(row)s, column %(column)s.")
        case TurnUp(cell=cell):
            sentence = gettext("Turn up row %(row)s, column %(column)s.")
        case _:
            return gettext("Draw from the deck.")
    return sentence % {"rank": rank(view.held or view.discards[-1]), **place(*view.options.shape.position(cell))}


def reason(hint: Hint) -> str:
    if hint.reason == Reason.SAVES_POINTS:
        points = int(hint.details["points"])
        sentence = ngettext(
            "That takes %(points)s point off your board.", "That takes %(points)s points off your board.", points
        )
        return sentence % {"points": number(points)}
    chance, points = percent(int(hint.details.get("percent", 0)) / 100), int(hint.details.get("points", 0))
    return str(_REASONS[Reason(hint.reason)]) % {"chance": chance, "points": number(points)}


def goal(view: View) -> str:
    options = view.options
    if view.closer is not None:
        words = gettext("Round %(round)s is ending")
    elif options.rounds:
        words = gettext("Round %(round)s of %(rounds)s")
    else:
        words = gettext("Round %(round)s, limit %(limit)s")
    return words % {"round": number(view.round), "rounds": number(options.rounds), "limit": number(options.score_limit)}


def coaching(view: View) -> str:
    """A tip for a first game: the rule behind the reader's step, or the cards' points while they wait."""
    choices = RULES.choices(view)
    if choices.closing_cell is not None:
        return gettext(
            "End the round with the lowest board and you get 5 off. Otherwise your score is doubled, or raised by 10 if"
            " that is more."
        )
    if choices.last_turn:
        return gettext("After this turn all your cards are turned up and counted.")
    if view.phase is Phase.CHOOSING or not choices.prompt:
        return gettext("The lowest score wins. A joker counts minus 3, a king 0, an ace 1, a jack 11 and a queen 12.")
    if view.phase is Phase.TURNING:
        return gettext("A complete row or column of one rank counts 0, and so does a square board's diagonal.")
    return gettext("A face-down card is worth 5 or 6 on average, so keep a lower one, or one that matches a line.")
