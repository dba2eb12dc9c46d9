"""A move as advice, with its reason."""

from collections.abc import Callable
from typing import Any, Final

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext

from games.boards.contract import Reader
from games.boards.jaliz import names
from games.boards.jaliz.deals import offer_in_words, swap_in_words
from games.boards.jaliz.names import fill
from games.boards.jaliz.plans import harvest_in_words, plan_in_words
from games.bots.contract import Hint
from games.bots.jaliz.hints import Ends, Reason
from games.rules.contract import Action
from games.rules.jaliz import actions as a
from games.rules.jaliz.offers import open_offers
from games.rules.jaliz.planner import reaping
from games.rules.jaliz.public import Item, Pick, Terms
from games.rules.jaliz.view import View
from jaliz_site.wording import listed

_REASONS: Final = {
    Reason.RAISES_PAY: gettext_lazy("That raises the pay of your %(crop)s field to %(coins)s."),
    Reason.BUILDS_FIELD: gettext_lazy("Your %(crop)s field is then %(missing)s away from paying %(coins)s."),
    Reason.STARTS_FIELD: gettext_lazy(
        "%(crop)s needs no harvest. You hold %(held)s more, and %(unseen)s are in the deck or in other hands."
    ),
    Reason.CHEAPEST_HARVEST: gettext_lazy("Something must be harvested, and no field burns fewer cards than %(crop)s."),
    Reason.MAKES_ROOM: gettext_lazy(
        "Harvesting %(crop)s makes room for %(other)s, of which %(unseen)s are in the deck or in other hands."
    ),
    Reason.NOTHING_TO_PLANT: gettext_lazy("No card that you may plant would add a coin."),
    Reason.KEEPS_CARDS: gettext_lazy("You need not plant any more, and your cards stay in your hand."),
    Reason.FIELD_IS_FULL: gettext_lazy("Your %(crop)s field can pay no more than it does."),
    Reason.SAVES_FOR_FIELD: gettext_lazy("Its coins will pay for a third field."),
    Reason.ROOM_TO_GROW: gettext_lazy(
        "You can then grow three crops for about %(rounds)s, and it scores %(points)s at the end."
    ),
    Reason.PLANTS_MORE: gettext_lazy("You can then plant a third card in each turn, and it scores a point at the end."),
    Reason.FERTILIZER_PAYS: gettext_lazy("That field then counts one card longer, with about %(rounds)s to go."),
    Reason.MORE_TO_CHOOSE_FROM: gettext_lazy("One coin gives you up to three more cards to plant or to trade with."),
    Reason.GOOD_PAYMENT: gettext_lazy("The payment adds to your %(crop)s field."),
    Reason.BRINGS_TOKEN: gettext_lazy("A token can gain you %(points)s."),
    Reason.SPARES_A_HARVEST: gettext_lazy(
        "Keeping what you sell would force you to harvest a field that can still grow."
    ),
    Reason.NOT_GROWN: gettext_lazy("You do not grow %(crop)s, so it would take up a field."),
    Reason.WORTH_ASKING: gettext_lazy("%(name)s grows %(crop)s, and so may pay for it."),
    Reason.MAY_FIND_TAKER: gettext_lazy("Keeping the cards would force a harvest, and somebody may take one."),
    Reason.COSTS_NOTHING: gettext_lazy("Somebody may pay, and if not, you can still keep the cards."),
    Reason.WORTH_COUNTERING: gettext_lazy("You may get better terms than those offered, and can still keep the cards."),
    Reason.WORTH_ITS_PRICE: gettext_lazy("That brings you %(crop)s, which you grow."),
    Reason.NOTHING_FITS: gettext_lazy("No card here fits your fields without a harvest."),
    Reason.NOTHING_WORTH_IT: gettext_lazy("That keeps your cards and fields as they are."),
    Reason.OFFER_STANDS: gettext_lazy("Your own offer still stands."),
    Reason.SPARE_FOR_USEFUL: gettext_lazy("That swaps a crop that you do not grow for one that you do."),
    Reason.HURTS_MOST: gettext_lazy("Your neighbour's %(crop)s field then pays %(coins)s less."),
    Reason.SETS_BACK: gettext_lazy("That sets your neighbour's %(crop)s field back by a card."),
    Reason.FREEZES: gettext_lazy("Your neighbour then cannot plant in that field until the next event."),
    Reason.LOSES_LEAST: gettext_lazy("That burns %(cards)s, which would now pay %(coins)s."),
    Reason.FREE_CARDS: gettext_lazy("The cards cost you nothing."),
    Reason.GAINS_MOST: gettext_lazy("Counting the cards still to come, that is likely to gain you most."),
}
_ENDINGS: Final = {
    Ends.DECK.value: gettext_lazy("Take care: that empties the last deck, so the game ends with this round."),
    Ends.LAST_ROUND.value: gettext_lazy("Take care: that ends the last round. Only the final planting follows."),
}


def hint_in_words(hint: Hint, view: View, reader: Reader) -> list[str]:
    ending = [str(_ENDINGS[str(hint.details["ends"])])] if "ends" in hint.details else []
    return [*advice(hint.action, view, reader), reason(hint, reader), *ending]


