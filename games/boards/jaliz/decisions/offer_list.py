"""The open offers of a market, grouped by the cards that they are for, each with the reader's answers to it."""

from collections.abc import Callable
from typing import NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from games.boards.jaliz import names, plans
from games.boards.jaliz.buttons import Button, Note, Press, barred, move, tap
from games.boards.jaliz.cards import Card, piles
from games.boards.jaliz.context import BoardContext, Stage
from games.boards.jaliz.deals import offer_in_words
from games.boards.jaliz.decisions.controls import OfferLine, pictured, token_notes
from games.boards.jaliz.refusals import why
from games.rules.jaliz import offers
from games.rules.jaliz.crops import Cards, in_order, kinds
from games.rules.jaliz.fields import Plan
from games.rules.jaliz.offers import Effect, OpenOffer
from games.rules.jaliz.public import Market, Tokens

CardButtons = Callable[[Cards, str], tuple[Button, ...]]
"""Gives the buttons for a turned-up card, from the card and the id that describes it."""


class OfferGroup(NamedTuple):
    """Turned-up cards and the offers for just those."""

    key: str
    cards: list[Card]
    label: str
    lines: list[OfferLine]
    """The offers to the reader, best for them first, and then their own."""
    between_others: list[OfferLine]
    notes: tuple[Note, ...] = ()
    """What the card would do in the reader's fields."""
    buttons: tuple[Button, ...] = ()
    folded: str = ""
    """If a small screen shows only the first line: how many offers that hides, in words."""


def own_tokens(context: BoardContext, offer: OpenOffer) -> tuple[Tokens, Tokens]:
    """The credit tokens that the reader would give, and those that they would get."""
    selling = offer.seller == context.view.seat
    return (offer.seller_tokens, offer.tokens) if selling else (offer.tokens, offer.seller_tokens)


def received(context: BoardContext, offer: OpenOffer) -> Cards:
    """The cards that the reader would have to plant."""
    return offer.payment if offer.seller == context.view.seat else offer.cards


def effect_notes(context: BoardContext, offer: OpenOffer, effect: Effect) -> tuple[Note, ...]:
    """What an offer would do for the reader, in brief."""
    if effect.why_not:
        return (Note(why(effect.why_not)),)
    planted = plans.in_brief(context.view.fields, effect.outcome.plan) or (Note(_("Nothing for you to plant"), "step"),)
    return planted + token_notes(context, *own_tokens(context, offer))


def open_terms(context: BoardContext, offer: OpenOffer) -> Press:
    """Start a counter-offer or a change from an offer's terms."""
    mine, theirs = own_tokens(context, offer)
    other = offer.to if offer.by == context.view.seat else offer.by
    return tap(
        **context.draft.cleared(deal=offer.id, take=offer.cards, pay=offer.payment, to=other, mine=mine, theirs=theirs)
    )


def may_counter(context: BoardContext) -> bool:
    sell, bid = context.choices.sell, context.choices.bid
    return sell.may_offer if sell else bool(bid and bid.may_counter)


def may_change(context: BoardContext) -> bool:
    sell, bid = context.choices.sell, context.choices.bid
    return sell.may_offer if sell else bool(bid and bid.may_change)


def accept_button(context: BoardContext, offer: OpenOffer, effect: Effect) -> Button:
    id, label, about = f"accept{offer.id}", pgettext("offer", "Accept"), f"deal{offer.id}"
    if effect.why_not:
        return Button(id, label, barred(why(effect.why_not)), about=about)
    plan: Plan = effect.outcome.plan
    action = offers.accept(context.view, offer, plan)
    style = "primary hinted" if action == context.hinted else "primary"
    return plans.confirmed(context, Button(id, label, move(action), style, about=about), plan, deal=offer.id, take=None)


def _to_answer(context: BoardContext, offer: OpenOffer, effect: Effect) -> OfferLine:
    about, buttons = f"deal{offer.id}", [accept_button(context, offer, effect)]
    if may_counter(context) and not (offer.gift and offer.from_seller):
        buttons.append(
            Button(f"counter{offer.id}", pgettext("offer", "Counter"), open_terms(context, offer), about=about)
        )
    buttons.append(Button(f"decline{offer.id}", pgettext("offer", "Decline"), move(offers.decline(offer)), about=about))
    return OfferLine(
        about,
        offer.by,
        offer_in_words(offer, context.reader),
        pictured(received(context, offer), own_tokens(context, offer)[1]),
        effect_notes(context, offer, effect),
        tuple(buttons),
        change_fields=tap(deal=offer.id, take=None, plan=None, edit=1)
        if effect.outcome.plan and not effect.why_not
        else None,
    )


