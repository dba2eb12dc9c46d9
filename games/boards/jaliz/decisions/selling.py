"""The stage in the reader's own market: answering offers, making them, waiting, and keeping the cards."""

from functools import partial

from django.utils.translation import gettext as _

from games.boards.jaliz import names, plans
from games.boards.jaliz.buttons import Button, move, tap
from games.boards.jaliz.context import BoardContext, Stage
from games.boards.jaliz.decisions import composing, offer_list, waiting
from games.boards.jaliz.decisions.controls import waiting_for
from games.rules.jaliz import offers
from games.rules.jaliz.actions import CloseWindow, Keep, Pass
from games.rules.jaliz.choices import SellChoice
from games.rules.jaliz.crops import Cards
from games.rules.jaliz.fields import Plan, cards_of
from games.rules.jaliz.public import Market


def stage(context: BoardContext, sell: SellChoice) -> Stage:
    market = context.view.market
    assert market
    if planning := offer_list.planning_stage(context):
        return planning
    draft = composing.composed(context, market) if _may_make_offers(sell) else None
    if context.draft.word("wait") and (shown := waiting.stage(context, sell, draft)):
        return shown
    context.draft.drop("wait")
    if draft:
        return composing.stage(context, market, draft, _sending_buttons(context, sell, draft))
    cards = context.draft.cards("keep", sell.cards) or sell.cards
    plan = plans.plan_for(context, cards)
    if plans.is_editing(context, plan):
        return plans.editor(context, plan, plans.back(keep=None), _keep_button(context, sell, "keep", plan))
    return _overview(context, sell, market)


def _may_make_offers(sell: SellChoice) -> bool:
    return sell.may_offer or (sell.may_call and sell.offers_left > 0)


def _sending_buttons(context: BoardContext, sell: SellChoice, draft: composing.Composed) -> list[Button]:
    may_wait = bool(waiting.awaited(context, sell, draft))
    buttons = [composing.send_button(context, draft, "" if may_wait else "saffron")] if sell.may_offer else []
    if may_wait and (not buttons or composing.may_send(context, draft)):
        buttons.append(Button("send-and-wait", _("Send and wait…"), tap(wait=1, edit=None), "saffron"))
    return buttons


def _keep_button(context: BoardContext, sell: SellChoice, id: str, plan: Plan) -> Button:
    cards, action = cards_of(plan), Keep(sell.market, plan)
    whole = len(cards) == len(sell.cards)
    label = _("Keep both cards") if len(cards) == 2 else names.fill(_("Keep %(cards)s"), cards=names.cards(cards))
    detail = plans.harvests_in_brief(context.view.fields, plan) or (_("Ends your turn") if whole else "")
    button = Button(id, label, move(action), "hinted" if action == context.hinted else "", detail)
    return plans.confirmed(context, button, plan, keep=None if whole else cards)


def _card_buttons(context: BoardContext, sell: SellChoice, cards: Cards, about: str) -> tuple[Button, ...]:
    buttons = []
    if _may_make_offers(sell):
        buttons.append(offer_list.offer_button(context, cards, about))
    if len(sell.cards) > 1:
        plan = plans.suggested_plan(context, cards)
        keep = _keep_button(context, sell, f"keep-{cards[0]}", plan)
        buttons.append(keep._replace(label=_("Keep it"), detail="", about=about))
    return tuple(buttons)


def _overview(context: BoardContext, sell: SellChoice, market: Market) -> Stage:
    view, plan = context.view, plans.plan_for(context, sell.cards)
    groups = offer_list.groups(context, market, partial(_card_buttons, context, sell))
    values: dict[str, object] = {
        "groups": groups,
        "keeping": plans.steps(view.fields, plan),
        "change": plans.change_fields(plan, keep=None, deal=None),
    }
    shown = Stage(_("Your market"), _prompt(sell), "market", values, plan=plan)
    shown.buttons = [_keep_button(context, sell, "keep", plan)]
    if sell.may_close:
        shown.title, shown.words = _("You are waiting for offers"), waiting_for(context)
        shown.values["otherwise"] = waiting.choice_in_words(context, offers.chosen_otherwise(view))
        if prompt := context.choices.prompt:
            shown.words = _prompt(sell)
            shown.buttons.append(Button("pass", _("Go on waiting"), move(Pass(prompt.id))))
        shown.buttons.append(Button("stop-waiting", _("Stop waiting"), move(CloseWindow(sell.market))))
    if waiting.awaited(context, sell, None):
        label = _("Wait for answers…") if sell.asks else _("Wait for offers…")
        shown.buttons.append(
            Button("wait", label, tap(**context.draft.cleared(wait=1)), "" if sell.offers else "saffron")
        )
    if not sell.offers and not sell.asks and sell.may_call:
        shown.coaching = _("These cards end the turn in somebody's field. Trade or give away what does not suit yours.")
    return shown


def _prompt(sell: SellChoice) -> str:
    if sell.offers:
        return _("Accept an offer, or keep the cards.")
    if _may_make_offers(sell):
        return _("Keep the cards, or offer them to the others.")
    return _("Keep what is left to end your turn.")
