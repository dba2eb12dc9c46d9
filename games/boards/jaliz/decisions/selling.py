"""The reader's own market. The screen is a plan for the two cards, which is done now or if nothing better comes."""

from typing import NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from games.boards.jaliz import names, plans, rows
from games.boards.jaliz.buttons import Button, Submit, move, tap
from games.boards.jaliz.cards import Card
from games.boards.jaliz.context import BoardContext, Preview, Stage
from games.boards.jaliz.decisions import controls
from games.boards.jaliz.draft import Change
from games.boards.jaliz.rows import Row
from games.rules.contract import Action
from games.rules.jaliz import offers, outlook
from games.rules.jaliz.actions import Keep, Sell
from games.rules.jaliz.offers import OpenOffer
from games.rules.jaliz.planner import default_plan, preview
from games.rules.jaliz.public import Market, Offer, Sale
from games.rules.jaliz.sale import cards_to_plant, go_together


class SellersPlan(NamedTuple):
    """The offers that the seller has chosen, and the way to plant their payments and the other cards."""

    offers: list[Offer]
    planting: Preview

    @property
    def sale(self) -> Sale:
        return Sale(tuple(offer.id for offer in self.offers), self.planting.plan)


def chosen_offers(context: BoardContext, market: Market, ids: tuple[int, ...] | None = None) -> list[Offer]:
    """The offers with these ids, or the draft's. Of those that clash, the latest to be chosen stays."""
    standing, chosen = {offer.id: offer for offer in market.offers}, list[Offer]()
    for id in reversed(context.draft.numbers("pick", standing) if ids is None else ids):
        if go_together([standing[id], *chosen], market, context.view.farms):
            chosen.insert(0, standing[id])
    return chosen


def stage(context: BoardContext, market: Market) -> Stage:
    if market.window and not context.draft.word("now"):
        return _waiting(context, market)
    view, chosen = context.view, chosen_offers(context, market)
    plan = SellersPlan(chosen, plans.choose(context, cards_to_plant(chosen, market)))
    action: Action = Sell(market.id, plan.sale) if chosen else Keep(market.id, plan.sale.plan)
    harvests = preview(view.fields, plan.sale.plan).harvests
    now = plans.harvesting(Button("deal", _("Deal") if chosen else _("Keep"), move(action)), harvests)
    shown = _market(context, market, chosen)
    shown.preview, shown.buttons = plan.planting._replace(at_stake=outlook.at_stake(view)), [now]
    shown.spoken = _in_words(context, chosen, market)
    if market.window:
        shown.buttons.insert(0, controls.back(context))
    elif awaited := offers.awaited(view):
        wait = offers.wait(view, sale=fallback(context, plan.sale, awaited))
        at_stake = outlook.at_stake(outlook.rehearsed(view, wait))
        label = _("Wait for better") if chosen else _("Wait for offers")
        waiting = Button("wait", label, move(wait), condition=pgettext("before what a wait may cost", "If none:"))
        shown.buttons.insert(int(not chosen), plans.harvesting(waiting, at_stake))
        shown.preview = plan.planting._replace(at_stake=at_stake)
    # Keeping is not the button to press while it costs a field and an offer could spare it.
    if chosen or not (shown.buttons[-1].id == "deal" and harvests and market.offers):
        shown.buttons[-1] = shown.buttons[-1]._replace(style="saffron")
    if market.offers and not chosen:
        shown.words = _("Tap an offer")
    elif not chosen:
        shown.coaching = _("What you do not sell or give away, you must plant.")
    return shown


def fallback(context: BoardContext, sale: Sale, awaited: tuple[int, ...]) -> Sale | None:
    """The sale as the wait's fallback, or None if only bots are awaited: they answer while the seller is still here."""
    return sale if context.view.options.haggling and any(map(context.is_person, awaited)) else None


