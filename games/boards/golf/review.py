"""Why one move in Golf was better than another, from the facts of the position."""

from django.utils.translation import gettext as _

from games.boards.golf import advice
from games.boards.golf.names import rank
from games.bots.golf import hints
from games.bots.golf.forecast import Forecast
from games.rules.contract import Action
from games.rules.golf import View
from games.rules.golf.actions import Place, Take
from jaliz_site.wording import number, percent


def compare(better: Action, worse: Action, view: View) -> list[str]:
    """The main reason comes first. Ending the round while behind outweighs whatever the card itself saves."""
    chance = hints.chance_after_closing(view, worse)
    if chance is not None and chance < 0.5 and hints.chance_after_closing(view, better) is None:
        sentence = _("The worse move ends the round with a chance of only about %(chance)s of being lowest.")
        penalty = _("Whoever ends the round without being lowest has their score doubled, or raised by 10.")
        return [sentence % {"chance": percent(max(chance, 0.01))}, penalty]
    return [advice.reason(hints.explain(view, better)), _drawback(better, worse, view)]


def _drawback(better: Action, worse: Action, view: View) -> str:
    card, of_worse = view.held or view.discards[-1], hints.explain(view, worse)
    if (saved := _saved(better, card, view)) is None:
        return _("The worse move ends the round.") if of_worse.details.get("ends") == hints.Ends.ROUND else ""
    if (less := _saved(worse, card, view)) is None:
        return _("The worse move makes no use of the %(rank)s.") % {"rank": rank(card)}
    sentence = _("Counting each face-down card as an average one, that leaves your board lower by %(points)s.")
    return sentence % {"points": number(round(saved - less))} if saved - less >= 1 else ""


def _saved(action: Action, card: str, view: View) -> float | None:
    """What the move takes off the board by placing the card; None if it does not place it."""
    if not isinstance(action, Take | Place) or action.cell is None:
        return None
    return hints.saving(view.faces[view.active], action.cell, card, Forecast(view).mean)
