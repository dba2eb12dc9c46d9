"""Why one choice in Jaliz was better than another, from the facts of the position."""

from django.utils.translation import gettext as _

from games.boards.contract import Reader
from games.boards.jaliz import hints, names
from games.boards.jaliz.names import fill
from games.boards.jaliz.plans import waste
from games.bots.jaliz import hints as reasons
from games.bots.reviewing import Line
from games.rules.contract import Action
from games.rules.jaliz import actions as a
from games.rules.jaliz.anytime import price_of
from games.rules.jaliz.planner import Reaping, preview, reaping
from games.rules.jaliz.public import Sale
from games.rules.jaliz.view import View


def compare(better: Line, worse: Line, view: View, reader: Reader) -> list[str]:
    said = [hints.reason(reasons.explain(view, better[0]), reader)] if better else []
    if not worse:
        return said
    spared = [each for each in _harvests(view, worse[0]) if not better or each not in _harvests(view, better[0])]
    for harvest in (each for each in spared if each.worth.to_next):
        sentence = _("The worse move harvests %(cards)s while the field can still grow.")
        return [*said, fill(sentence, cards=names.counted(harvest.crop, harvest.cards)), waste(harvest)]
    return [*said, _drawback(better, worse[0], view, reader)]


def _harvests(view: View, action: Action) -> tuple[Reaping, ...]:
    if isinstance(action, a.Harvest):
        return tuple(filter(None, [reaping(view.fields[action.field], action.field)]))
    return preview(
        view.fields, action.sale.plan if isinstance(action, a.Sell) else getattr(action, "plan", ())
    ).harvests


def _drawback(better: Line, worse: Action, view: View, reader: Reader) -> str:
    match worse, better:
        case a.Buy(item=item), ():
            sentence = _("The worse move spends %(coins)s, each of which is a point at the end.")
            return fill(sentence, coins=names.coins(price_of(item, view.options.numbers)))
        case a.MakeOffer(payment=payment, tokens=tokens), _ if payment or tokens:
            sentence = _("The worse move pays with %(goods)s.")
            return fill(sentence, goods=names.goods(payment, tokens, reader))
        case a.AcceptOffer(offer=id) | a.Sell(sale=Sale(offers=(id,) | (id, _))), _ if view.market:
            offer = next(each for each in view.market.offers if each.id == id)
            sentence = _("The worse move lets %(name)s have %(cards)s.")
            return fill(sentence, name=reader.names[offer.buyer], cards=names.cards(offer.cards))
        case a.Keep(), (a.CallForOffers() | a.AcceptOffer() | a.Sell(),):
            return _("The worse move keeps the cards, and gets nothing for them from anybody.")
    return "" if better else _("It would have been better to leave your cards and fields as they were.")
