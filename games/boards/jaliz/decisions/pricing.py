"""The seller names a price, or counters an offer. It takes the whole screen, since any crop may be asked for."""

from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from games.boards.jaliz import farms, names, plans, rows
from games.boards.jaliz.buttons import Button, Toggle, barred, move, tap
from games.boards.jaliz.context import BoardContext, Preview, Stage
from games.boards.jaliz.deals import offer_in_words
from games.boards.jaliz.decisions import controls, selling
from games.boards.jaliz.refusals import explain, why
from games.rules.contract import Action, Refusal
from games.rules.jaliz import offers, outlook, planner
from games.rules.jaliz.fields import Plan
from games.rules.jaliz.offers import OpenOffer
from games.rules.jaliz.public import Market, Sale
from games.rules.jaliz.refusals import Code
from games.rules.jaliz.sale import cards_to_plant


def stage(context: BoardContext, market: Market) -> Stage:
    view, draft = context.view, context.draft
    to = next(iter(draft.numbers("to", context.others)), None)
    # Tokens are asked of one player, since only their holder could accept.
    held = () if to is None else view.farms[to].tokens
    offer = offers.drafted(
        view,
        context.chosen("take", market.cards),
        controls.wanted_cards(context),
        draft.numbers("theirs", held),
        draft.numbers("mine", view.me.tokens),
        to,
    )
    countered = next(
        (each for each in offers.open_offers(view) if (each.id, each.by) == (draft.number("deal"), to)), None
    )
    chosen = selling.chosen_offers(context, market)
    sale = Sale(tuple(each.id for each in chosen), planner.default_plan(view.fields, cards_to_plant(chosen, market)))
    ways = _price_plans(context, offer, sale)
    price_plan = ways[plans.way(context, ways)]
    send, shown = _send(context, offer, countered, price_plan, sale)
    values = {
        "recipients": _recipients(context, to),
        "cards": controls.market_choice(context, market),
        "farm": None if to is None else farms.farm(context, to),
        "tokens": controls.token_toggles(context, held),
        "row": rows.offer_row(context, offer, to, price_plan)._replace(button=controls.erase(context)),
        "sending": True,
        "crops": controls.crop_choice(context),
    }
    return Stage(
        _("Haggle") if countered else _("Name a price"),
        "stages/pricing",
        values,
        buttons=[controls.back(context, pick=draft.word("pick"), now=draft.word("now")), send],
        style="whole",
        preview=shown._replace(ways=ways),
        spoken=offer_in_words(offer, context.reader) if offer.cards else "",
    )


def _price_plans(context: BoardContext, offer: OpenOffer, sale: Sale) -> tuple[Plan, ...]:
    """The plans for planting the price, best first: prefer fields that the sale harvests anyway, but no kept crop's."""
    view = context.view
    assert view.market
    kept = {*view.market.cards} - {*offer.cards}
    anyway = {each.field for each in sale.plan if each.harvest and each.harvest.crop not in kept}
    found = sorted(
        planner.plans(view.fields, offer.payment),
        key=lambda way: sum(1 + (each.field not in anyway) + (each.crop in kept) for each in way.harvests),
    )
    return tuple(dict.fromkeys(offers.effect(view, offer, way.plan).outcome.plan for way in found))


def _send(
    context: BoardContext, offer: OpenOffer, countered: OpenOffer | None, plan: Plan, sale: Sale
) -> tuple[Button, Preview]:
    """The Send button and its preview. Sending also waits for a person's answer, if the turn has a wait left."""
    view, label = context.view, _("Give it free") if offer.gift else pgettext("button", "Sell")
    if not offer.cards:
        return Button("send", label, barred(why(Code.NO_CARDS_NAMED))), Preview()
    if countered and offer.terms == countered.terms:
        why_not = _("Those are the terms that you were offered. Change them, or accept.")
        return Button("send", label, barred(why_not)), Preview(plan, outlook.at_stake(view))
    action: Action = offers.send(view, offer, plan, countered)
    everybody = offer.to is None
    if fallback := selling.fallback(context, sale, offers.awaited(view, [offer], everybody)):
        action = offers.wait(view, [offer], answering=countered, everybody=everybody, sale=fallback, plans=[plan])
    try:
        then = outlook.rehearsed(view, action)
    except Refusal as refusal:
        return Button("send", label, barred(explain(refusal))), Preview(plan, outlook.at_stake(view))
    at_stake = outlook.at_stake(then)
    button = plans.harvesting(Button("send", label, move(action), "" if offer.gift else "saffron"), at_stake)
    return button, Preview(outlook.if_accepted(then, then.last_id), at_stake)


def _recipients(context: BoardContext, to: int | None) -> list[Toggle]:
    reader = context.reader
    named = [
        Toggle(f"to{seat}", reader.names[seat], tap(to=seat), to == seat, face=reader.face(seat))
        for seat in context.others
    ]
    return [*named, Toggle("to-all", names.short_name(None, reader), tap(to=None), to is None, "everybody")]
