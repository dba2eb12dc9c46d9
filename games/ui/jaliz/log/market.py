"""The market, in words."""

from typing import Final

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from games.rules.contract import Happening
from games.rules.jaliz import happenings as h
from games.ui.contract import Reader
from games.ui.jaliz import names
from games.ui.jaliz.deals import ask_in_words, gift_given, offer_in_words
from games.ui.jaliz.names import told, told_of_two

LAPSES: Final = {
    h.Lapse.CARDS_GONE: gettext_lazy("Those cards have left the market."),
    h.Lapse.PAYMENT_GONE: gettext_lazy("The cards promised in it have left the hand."),
    h.Lapse.TOKENS_GONE: gettext_lazy("A credit token in it has changed hands."),
    h.Lapse.FIELDS_CHANGED: gettext_lazy("The fields that it counted on have changed."),
    h.Lapse.WINDOW_CLOSED: gettext_lazy("The call for offers has ended."),
    h.Lapse.MARKET_CLOSED: gettext_lazy("The market has closed."),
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
            changed = told(reader, what.offer.buyer, _("You change your offer."), _("%(name)s changes an offer."))
            return [changed] * (what.replaces is not None) + [offer_in_words(what.offer, reader)]
        case h.OfferWithdrawn(offer=offer):
            you, they = _("You withdraw your offer for %(cards)s."), _("%(name)s withdraws an offer for %(cards)s.")
            return [told(reader, offer.buyer, you, they, cards=names.cards(offer.cards))]
        case h.OfferDeclined(offer=offer):
            you = _("You decline %(other)s's offer for %(cards)s.")
            to_you = _("%(name)s declines your offer for %(cards)s.")
            they = _("%(name)s declines %(other)s's offer for %(cards)s.")
            return [told_of_two(reader, what.seller, offer.buyer, you, to_you, they, cards=names.cards(offer.cards))]
        case h.OfferLapsed(offer=offer):
            if what.reason in _PLAIN_TO_SEE and offer.buyer != reader.seat:
                return []
            you, they = _("Your offer for %(cards)s lapses."), _("%(name)s's offer for %(cards)s lapses.")
            return [told(reader, offer.buyer, you, they, cards=names.cards(offer.cards)), str(LAPSES[what.reason])]
        case h.Traded():
            return [_traded(what, reader)]
        case h.OffersCalled():
            you, they = _("You call for offers on %(cards)s."), _("%(name)s calls for offers on %(cards)s.")
            return [told(reader, what.seat, you, they, cards=names.cards(what.cards))]
        case h.AskMade():
            return [ask_in_words(what.seller, what.ask.terms, reader)]
        case h.AskRefused():
            return [_refused(what, reader)]
        case h.AskWithdrawn(ask=ask):
            you, they = _("You withdraw your ask for %(cards)s."), _("%(name)s withdraws an ask for %(cards)s.")
            return [told(reader, what.seller, you, they, cards=names.cards(ask.terms.cards))]
        case h.AskLapsed(ask=ask):
            if what.reason in _PLAIN_TO_SEE:
                return []
            you, they = _("Your ask for %(cards)s lapses."), _("%(name)s's ask for %(cards)s lapses.")
            return [told(reader, what.seller, you, they, cards=names.cards(ask.terms.cards)), str(LAPSES[what.reason])]
        case h.Passed():
            return [told(reader, what.seat, _("You pass."), _("%(name)s passes."))]
        case h.WindowClosed(early=True):
            return [told(reader, what.seat, _("You stop waiting for offers."), _("%(name)s stops waiting for offers."))]
        case h.WindowClosed():
            return [str(LAPSES[h.Lapse.WINDOW_CLOSED])]
        case h.FallbackDropped(reason=h.Setback.OFFER_CAME):
            return [_("An offer has come in, so your fallback was not carried out and the choice is yours.")]
        case h.FallbackDropped():
            return [_("Your fields have changed, so your fallback was not carried out and the choice is yours.")]
    return None


def _traded(deal: h.Traded, reader: Reader) -> str:
    cards, payment = names.goods(deal.cards, deal.seller_tokens, reader), names.goods(deal.payment, deal.tokens, reader)
    if deal.gift:
        return gift_given(deal.seller, deal.buyer, cards, reader)
    you = _("You trade %(cards)s to %(other)s for %(payment)s.")
    to_you = _("%(name)s trades %(cards)s to you for %(payment)s.")
    they = _("%(name)s trades %(cards)s to %(other)s for %(payment)s.")
    return told_of_two(reader, deal.seller, deal.buyer, you, to_you, they, cards=cards, payment=payment)


def _refused(refusal: h.AskRefused, reader: Reader) -> str:
    terms = refusal.ask.terms
    if terms.gift:
        you, they = _("You refuse the gift of %(cards)s."), _("%(name)s refuses the gift of %(cards)s.")
    else:
        you = _("You refuse the price asked for %(cards)s.")
        they = _("%(name)s refuses the price asked for %(cards)s.")
    return told(reader, refusal.seat, you, they, cards=names.cards(terms.cards))
