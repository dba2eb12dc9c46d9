"""Making an offer, a counter-offer or a change, on either side of the market."""

from typing import NamedTuple

from django.utils.translation import gettext as _

from games.boards.jaliz import names, plans
from games.boards.jaliz.buttons import Button, Note, Toggle, barred, move, tap
from games.boards.jaliz.context import BoardContext, Picking, Stage
from games.boards.jaliz.deals import offer_in_words
from games.boards.jaliz.decisions import controls, offer_list
from games.boards.jaliz.refusals import why
from games.rules.jaliz import offers
from games.rules.jaliz.fields import Plan
from games.rules.jaliz.offers import OpenOffer
from games.rules.jaliz.public import Market, Tokens
from games.rules.jaliz.refusals import Code


class Composed(NamedTuple):
    """The offer that the draft describes."""

    offer: OpenOffer
    plan: Plan
    """For the cards that the reader would receive."""
    answering: OpenOffer | None
    """The offer that it counters or changes."""
    their_tokens: Tokens
    """Those that could be asked for."""


def composed(context: BoardContext, market: Market) -> Composed | None:
    view, draft, sell = context.view, context.draft, context.choices.sell
    cards = draft.cards("take", market.cards)
    if not cards:
        return None
    answering, mine = offer_list.answered_offer(context), draft.numbers("mine", view.me.tokens)
    if answering and not (offer_list.may_change if answering.by == view.seat else offer_list.may_counter)(context):
        return None
    if sell:
        to = next(iter(draft.numbers("to", [buyer.seat for buyer in sell.buyers])), None)
        if answering and answering.by != view.seat:
            to = answering.by
        # Tokens are asked of one player, since only their holder could accept.
        held = () if to is None else view.farms[to].tokens
        price = controls.wanted_cards(context, "pay", sell.most_price)
        offer = offers.drafted(view, cards, price, draft.numbers("theirs", held), mine, to)
    else:
        held = view.farms[market.seller].tokens
        offer = offers.drafted(view, cards, draft.cards("pay", view.hand), mine, draft.numbers("theirs", held))
    plan = plans.plan_for(context, offer_list.received(context, offer))
    return Composed(offer, offers.effect(view, offer, plan).outcome.plan, answering, held)


def _same_terms(one: OpenOffer, other: OpenOffer) -> bool:
    sides = ("cards", "payment", "tokens", "seller_tokens")
    return all(sorted(getattr(one, side)) == sorted(getattr(other, side)) for side in sides)


def _why_not_send(context: BoardContext, draft: Composed) -> str:
    answering = draft.answering
    if answering and answering.by != context.view.seat and _same_terms(draft.offer, answering):
        return _("Those are the terms that you were offered. Change them, or accept.")
    return why(Code.SAME_OFFER) if _repeats(context, draft.offer, answering) else ""


def may_send(context: BoardContext, draft: Composed) -> bool:
    return not _why_not_send(context, draft)


def send_button(context: BoardContext, draft: Composed, style: str) -> Button:
    view, offer, answering = context.view, draft.offer, draft.answering
    if answering is None:
        label = _("Send this offer")
    else:
        label = _("Replace my offer") if answering.by == view.seat else _("Send counter-offer")
    if why_not := _why_not_send(context, draft):
        return Button("offer", label, barred(why_not))
    press = move(offers.send(view, offer, draft.plan, answering))
    return plans.confirmed(context, Button("offer", label, press, style), draft.plan)


def _repeats(context: BoardContext, offer: OpenOffer, answering: OpenOffer | None) -> bool:
    own = (each for each in offers.open_offers(context.view) if each.by == offer.by and each != answering)
    return any(each.to == offer.to and _same_terms(each, offer) for each in own)


def _ready_counters(context: BoardContext, answering: OpenOffer) -> list[Button]:
    """Counter-offers that one more tap sends."""
    view, buttons = context.view, []
    for place, counter in enumerate(offers.counters(view, answering)):
        if _repeats(context, counter, answering):
            continue
        price = names.goods(counter.payment, counter.tokens, context.reader)
        if sorted(counter.cards) != sorted(answering.cards) or counter.seller_tokens != answering.seller_tokens:
            label = offer_in_words(counter, context.reader)
        elif counter.from_seller:
            label = names.fill(_("Ask for %(price)s"), price=price) if price else _("Make it a gift")
        else:
            label = names.fill(_("Offer %(price)s"), price=price) if price else _("Ask for a gift")
        plan = offers.effect(view, counter).outcome.plan
        detail = plans.harvests_in_brief(view.fields, plan)
        button = Button(f"ready{place}", label, move(offers.send(view, counter, plan, answering)), "primary", detail)
        buttons.append(plans.confirmed(context, button, plan, take=counter.cards, pay=counter.payment))
    return buttons


def _recipients(context: BoardContext, to: int | None) -> list[Toggle]:
    view = context.view
    others = [(view.me.seat + step) % view.seats for step in range(1, view.seats)]
    named = (Toggle(f"to{seat}", context.reader.names[seat], tap(to=seat), to == seat, seat=seat) for seat in others)
    return [Toggle("to-all", _("Anybody"), tap(to=None), to is None), *named]


def stage(context: BoardContext, market: Market, draft: Composed, buttons: list[Button]) -> Stage:
    view, sell, offer, answering = context.view, context.choices.sell, draft.offer, draft.answering
    if plans.is_editing(context, draft.plan):
        return plans.editor(context, draft.plan, plans.back(), *buttons)
    effect = plans.in_brief(view.fields, draft.plan) + controls.token_notes(
        context, *offer_list.own_tokens(context, offer)
    )
    shown = Stage(
        _("Make an offer"),
        _("Name a price, or none for a gift.")
        if sell
        else _("Choose cards from your hand to pay with, or none to ask for a gift."),
        "compose",
        {
            "tokens": controls.token_toggles(context, view.me.tokens, draft.their_tokens),
            "change": plans.change_fields(draft.plan),
        },
        [Note(offer_in_words(offer, context.reader)), *effect],
        [controls.cancel(context), *buttons],
        market=controls.market_choice(market.cards, offer.cards),
        plan=draft.plan,
    )
    countering = answering is not None and answering.by != view.seat
    if answering and countering:
        shown.title, shown.words = _("Counter-offer"), offer_in_words(answering, context.reader)
        shown.values["ready"] = _ready_counters(context, answering)
        if _same_terms(offer, answering) and not (sell and offer.payment):
            shown.notes = []
    if sell:
        controls.add_crop_choice(shown, context, "pay", sell.most_price, _("Your price, or none for a gift"))
        shown.values["recipients"] = [] if countering else _recipients(context, offer.to)
    else:
        shown.picking = Picking("pay", offer.payment)
        shown.coaching = "" if answering else _("An offer is binding: if it is accepted, you pay and plant at once.")
    return shown