def _own(context: BoardContext, offer: OpenOffer) -> OfferLine:
    about, buttons = f"deal{offer.id}", []
    if may_change(context):
        buttons.append(Button(f"change{offer.id}", _("Change"), open_terms(context, offer), about=about))
    buttons.append(Button(f"withdraw{offer.id}", _("Withdraw"), move(offers.withdraw(offer)), about=about))
    notes = effect_notes(context, offer, offers.effect(context.view, offer))
    words = offer_in_words(offer, context.reader)
    return OfferLine(about, offer.by, words, pictured(offer.payment, offer.tokens), notes, tuple(buttons), "own")


def _lines(context: BoardContext, listed: list[OpenOffer]) -> tuple[list[OfferLine], list[OfferLine]]:
    """The lines of the offers that are the reader's business, and of the others, which come dearest first."""
    view, to_answer, own, others = context.view, [], [], []
    trading = context.choices.sell or context.choices.bid
    for offer in sorted(listed, key=lambda offer: -len(offer.payment) - len(offer.tokens)):
        if trading and offers.is_for_me(view, offer):
            to_answer.append((offer, offers.effect(view, offer, plans.hinted_plan(context, received(context, offer)))))
        elif trading and offer.by == view.seat:
            own.append(_own(context, offer))
        else:
            words, paid = offer_in_words(offer, context.reader), pictured(offer.payment, offer.tokens)
            others.append(OfferLine(f"deal{offer.id}", offer.by, words, paid, style="other"))
    to_answer.sort(key=lambda pair: (pair[1].why_not is not None, -pair[1].gain))
    return [*(_to_answer(context, offer, effect) for offer, effect in to_answer), *own], others


def groups(context: BoardContext, market: Market, card_buttons: CardButtons | None = None) -> list[OfferGroup]:
    """A group for each crop on the market, and one for both cards if an offer wants both."""
    by_cards: dict[Cards, list[OpenOffer]] = {(crop,): [] for crop in kinds(market.cards)}
    for offer in offers.open_offers(context.view):
        by_cards.setdefault(in_order(offer.cards), []).append(offer)
    found, fields = [], context.view.fields
    for cards, listed in by_cards.items():
        lines, others = _lines(context, listed)
        label = names.fill(_("Offers for %(cards)s"), cards=names.cards(cards))
        group = OfferGroup("-".join(cards), list(piles(cards)), label, lines, others)
        if len(cards) == 1:
            [crop] = cards
            place = market.cards.index(crop)
            card = Card(crop, market.cards.count(crop), f"market{place}", place=f"market-{place}")
            buttons = card_buttons(cards, card.id) if card_buttons else ()
            # The first line beside a card is always shown. So are a few of the others' offers, which are small.
            hidden = len(listed) - bool(lines)
            if len(by_cards) > 1 and (len(lines) + bool(buttons) > 1 or (buttons and hidden > 1)):
                group = group._replace(folded=names.fill(_("%(count)s more"), count=hidden) if hidden else _("More"))
            elif buttons and buttons[0].id == f"offer-{crop}":
                card = card._replace(press=buttons[0].press)
            notes = plans.in_brief(fields, plans.suggested_plan(context, cards)) if buttons else ()
            group = group._replace(cards=[card], notes=notes, buttons=buttons)
        found.append(group)
    # A buyer sees first what is offered to them. A seller's cards keep their places while offers come in.
    return sorted(found, key=lambda group: not group.lines) if context.choices.bid else found


def offer_button(context: BoardContext, cards: Cards, about: str, style: str = "") -> Button:
    """The button that starts an offer for a turned-up card."""
    return Button(f"offer-{cards[0]}", _("Make an offer"), tap(**context.draft.cleared(take=cards)), style, about=about)


def answered_offer(context: BoardContext) -> OpenOffer | None:
    """The offer that the draft counters, changes or plans for, if it still stands and is the reader's business."""
    view, chosen = context.view, context.draft.number("deal")
    found = (offer for offer in offers.open_offers(view) if offer.id == chosen) if chosen is not None else ()
    return next((offer for offer in found if offer.by == view.seat or offers.is_for_me(view, offer)), None)


def planning_stage(context: BoardContext) -> Stage | None:
    """The plan's editor for an offer that the reader is about to accept, if the draft asks for it."""
    offer = answered_offer(context)
    if offer is None or context.draft.word("take") or offer.by == context.view.seat:
        return None
    plan = plans.plan_for(context, received(context, offer))
    if not plans.is_editing(context, plan):
        return None
    accept = accept_button(context, offer, offers.effect(context.view, offer, plan))
    accept = accept._replace(about="", detail=plans.harvests_in_brief(context.view.fields, plan))
    shown = plans.editor(context, plan, plans.back(deal=None, plan=None), accept)
    shown.words = offer_in_words(offer, context.reader)
    return shown
