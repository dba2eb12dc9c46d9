"""The stage in somebody else's market: making offers, answering the seller's, passing, or just watching."""

from django.utils.translation import gettext as _

from games.boards.jaliz import names
from games.boards.jaliz.buttons import Button, move
from games.boards.jaliz.context import BoardContext, Stage
from games.boards.jaliz.decisions import composing, offer_list
from games.boards.jaliz.decisions.controls import waiting_for
from games.rules.jaliz.actions import Pass
from games.rules.jaliz.crops import Cards
from games.rules.jaliz.public import Market


def stage(context: BoardContext, market: Market) -> Stage:
    bid, prompt = context.choices.bid, context.choices.prompt
    title = names.told(context.reader, market.seller, _("Your market"), _("%(name)s's market"))
    if bid is None:
        return Stage(title, waiting_for(context), "market", {"groups": offer_list.groups(context, market)})
    if planning := offer_list.planning_stage(context):
        return planning
    draft = composing.composed(context, market)
    if draft and (draft.answering or bid.offers_left):
        return composing.stage(context, market, draft, [composing.send_button(context, draft, "saffron")])
    context.draft.drop("take")

    def card_buttons(cards: Cards, about: str) -> tuple[Button, ...]:
        return (offer_list.offer_button(context, cards, about, "primary"),) if bid.offers_left else ()

    shown = Stage(title, waiting_for(context), "market", {"groups": offer_list.groups(context, market, card_buttons)})
    if prompt:
        shown.words = _("Answer an offer, make your own, or pass.") if bid.asks else _("Make an offer, or pass.")
        if bid.offers:
            shown.buttons = [Button("pass", _("Done"), move(Pass(prompt.id)), detail=_("Your offers still stand"))]
        else:
            shown.buttons = [Button("pass", _("Pass"), move(Pass(prompt.id)))]
    if not bid.offers_left:
        shown.words = _("You have made as many offers as one player may.")
    return shown
