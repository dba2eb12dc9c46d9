"""Offers and swaps in words: the same sentence on the table, in a preview and in the log."""

from django.utils.translation import gettext as _

from games.boards.contract import Reader
from games.boards.jaliz.names import goods, told, told_of_two
from games.rules.jaliz.offers import OpenOffer
from games.rules.jaliz.public import Swap


def offer_in_words(offer: OpenOffer, reader: Reader) -> str:
    cards, payment = goods(offer.cards, offer.seller_tokens, reader), goods(offer.payment, offer.tokens, reader)
    if offer.from_seller and offer.to is not None:
        return _offered_to(offer.by, offer.to, cards, payment, reader)
    if offer.from_seller and offer.gift:
        you = _("You offer %(cards)s as a gift to whoever accepts first.")
        they = _("%(name)s offers %(cards)s as a gift to whoever accepts first.")
    elif offer.from_seller:
        you = _("You offer %(cards)s to anybody for %(payment)s.")
        they = _("%(name)s offers %(cards)s to anybody for %(payment)s.")
    elif offer.gift:
        you, they = _("You would take %(cards)s as a gift."), _("%(name)s would take %(cards)s as a gift.")
    else:
        you, they = _("You offer %(payment)s for %(cards)s."), _("%(name)s offers %(payment)s for %(cards)s.")
    return told(reader, offer.by, you, they, cards=cards, payment=payment)


def _offered_to(giver: int, taker: int, give: str, want: str, reader: Reader) -> str:
    if want:
        you = _("You offer %(other)s %(give)s for %(want)s.")
        to_you = _("%(name)s offers you %(give)s for %(want)s.")
        they = _("%(name)s offers %(other)s %(give)s for %(want)s.")
    else:
        you = _("You offer %(other)s %(give)s as a gift.")
        to_you = _("%(name)s offers you %(give)s as a gift.")
        they = _("%(name)s offers %(other)s %(give)s as a gift.")
    return told_of_two(reader, giver, taker, you, to_you, they, give=give, want=want)


def gift_given(giver: int, taker: int, cards: str, reader: Reader) -> str:
    you = _("You give %(cards)s to %(other)s.")
    to_you = _("%(name)s gives you %(cards)s.")
    they = _("%(name)s gives %(cards)s to %(other)s.")
    return told_of_two(reader, giver, taker, you, to_you, they, cards=cards)


def _sides(swap: Swap, reader: Reader) -> tuple[str, str]:
    return goods(swap.give, swap.give_tokens, reader), goods(swap.want, swap.want_tokens, reader)


def swap_in_words(swap: Swap, reader: Reader) -> str:
    give, want = _sides(swap, reader)
    if give:
        return _offered_to(swap.seat, swap.to, give, want, reader)
    you = _("You would take %(want)s from %(other)s as a gift.")
    to_you = _("%(name)s would take %(want)s from you as a gift.")
    they = _("%(name)s would take %(want)s from %(other)s as a gift.")
    return told_of_two(reader, swap.seat, swap.to, you, to_you, they, want=want)


def swap_made(swap: Swap, reader: Reader) -> str:
    give, want = _sides(swap, reader)
    if not want:
        return gift_given(swap.seat, swap.to, give, reader)
    if not give:
        return gift_given(swap.to, swap.seat, want, reader)
    you = _("You give %(other)s %(give)s and get %(want)s.")
    to_you = _("%(name)s gives you %(give)s and gets %(want)s.")
    they = _("%(name)s gives %(other)s %(give)s and gets %(want)s.")
    return told_of_two(reader, swap.seat, swap.to, you, to_you, they, give=give, want=want)
