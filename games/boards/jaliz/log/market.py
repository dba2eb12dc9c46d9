"""The market, in words. A player reads "offer" whichever side made it."""

from typing import Final

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from games.boards.contract import Reader
from games.boards.jaliz import names
from games.boards.jaliz.deals import gift_given, offer_in_words
from games.boards.jaliz.names import told, told_of_two
from games.rules.contract import Happening
from games.rules.jaliz import happenings as h
from games.rules.jaliz.offers import OpenOffer, from_buyer, from_seller

LAPSES: Final = {
    h.Lapse.CARDS_GONE: gettext_lazy("Those cards have left the market."),
    h.Lapse.PAYMENT_GONE: gettext_lazy("The cards promised in it have left the hand."),
    h.Lapse.TOKENS_GONE: gettext_lazy("A credit token in it has changed hands."),
    h.Lapse.FIELDS_CHANGED: gettext_lazy("The fields that it counted on have changed."),
    h.Lapse.WINDOW_CLOSED: gettext_lazy("The wait for offers is over."),
    h.Lapse.MARKET_CLOSED: gettext_lazy("The market has closed."),
}

_SETBACKS: Final = {
    h.Setback.OFFER_CAME: gettext_lazy("There is an offer that you have not answered, so the choice is yours."),
    h.Setback.OFFER_OPEN: gettext_lazy("Your latest offer is still open, so the choice is yours."),
    h.Setback.OFFER_GONE: gettext_lazy("The offer that you chose no longer stands, so the choice is yours."),
    h.Setback.COSTS_MORE: gettext_lazy("Keeping the rest would cost more than you were shown, so the choice is yours."),
    h.Setback.FIELDS_CHANGED: gettext_lazy("The rest no longer fits where you put it, so the choice is yours."),
}

_PLAIN_TO_SEE: Final = (h.Lapse.CARDS_GONE, h.Lapse.WINDOW_CLOSED, h.Lapse.MARKET_CLOSED)


def say(what: Happening, reader: Reader) -> list[str] | None:
    match what:
        case h.MarketOpened():
            you, they = _("You turn up %(cards)s."), _("%(name)s turns up %(cards)s.")
            return [told(reader, what.seat, you, they, cards=names.cards(what.cards))]
        case h.MarketSkipped():
            return [_("There is no card to turn up, so the market is skipped.")]
        case h.OfferMade():
            return _made(from_buyer(what.seller, what.offer), reader, changed=what.replaces is not None)
        case h.AskMade():
            return _made(from_seller(what.seller, what.ask), reader, changed=False)
        case h.OfferWithdrawn():
            return [_withdrawn(from_buyer(what.seller, what.offer), reader)]
        case h.AskWithdrawn():
            return [_withdrawn(from_seller(what.seller, what.ask), reader)]
        case h.OfferDeclined():
            return [_declined(what.seller, from_buyer(what.seller, what.offer), reader)]
        case h.AskRefused():
            return [_declined(what.seat, from_seller(what.seller, what.ask), reader)]
        case h.OfferLapsed():
            is_news = what.reason not in _PLAIN_TO_SEE or what.offer.buyer == reader.seat
            return _lapsed(from_buyer(what.seller, what.offer), what.reason, reader) if is_news else []
        case h.AskLapsed():
            is_news = what.reason not in _PLAIN_TO_SEE or (reader.seat is not None and what.ask.terms.to == reader.seat)
            return _lapsed(from_seller(what.seller, what.ask), what.reason, reader) if is_news else []
        case h.Traded():
            return [_traded(what, reader)]
        case h.OffersCalled():
            return [_waits(what, reader)]
        case h.Passed():
            return [told(reader, what.seat, _("You pass."), _("%(name)s passes."))]
        case h.StillWaiting():
            you, they = _("You wait to hear from the others."), _("%(name)s waits to hear from the others.")
            return [told(reader, what.seat, you, they)]
        case h.WindowClosed(early=True):
            return [told(reader, what.seat, _("You stop waiting for offers."), _("%(name)s stops waiting for offers."))]
        case h.WindowClosed():
            return [str(LAPSES[h.Lapse.WINDOW_CLOSED])]
        case h.FallbackDropped():
            return [str(_SETBACKS[what.reason])]
        case h.RulesAdopted(flags=flags) if "haggling" not in flags:
            return [_("From this turn on, an offer still stands when the seller asks for more.")]
        case h.RulesAdopted():
            return [_("From this turn on, this table has counter-offers and planting ahead.")]
    return None


def _made(offer: OpenOffer, reader: Reader, *, changed: bool) -> list[str]:
    terms = offer_in_words(offer, reader)
    if offer.counter:
        return [told(reader, offer.by, _("You make a counter-offer."), _("%(name)s makes a counter-offer.")), terms]
    if changed:
        return [told(reader, offer.by, _("You change your offer."), _("%(name)s changes an offer.")), terms]
    return [terms]


def _withdrawn(offer: OpenOffer, reader: Reader) -> str:
    if offer.from_seller:
        you, they = _("You withdraw your offer of %(cards)s."), _("%(name)s withdraws an offer of %(cards)s.")
    else:
        you, they = _("You withdraw your offer for %(cards)s."), _("%(name)s withdraws an offer for %(cards)s.")
    return told(reader, offer.by, you, they, cards=names.cards(offer.cards))


def _declined(seat: int, offer: OpenOffer, reader: Reader) -> str:
    if offer.from_seller:
        you = _("You decline %(other)s's offer of %(cards)s.")
        to_you = _("%(name)s declines your offer of %(cards)s.")
        they = _("%(name)s declines %(other)s's offer of %(cards)s.")
    else:
        you = _("You decline %(other)s's offer for %(cards)s.")
        to_you = _("%(name)s declines your offer for %(cards)s.")
        they = _("%(name)s declines %(other)s's offer for %(cards)s.")
    return told_of_two(reader, seat, offer.by, you, to_you, they, cards=names.cards(offer.cards))


def _lapsed(offer: OpenOffer, reason: h.Lapse, reader: Reader) -> list[str]:
    if offer.from_seller:
        you, they = _("Your offer of %(cards)s lapses."), _("%(name)s's offer of %(cards)s lapses.")
    else:
        you, they = _("Your offer for %(cards)s lapses."), _("%(name)s's offer for %(cards)s lapses.")
    return [told(reader, offer.by, you, they, cards=names.cards(offer.cards)), str(LAPSES[reason])]


def _traded(deal: h.Traded, reader: Reader) -> str:
    cards, payment = names.goods(deal.cards, deal.seller_tokens, reader), names.goods(deal.payment, deal.tokens, reader)
    if deal.gift:
        return gift_given(deal.seller, deal.buyer, cards, reader)
    you = _("You trade %(cards)s to %(other)s for %(payment)s.")
    to_you = _("%(name)s trades %(cards)s to you for %(payment)s.")
    they = _("%(name)s trades %(cards)s to %(other)s for %(payment)s.")
    return told_of_two(reader, deal.seller, deal.buyer, you, to_you, they, cards=cards, payment=payment)


def _waits(wait: h.OffersCalled, reader: Reader) -> str:
    if not wait.only:
        you, they = _("You wait for offers for %(cards)s."), _("%(name)s waits for offers for %(cards)s.")
        return told(reader, wait.seat, you, they, cards=names.cards(wait.cards))
    if reader.seat in wait.only:
        return names.fill(_("%(name)s waits for your answer."), name=reader.names[wait.seat])
    you, they = _("You wait for an answer from %(names)s."), _("%(name)s waits for an answer from %(names)s.")
    return told(reader, wait.seat, you, they, names=names.people(wait.only, reader))
