"""The active player's market: keeping the cards, and answering offers."""

from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from games.rules.jaliz.actions import AcceptOffer, CloseWindow, DeclineOffer, Keep, WithdrawAsk
from games.rules.jaliz.choices import SellChoice
from games.rules.jaliz.planner import default_plan
from games.rules.jaliz.table import Offer
from games.ui.jaliz import names
from games.ui.jaliz.decisions import calling
from games.ui.jaliz.decisions.controls import ask_line, cancel, offer_line, stall, waiting_for
from games.ui.jaliz.drawing import Decision, Drawing
from games.ui.jaliz.parts import NOTHING, button, move, note, row, tap
from games.ui.jaliz.plans import change_plan, consequence, plan_for, planner


def decision(context: Drawing, sell: SellChoice) -> Decision:
    if sell.may_call and context.draft.word("call"):
        return calling.decision(context, sell)
    if offer := next((offer for offer in sell.offers if offer.id == context.draft.number("deal")), None):
        return _one_offer(context, sell, offer)
    picked = context.draft.cards("take", sell.cards)
    plan = plan_for(context, picked or sell.cards)
    if len(plan) == len(sell.cards):
        label = _("Keep and end turn")
    else:
        label = names.fill(_("Keep %(cards)s"), cards=names.cards(picked))
    other = NOTHING
    if sell.may_call:
        other = button("call", _("Trade or give…"), tap(call=1))
    elif sell.may_close:
        other = button("close-window", _("Stop waiting"), move(CloseWindow(sell.market)))
    withdraw = _("Withdraw")
    return Decision(
        _("You have called for offers") if sell.may_close else _("Your market"),
        waiting_for(context) if sell.may_close else _ways(sell),
        stall(context, sell.cards, picked),
        _("These cards end the turn in somebody's field. Trade or give away what does not suit yours."),
        body=[
            *(_offer(context, offer) for offer in sell.offers),
            *(
                ask_line(
                    context,
                    ask,
                    row(button(f"withdraw{ask.id}", withdraw, move(WithdrawAsk(ask.id)), about=f"deal{ask.id}")),
                )
                for ask in sell.asks
            ),
            note(_("If no offer comes in, what is left is planted and your turn ends."))
            if context.view.fallback
            else NOTHING,
        ],
        tray=[
            note(_("If you keep the cards:"), "summary") if sell.offers or sell.may_close else NOTHING,
            planner(context, plan),
            row(button("keep", label, move(Keep(sell.market, plan)), "" if sell.may_close else "saffron"), other),
        ],
        plan=plan,
    )


def _ways(sell: SellChoice) -> str:
    if sell.offers:
        return _("Accept an offer, or keep the cards.")
    return (
        _("Keep the cards, or offer them to the others.") if sell.may_call else _("Keep what is left to end your turn.")
    )


def _offer(context: Drawing, offer: Offer) -> SafeString:
    plan, about = default_plan(context.choices.fields, offer.payment), f"deal{offer.id}"
    controls = row(
        button(f"accept{offer.id}", _("Accept"), move(AcceptOffer(offer.id, plan)), "primary", about=about),
        button(f"decline{offer.id}", _("Decline"), move(DeclineOffer(offer.id)), about=about),
        change_plan(f"plan{offer.id}", about, deal=offer.id, plan=None) if plan else NOTHING,
    )
    return offer_line(context, offer, consequence(context.choices.fields, plan), controls)


def _one_offer(context: Drawing, sell: SellChoice, offer: Offer) -> Decision:
    plan = plan_for(context, offer.payment)
    accept = button(f"accept{offer.id}", _("Accept"), move(AcceptOffer(offer.id, plan)), "primary")
    return Decision(
        _("Your market"),
        _("Choose where to plant the payment."),
        stall(context, sell.cards),
        body=[offer_line(context, offer), planner(context, plan), row(accept, cancel(context))],
        plan=plan,
    )