def reason(hint: Hint, reader: Reader) -> str:
    phrases: dict[str, Callable[[Any], object]] = {
        "crop": names.CROP_NAMES.__getitem__,
        "other": names.CROP_NAMES.__getitem__,
        "coins": names.coins,
        "points": names.points,
        "cards": names.card_count,
        "missing": names.card_count,
        "rounds": lambda count: fill(ngettext("%(count)s round", "%(count)s rounds", count), count=count),
    }
    details = {name: phrases[name](value) if name in phrases else value for name, value in hint.details.items()}
    if "seat" in details:
        details["name"] = reader.names[int(hint.details["seat"])]
    try:
        return fill(str(_REASONS[Reason(hint.reason)]), **details)
    except KeyError:  # A hint that was stored before an upgrade has other details.
        return str(_REASONS[Reason.GAINS_MOST])


def advice(action: Action, view: View, reader: Reader) -> list[str]:
    match action:
        case a.Plant(plan=()):
            return [_("Plant nothing.")]
        case a.Plant():
            return list(plan_in_words(view.fields, action.plan))
        case a.Keep():
            keep = fill(_("Keep %(cards)s."), cards=names.cards(tuple(each.crop for each in action.plan)))
            return [keep, *plan_in_words(view.fields, action.plan)]
        case a.Sell(sale=sale):
            deals = [offer_in_words(each, reader) for each in open_offers(view) if each.id in sale.offers]
            accept = [sentence for deal in deals for sentence in (deal, _("Accept that."))]
            return [*accept, *plan_in_words(view.fields, sale.plan)]
        case a.Harvest() if harvest := reaping(view.fields[action.field], action.field):
            return [harvest_in_words(harvest)]
        case a.Buy():
            return [_buy(action)]
        case a.MakeOffer():
            cards = names.goods(action.cards, action.seller_tokens, reader)
            payment = names.goods(action.payment, action.tokens, reader)
            sentence = _("Offer %(payment)s for %(cards)s.") if payment else _("Offer to take %(cards)s as a gift.")
            return [fill(sentence, payment=payment, cards=cards)]
        case a.MakeAsk():
            return [_offer(action.terms, reader)]
        case a.CallForOffers():
            wait = _("Then wait for an answer.") if action.asks else _("Wait for offers.")
            return [*(_offer(terms, reader) for terms in action.asks), wait]
        case a.Choose():
            return [_choose(action.pick)]
        case a.RankPicks():
            crops = listed(names.CROP_NAMES[crop] for crop in action.crops)
            return [fill(_("Take the first of these that is left: %(crops)s."), crops=crops)]
        case a.ProposeSwap():
            give, want = (
                names.goods(action.give, action.give_tokens, reader),
                names.goods(action.want, action.want_tokens, reader),
            )
            return [
                fill(_("Offer %(name)s %(give)s for %(want)s."), name=reader.names[action.to], give=give, want=want)
            ]
        case a.CloseWindow():
            return [_("Stop waiting for offers.")]
        case a.Pass():
            return [_("Pass.")]
    return _answer(action, view, reader)


def _offer(terms: Terms, reader: Reader) -> str:
    give, want = names.goods(terms.cards, terms.seller_tokens, reader), names.goods(terms.price, terms.tokens, reader)
    if terms.to is None:
        sentence = _("Offer %(give)s to anybody for %(want)s.") if want else _("Offer %(give)s to anybody as a gift.")
        return fill(sentence, give=give, want=want)
    sentence = _("Offer %(name)s %(give)s for %(want)s.") if want else _("Offer %(name)s %(give)s as a gift.")
    return fill(sentence, name=reader.names[terms.to], give=give, want=want)


def _answer(action: Action, view: View, reader: Reader) -> list[str]:
    """Advice on an offer or a swap, which is quoted first."""
    event = view.event
    deals = {offer.id: offer_in_words(offer, reader) for offer in open_offers(view)}
    deals |= {swap.id: swap_in_words(swap, reader) for swap in (event.swaps if event else ())}
    match action:
        case a.AcceptOffer(offer=id, plan=plan) | a.AcceptAsk(ask=id, plan=plan):
            return [deals[id], _("Accept that."), *plan_in_words(view.fields, plan)]
        case a.AcceptSwap(swap=id):
            return [deals[id], _("Accept that.")]
        case a.DeclineOffer(offer=id) | a.RefuseAsk(ask=id) | a.DeclineSwap(swap=id):
            return [deals[id], _("Say no to that.")]
        case a.WithdrawOffer(offer=id) | a.WithdrawAsk(ask=id) | a.WithdrawSwap(swap=id):
            return [deals[id], _("Withdraw that.")]
    raise LookupError(f"there is no advice for {action.kind}")


def _buy(action: a.Buy) -> str:
    match action.item:
        case Item.THIRD_FIELD:
            return _("Buy a third field.")
        case Item.TRACTOR:
            return _("Buy a tractor.")
        case Item.SEEDS:
            return _("Buy seeds.")
        case Item.FERTILIZER:
            return fill(_("Fertilize field %(field)s."), field=(action.field or 0) + 1)


def _choose(pick: Pick) -> str:
    if pick.field is None:
        return _("Draw the cards.")
    if pick.crop:
        return fill(_("Plant %(cards)s in field %(field)s."), cards=names.counted(pick.crop, 1), field=pick.field + 1)
    return fill(_("Choose field %(field)s."), field=pick.field + 1)
