"""The top of the table: whose move it is, and the controls for the reader's own."""

from django.utils.translation import gettext as _

from games.boards.jaliz.decisions import buying, events, planting, selling
from games.boards.jaliz.drawing import Decision, Drawing
from games.rules.jaliz.table import Phase


def decision(at: Drawing) -> Decision | None:
    view = at.view
    if at.choices.sell:
        return selling.decision(at, at.choices.sell)
    if view.market:
        return buying.decision(at, view.market)
    if view.event:
        return events.decision(at, view.event)
    if view.phase is Phase.EVENT_COMING:
        return Decision(
            _("An event is coming"), _("Its card will be turned up in a moment."), events.event_card("field")
        )
    if view.phase is Phase.OVER:
        return None
    return planting.decision(at, at.choices.plant) if at.choices.plant else planting.watched(at)
