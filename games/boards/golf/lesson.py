"""The words of Golf's guided game. They name every card by row and column, so that they serve by ear too."""

from typing import Final

from django.utils.translation import gettext_lazy as _

_GOAL, _TAKING, _DISCARDING = _("The goal"), _("Taking a discard"), _("Discarding")
_LINES, _JOKERS, _CLOSING = _("Lines"), _("Jokers"), _("Ending the round")
_REPLACING = _("A better card")

STEPS: Final = {
    "goal": (_GOAL, _("The lowest score wins. Your six cards are face down, even to you. Start by drawing a card.")),
    "keep_low": (
        _("Drawing"),
        _("A face-down card counts about 5, so this 2 is worth keeping. Put it in row 1, column 1."),
    ),
    "take": (_TAKING, _("You may take the top discard instead of drawing. A king counts 0, so take it.")),
    "place_taken": (_TAKING, _("A card that you take must go on your board. Put the king in row 1, column 2.")),
    "draw_again": (_DISCARDING, _("That jack counts 11. Leave it, and draw a card.")),
    "discard": (_DISCARDING, _("A queen counts 12. You need not keep a card that you draw, so discard it.")),
    "turn_up": (_DISCARDING, _("After a discard you turn up one of your own cards. Turn up row 1, column 3.")),
    "line": (_LINES, _("A whole row or column of one rank counts 0, however high. You have a 9, so take this 9.")),
    "complete_line": (_LINES, _("Put it under your other 9, in row 2, column 3. Both then count 0.")),
    "draw_joker": (_JOKERS, _("Two of your cards are still face down. Draw a card.")),
    "joker": (_JOKERS, _("A joker counts minus 3, the best of all. Put it in row 2, column 1.")),
    "improve": (_REPLACING, _("One card is still face down, but there is no hurry. Draw a card.")),
    "replace": (
        _REPLACING,
        _("You can replace a face-up card too. A king beats your 2, so put it in row 1, column 1."),
    ),
    "closing": (
        _CLOSING,
        _("Showing your last card ends the round, and everybody else gets one more turn. Draw a card."),
    ),
    "close": (
        _CLOSING,
        _("End it lowest: 5 off. If not, your score doubles (10 more at least). You lead: put it in row 2, column 2."),
    ),
    "watch": (_("The bot plays"), _("Watch what it discards: you may take that card.")),
}
