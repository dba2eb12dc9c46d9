"""The stage in somebody else's market: making offers, answering the seller's, passing, or just watching."""

from django.utils.translation import gettext as _

from games.rules.jaliz.actions import Pass
from games.rules.jaliz.planner import default_plan
from games.rules.jaliz.public import Market
from games.ui.jaliz import names, plans
from games.ui.jaliz.buttons import Button, move, tap
from games.ui.jaliz.context import BoardContext, Stage
from games.ui.jaliz.decisions import composing, offer_list
from games.ui.jaliz.decisions.controls import waiting_for


def stage(context: BoardContext, market: Market) -> Stage:
    bid, prompt, fields = context.choices.bid, context.choices.prompt, context.view.fields
    title = names.told(context.reader, market.seller, _("Your market"), _("%(name)s's market"))
    if bid is None:
        groups = offer_list.groups(context, market, tappable=False)
        return Stage(title, waiting_for(context), "market", {"groups": groups.values()})
    if planning := offer_list.planning_stage(context):
        return planning
    draft = composing.composed(context, market)
    if draft and (draft.answering or bid.offers_left):
        return composing.stage(context, market, draft, [composing.send_button(context, draft, "saffron")])
    context.draft.drop("take")
    groups = offer_list.groups(context, market, tappable=bid.offers_left > 0)
    for cards, group in groups.items():
        if bid.offers_left and len(cards) == 1 and not any(line.buttons for line in group.lines):
            press = tap(**context.draft.cleared(take=cards))
            offer = Button(f"offer-{cards[0]}", _("Make an offer"), press, "primary", about=group.cards[0].id)
            groups[cards] = group._replace(notes=plans.in_brief(fields, default_plan(fields, cards)), buttons=(offer,))
    shown = Stage(title, waiting_for(context), "market", {"groups": groups.values()})
    if prompt:
        answerable = any(line.buttons and not line.style for group in groups.values() for line in group.lines)
        shown.words = _("Answer an offer, make your own, or pass.") if answerable else _("Make an offer, or pass.")
        if bid.offers:
            shown.buttons = [Button("pass", _("Done"), move(Pass(prompt.id)), detail=_("Your offers still stand"))]
        else:
            shown.buttons = [Button("pass", _("Pass"), move(Pass(prompt.id)))]
    if not bid.offers_left:
        shown.words = _("You have made as many offers as one player may.")
    return shown
