"""Somebody else's market. A buyer taps a card there and then cards in their hand; a spectator only watches."""

from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from games.boards.jaliz import names, plans, rows
from games.boards.jaliz.buttons import Button, Submit, barred, move, order, tap
from games.boards.jaliz.context import BoardContext, Picking, Preview, Stage
from games.boards.jaliz.deals import offer_in_words
from games.boards.jaliz.decisions import controls
from games.boards.jaliz.draft import Change
from games.boards.jaliz.refusals import explain, why
from games.boards.jaliz.rows import Good, Row
from games.bots.jaliz.advice import may_still_bid
from games.rules.contract import Refusal
from games.rules.jaliz import offers, outlook
from games.rules.jaliz.actions import Pass
from games.rules.jaliz.crops import common, holds
from games.rules.jaliz.fields import Plan
from games.rules.jaliz.offers import OpenOffer
from games.rules.jaliz.planner import preview
from games.rules.jaliz.public import Market
from games.rules.jaliz.refusals import Code


def watched(context: BoardContext, market: Market) -> Stage:
    standing = controls.people_first(context, offers.open_offers(context.view))
    wishes = [(offer, controls.wish(context, offer)) for offer in standing if controls.is_wish(offer)]
    values: dict[str, object] = {
        "stalls": controls.stalls(controls.market_cards(market), wishes),
        "others": [_between_others(context, offer) for offer in standing if not controls.is_wish(offer)],
    }
    title = names.told(context.reader, market.seller, _("Your market"), _("%(name)s's market"))
    return Stage(title, "stages/market", values, style="market", spoken=controls.waiting_for(context))


def _between_others(context: BoardContext, offer: OpenOffer) -> Row:
    """From its author's side. The seller's offer to one player shows both faces."""
    row = rows.offer_row(context, offer, offer.by)
    if not offer.from_seller:
        return row
    return row._replace(give=row.get, get=row.give, to=None if offer.to is None else context.reader.face(offer.to))


def stage(context: BoardContext, market: Market) -> Stage:
    view, draft, shown = context.view, context.draft, watched(context, market)
    standing = controls.people_first(context, offers.open_offers(view))
    to_me = sorted((each for each in standing if offers.is_for_me(view, each)), key=lambda each: each.to is None)
    own = [each for each in standing if each.by == view.seat]
    answering = _selected(context, to_me, own)
    held = view.farms[market.seller].tokens
    offer = offers.drafted(
        view,
        context.chosen("take", market.cards),
        context.chosen("pay", view.hand),
        draft.numbers("mine", view.me.tokens),
        draft.numbers("theirs", held),
    )
    if answering and not set(answering.cards) & set(offer.cards):
        answering = None
    answering = answering or next((each for each in own if each.terms == offer.terms), None)
    unchanged = answering if answering and answering.terms == offer.terms else None
    planting = plans.choose(context, offer.cards)

    too_dear = [each for each in to_me if each.to is None and not holds(view.hand, each.payment)]
    lines = [_row(context, each, each == unchanged) for each in to_me if each not in too_dear]
    if offer.cards and not unchanged:
        drafted = rows.offer_row(context, offer, view.seat, planting.plan)._replace(chosen=True)
        lines.insert(len(lines) if answering else 0, drafted)
    lines += [_row(context, each, each == unchanged) for each in own if each != answering or unchanged]
    if not lines and (context.choices.prompt or offer.payment):
        lines.append(_blank_row(context, offer))
    lines += [_row(context, each, False) for each in too_dear]
    others = [each for each in standing if each not in to_me and each not in own]
    wishes = [(each, controls.wish(context, each)) for each in others if controls.is_wish(each)]
    shown.values = {
        "stalls": controls.stalls(controls.market_choice(context, market), wishes),
        "rows": lines,
        "others": [_between_others(context, each) for each in others if not controls.is_wish(each)],
        "tokens": controls.token_toggles(context, held) if offer.cards and not unchanged else [],
        "may_counter": bool(unchanged and unchanged.from_seller and unchanged.payment and view.options.haggling),
        "sending": bool(offer.cards),
    }
    shown.picking, shown.words = Picking("pay"), _instruction(context, offer, answering, unchanged)
    shown.is_idle = not (offer.cards or offer.payment) and to_me == too_dear
    shown.preview = Preview(_own_plan(context, own), outlook.at_stake(view))
    shown.buttons = _leaving(context, to_me, bool(own), is_choosing=bool(offer.cards or offer.payment))
    if context.scene.bot_pause and context.scene.orders is not None and may_still_bid(context.scene.orders, view):
        shown.values["seconds"], shown.is_idle = context.scene.bot_pause, False
        shown.words = shown.words if offer.cards else _("Tap what you want")
        shown.buttons = [Button("pass", _("Pass"), order(passed=market.id))]
    if offer.cards:
        button, shown.preview = _answer(context, offer, answering, planting)
        shown.buttons.append(button)
        shown.spoken = offer_in_words(unchanged or offer, context.reader)
    return shown


