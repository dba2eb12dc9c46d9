"""The top of the table: whose move it is, and the controls for the reader's own."""

from django.utils.translation import gettext as _

from games.rules.jaliz.table import Phase
from games.ui.jaliz.decisions import buying, events, planting, selling
from games.ui.jaliz.drawing import Decision, Drawing


def decision(context: Drawing) -> Decision | None:
    view = context.view
    if context.choices.sell:
        return selling.decision(context, context.choices.sell)
    if view.market:
        return buying.decision(context, view.market)
    if view.event:
        return events.decision(context, view.event)
    if view.phase is Phase.EVENT_COMING:
        return Decision(
            _("An event is coming"), _("Its card will be turned up in a moment."), events.event_card("field")
        )
    if view.phase is Phase.OVER:
        return None
    return planting.decision(context, context.choices.plant) if context.choices.plant else planting.watched(context)