def _waiting(context: BoardContext, market: Market) -> Stage:
    view, sale = context.view, outlook.fallback_now(context.view)
    chosen = chosen_offers(context, market, sale.offers if sale else ())
    shown = _market(context, market, chosen)
    shown.title, shown.spoken = _("Waiting for offers"), controls.waiting_for(context)
    shown.values["otherwise"] = _in_words(context, chosen, market) if sale else _("Then it is back to you.")
    shown.values["has_fallback"] = sale is not None
    shown.preview = Preview(sale.plan if sale else (), outlook.at_stake(view))
    if sale is None and view.fallback is not None and market.asks:
        shown.values["otherwise"] = _("A yes may end your turn, as drawn. A no comes back to you.")
        shown.preview = shown.preview._replace(plan=outlook.if_accepted(view, market.asks[-1].id))
    shown.buttons = [Button("decide", _("Decide now"), tap(now=1, pick=[offer.id for offer in chosen]))]
    return shown


def _in_words(context: BoardContext, chosen: list[Offer], market: Market) -> str:
    if not chosen:
        return names.fill(_("You keep %(cards)s."), cards=names.cards(market.cards))
    sentence, reader = _("%(name)s gets %(cards)s."), context.reader
    return " ".join(
        names.fill(sentence, name=reader.names[each.buyer], cards=names.cards(each.cards)) for each in chosen
    )


def _market(context: BoardContext, market: Market, chosen: list[Offer]) -> Stage:
    ids, standing = [offer.id for offer in chosen], offers.open_offers(context.view)

    def choosing(offer: OpenOffer) -> Submit:
        then = [id for id in ids if id != offer.id] if offer.id in ids else [*ids, offer.id]
        return tap(pick=then, now=int(market.window is not None) or None)

    own = [_own_row(context, offer) for offer in standing if offer.from_seller]
    wishes, lines = [], []
    for offer in controls.people_first(context, [each for each in standing if not each.from_seller]):
        press, is_chosen = choosing(offer), offer.id in ids
        if controls.is_wish(offer):
            wishes.append((offer, controls.wish(context, offer)._replace(press=press, chosen=is_chosen)))
        else:
            row = rows.offer_row(context, offer, offer.by, default_plan(context.view.fields, offer.payment))
            lines.append(row._replace(press=press, chosen=is_chosen, button=_haggle(context, offer, ids)))
    values: dict[str, object] = {
        "stalls": controls.stalls(_cards(context, market, chosen), wishes),
        "rows": own + lines if market.window else lines + own,
        "selling": True,
    }
    if _may_offer(context):
        press = tap(sell=1, take=market.cards[:1], pick=ids)
        values["sell"] = Button("sell", _("Name a price"), press, "dashed", picture="tag")
    return Stage(_("Your market"), "stages/market", values, style="market")


def _cards(context: BoardContext, market: Market, chosen: list[Offer]) -> list[Card]:
    """The turned-up cards, each with the face of whoever gets it in the plan."""
    cards = controls.market_cards(market)
    for offer in chosen:
        for crop in offer.cards:
            place = next(place for place, card in enumerate(cards) if card.crop == crop and not card.taker)
            cards[place] = cards[place]._replace(taker=context.reader.face(offer.buyer), style="sold")
    if not _may_offer(context):
        return cards
    ids = [offer.id for offer in chosen]
    return [card._replace(press=tap(sell=1, take=card.crop, pick=ids)) for card in cards]


def _may_offer(context: BoardContext) -> bool:
    return bool(context.choices.sell and context.choices.sell.may_offer)


def _haggle(context: BoardContext, offer: OpenOffer, ids: list[int]) -> Button | None:
    if not _may_offer(context):
        return None
    terms: dict[str, Change] = {
        "take": offer.cards,
        "want": offer.payment,
        "theirs": offer.tokens,
        "mine": offer.seller_tokens,
    }
    press = tap(sell=1, deal=offer.id, to=offer.by, pick=ids, **terms)
    return Button(f"haggle{offer.id}", _("Haggle"), press, about=f"offer{offer.id}-words")


def _own_row(context: BoardContext, offer: OpenOffer) -> Row:
    row = rows.offer_row(context, offer, offer.to, offers.effect(context.view, offer).outcome.plan)
    label = pgettext("my own offer", "Cancel")
    cancel = Button(f"withdraw{offer.id}", label, move(offers.withdraw(offer)), about=f"{row.id}-words")
    return row._replace(name=names.fill(_("To %(name)s"), name=row.name), button=cancel)
