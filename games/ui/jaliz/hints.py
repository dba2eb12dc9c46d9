"""The strong bot's move as advice."""

from typing import Final

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from games.policies.contract import Hint
from games.policies.jaliz.hints import Reason
from games.rules.contract import Action
from games.rules.jaliz import actions as a
from games.rules.jaliz.offers import open_offers
from games.rules.jaliz.planner import reaping
from games.rules.jaliz.public import Item, Pick, Terms
from games.rules.jaliz.view import View
from games.ui.contract import Reader
from games.ui.jaliz import names
from games.ui.jaliz.deals import offer_in_words, swap_in_words
from games.ui.jaliz.names import fill
from games.ui.jaliz.plans import harvest_in_words, plan_in_words
from jaliz_site.wording import listed

_REASONS: Final = {
    Reason.RAISES_PAY: gettext_lazy("That raises the pay of your %(crop)s field to %(coins)s."),
    Reason.BUILDS_FIELD: gettext_lazy("That adds to your %(crop)s field, which can still grow."),
    Reason.STARTS_FIELD: gettext_lazy(
        "%(crop)s is the best start: you hold %(held)s more, and have yet to see %(unseen)s."
    ),
    Reason.CHEAPEST_HARVEST: gettext_lazy("Something must be harvested, and the %(crop)s field loses least."),
    Reason.NOTHING_TO_PLANT: gettext_lazy("No card that you may plant would add a coin."),
    Reason.FIELD_IS_FULL: gettext_lazy("Your %(crop)s field can pay no more than it does."),
    Reason.SAVES_FOR_FIELD: gettext_lazy("Its coins will pay for a third field."),
    Reason.ROOM_TO_GROW: gettext_lazy("Enough of the game is left for it to save you several forced harvests."),
    Reason.PLANTS_MORE: gettext_lazy("A third card in each turn should earn back more than it costs."),
    Reason.FERTILIZER_PAYS: gettext_lazy("It should earn back more than it costs."),
    Reason.MORE_TO_CHOOSE_FROM: gettext_lazy("More cards to choose from are worth the coin."),
    Reason.GOOD_PAYMENT: gettext_lazy("The payment is worth more in your fields than what you sell."),
    Reason.SPARES_A_HARVEST: gettext_lazy("Giving it away is better than finding room for it."),
    Reason.WORTH_ASKING: gettext_lazy("Somebody may well give you a better deal than you have now."),
    Reason.WORTH_COUNTERING: gettext_lazy("The offer falls short, but these terms would be worth having."),
    Reason.WORTH_ITS_PRICE: gettext_lazy("What you get is worth more to you than what you give."),
    Reason.NOTHING_WORTH_IT: gettext_lazy("Nothing here is worth what it would cost you."),
    Reason.SPARE_FOR_USEFUL: gettext_lazy("That swaps a card that you cannot use for one that fits a field."),
    Reason.HURTS_MOST: gettext_lazy("That field sets your neighbour back most."),
    Reason.LOSES_LEAST: gettext_lazy("That field is your smallest loss."),
    Reason.GAINS_MOST: gettext_lazy("That choice gains you most."),
}


def hint_in_words(hint: Hint, view: View, reader: Reader) -> list[str]:
    details: dict[str, object] = dict(hint.details)
    if "crop" in details:
        details["crop"] = names.CROP_NAMES[str(hint.details["crop"])]
    if "coins" in details:
        details["coins"] = names.coins(int(hint.details["coins"]))
    return [*advice(hint.action, view, reader), fill(str(_REASONS[Reason(hint.reason)]), **details)]


def advice(action: Action, view: View, reader: Reader) -> list[str]:
    match action:
        case a.Plant(plan=()):
            return [_("Plant nothing.")]
        case a.Plant():
            return plan_in_words(view.fields, action.plan)
        case a.Keep():
            keep = fill(_("Keep %(cards)s."), cards=names.cards(tuple(each.crop for each in action.plan)))
            return [keep, *plan_in_words(view.fields, action.plan)]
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
