"""The strong bot's move as advice."""

from django.utils.translation import gettext as _

from games.boards.contract import Reader
from games.boards.jaliz import names
from games.boards.jaliz.deals import ask_in_words, offer_in_words, swap_in_words
from games.boards.jaliz.names import fill
from games.boards.jaliz.plans import harvest_in_words, plan_in_words
from games.policies.contract import Hint
from games.rules.contract import Action
from games.rules.jaliz import actions as a
from games.rules.jaliz.planner import reaping
from games.rules.jaliz.table import Item, Pick
from games.rules.jaliz.view import View
from jaliz_site.wording import listed


def hint_in_words(hint: Hint, view: View, reader: Reader) -> list[str]:
    return advice(hint.action, view, reader)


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
            return [fill(_("Offer %(payment)s for %(cards)s."), payment=payment, cards=cards)]
        case a.CallForOffers():
            return [_("Call for offers."), *(ask_in_words(view.active, terms, reader) for terms in action.asks)]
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


def _answer(action: Action, view: View, reader: Reader) -> list[str]:
    """To an offer, an ask or a swap, which is then quoted."""
    market, event = view.market, view.event
    deals = {offer.id: offer_in_words(offer, reader) for offer in (market.offers if market else ())}
    deals |= {ask.id: ask_in_words(view.active, ask.terms, reader) for ask in (market.asks if market else ())}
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
