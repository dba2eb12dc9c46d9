"""The stage for each phase: whose move it is, and the controls for the reader's own."""

from django.utils.translation import gettext as _

from games.boards.jaliz.context import BoardContext, Stage
from games.boards.jaliz.decisions import ahead, buying, events, planting, pricing, selling
from games.rules.jaliz.public import Phase


def stage(context: BoardContext) -> Stage | None:
    """None when the game has been played to its end, since the result is shown above the board."""
    if context.view.phase is Phase.OVER:
        return None
    if not context.scene.prompts:
        return Stage(_("This game is over."), "stages/planting")
    if shown := ahead.stage(context):
        return shown
    shown = _of_phase(context)
    ahead.add_to(shown, context)
    return shown


def _of_phase(context: BoardContext) -> Stage:
    view, choices = context.view, context.choices
    if market := view.market:
        if choices.sell:
            is_pricing = context.draft.word("sell") and choices.sell.may_offer
            return pricing.stage(context, market) if is_pricing else selling.stage(context, market)
        return buying.stage(context, market) if choices.bid else buying.watched(context, market)
    if view.event:
        return events.stage(context, view.event)
    if view.phase is Phase.EVENT_COMING:
        return events.coming()
    return planting.stage(context, choices.plant) if choices.plant else planting.watched(context)