def _terms(context: BoardContext, offer: OpenOffer) -> dict[str, Change]:
    """The draft values that select an offer, with as much of its price as the reader holds."""
    pay = common(offer.payment, context.view.hand)
    return {"deal": offer.id, "take": offer.cards, "pay": pay, "mine": offer.tokens, "theirs": offer.seller_tokens}


def _selected(context: BoardContext, to_me: list[OpenOffer], own: list[OpenOffer]) -> OpenOffer | None:
    """The offer that the draft accepts, counters or changes. An empty one starts at an offer to the reader."""
    draft = context.draft
    found = next((each for each in (*to_me, *own) if each.id == draft.number("deal")), None)
    if found is None and draft.number("deal") is not None:
        draft.drop("deal", "take", "pay", "mine", "theirs")
    if not any(map(draft.word, ("deal", "take", "pay"))):
        found = next((each for each in to_me if holds(context.view.hand, each.payment)), None)
        if found:
            draft.set(**_terms(context, found))
    return found


def _row(context: BoardContext, offer: OpenOffer, chosen: bool) -> Row:
    row = rows.offer_row(context, offer, offer.by, offers.effect(context.view, offer).outcome.plan)
    # An offer to the reader stays chosen under a second tap, so that Accept does not vanish.
    is_undone = chosen and not offer.from_seller
    press = tap(**context.draft.cleared(deal="none")) if is_undone else tap(**_terms(context, offer))
    label = pgettext("my own offer", "Cancel")
    cancel = Button(f"withdraw{offer.id}", label, move(offers.withdraw(offer)), about=f"{row.id}-words")
    return row._replace(press=press, chosen=chosen, button=None if offer.from_seller else cancel)


def _blank_row(context: BoardContext, draft: OpenOffer) -> Row:
    """The offer that is yet to be made, with an empty card wherever a tap is wanted."""
    seat, blank = context.view.me.seat, (Good("blank"),)
    name, paid = names.short_name(seat, context.reader), rows.goods(draft.payment)
    return Row("offer0", context.reader.face(seat), name, "", paid or blank, blank, style="own")


def _own_plan(context: BoardContext, own: list[OpenOffer]) -> Plan:
    return offers.effect(context.view, own[-1]).outcome.plan if own else ()


def _instruction(
    context: BoardContext, offer: OpenOffer, answering: OpenOffer | None, unchanged: OpenOffer | None
) -> str:
    if unchanged and unchanged.from_seller:
        return (
            _("A counter-offer")
            if unchanged.counter
            else _("A gift for you")
            if unchanged.gift
            else _("An offer for you")
        )
    if not offer.cards:
        return _("Tap what you want") if context.choices.prompt or offer.payment else ""
    return "" if offer.payment or offer.tokens or not context.view.hand else _("Pay from your hand")


def _leaving(context: BoardContext, to_me: list[OpenOffer], has_offered: bool, *, is_choosing: bool) -> list[Button]:
    """The Pass, Done, "No, thanks" or Back button. It reads "No, thanks" if it declines an offer."""
    prompt, by_name = context.choices.prompt, [each for each in to_me if each.to is not None]
    if prompt:
        label = _("No, thanks") if by_name else _("Done") if has_offered else _("Pass")
        return [Button("pass", label, move(Pass(prompt.id)))]
    if by_name:
        return [Button("pass", _("No, thanks"), move(offers.decline(by_name[0])), about=f"offer{by_name[0].id}-words")]
    return [controls.back(context, deal="none" if to_me else "")] if is_choosing else []


def _answer(
    context: BoardContext, offer: OpenOffer, answering: OpenOffer | None, planting: Preview
) -> tuple[Button, Preview]:
    """The submit button and its preview: Accept if the draft matches the seller's offer, otherwise Offer."""
    view, bid = context.view, context.choices.bid
    is_unchanged = answering is not None and answering.terms == offer.terms
    if answering and answering.from_seller and is_unchanged:
        id, label, action = "accept", pgettext("offer", "Accept"), offers.accept(view, answering, planting.plan)
    else:
        id, label = "offer", _("Ask for it free") if offer.gift else pgettext("button", "Offer")
        replaced = answering if answering and bid and (bid.may_counter or not answering.from_seller) else None
        action = offers.send(view, offer, planting.plan, replaced)
    press: Submit = move(action)
    at_stake = outlook.at_stake(view)
    try:
        then = outlook.rehearsed(view, action)
    except Refusal as refusal:
        press = barred(explain(refusal))
    else:
        at_stake = outlook.at_stake(then) if id == "offer" else at_stake
    if answering and id == "offer" and is_unchanged and planting.plan == _own_plan(context, [answering]):
        press = barred(why(Code.SAME_OFFER))
    harvests = preview(view.fields, planting.plan).harvests
    return plans.harvesting(Button(id, label, press, "saffron"), harvests), planting._replace(at_stake=at_stake)
