"""The stage for each phase: whose move it is, and the controls for the reader's own."""

from django.utils.translation import gettext as _

from games.boards.jaliz.context import BoardContext, Stage
from games.boards.jaliz.decisions import ahead, buying, events, planting, selling
from games.rules.jaliz.public import Phase


def stage(context: BoardContext) -> Stage | None:
    """None when the game has been played to its end, since the result is shown above the board."""
    if context.view.phase is not Phase.OVER and not context.scene.prompts:
        return Stage(_("This game is over."))
    shown = ahead.stage(context) or _of_phase(context)
    if shown and not context.draft.word("take") and not shown.picking:
        ahead.add_to(shown, context)
    return context.confirmation or shown


def _of_phase(context: BoardContext) -> Stage | None:
    view, choices = context.view, context.choices
    if choices.sell:
        return selling.stage(context, choices.sell)
    if view.market:
        return buying.stage(context, view.market)
    if view.event:
        return events.stage(context, view.event)
    if view.phase is Phase.EVENT_COMING:
        return events.coming()
    if view.phase is Phase.OVER:
        return None
    return planting.stage(context, choices.plant) if choices.plant else planting.watched(context)
