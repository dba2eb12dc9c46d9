"""Runs a seat's standing orders: what triggers them, how deals use them up, and planting ahead."""

from collections.abc import Sequence
from typing import Final

from msgspec.structs import replace

from games.bots.contract import Followed, OrderNote
from games.bots.jaliz.advice import without_room
from games.bots.jaliz.bidding import OrderBidder, of_use
from games.bots.jaliz.orders import Note, Orders, PlantingAhead, Want, next_turn
from games.rules.contract import Action, Happening
from games.rules.jaliz import View
from games.rules.jaliz import happenings as h
from games.rules.jaliz.actions import AcceptAsk, MakeOffer, Pass, Plant, WithdrawOffer
from games.rules.jaliz.crops import Cards, common, holds, in_order, kinds, less, without
from games.rules.jaliz.fields import cards_of
from games.rules.jaliz.public import Market, Question, Terms

_OF_A_MARKET: Final = (h.MarketOpened, h.OffersCalled, h.AskMade, h.Traded)
_WAKING: Final = frozenset({*_OF_A_MARKET, h.Harvested, h.TurnStarted})


def woken(happenings: Sequence[Happening], seats: int) -> list[int]:
    """The seats to wake: clockwise from the seller, so that no seat is always the first to an offer."""
    found: list[int] = []
    for happening in happenings:
        if type(happening) not in _WAKING:
            continue
        match happening:
            case h.Traded(buyer=seat) | h.Harvested(seat=seat, final=False) | h.TurnStarted(seat=seat):
                found.append(seat)
            case h.AskMade(ask=ask) if ask.terms.to is not None:
                found.append(ask.terms.to)
            case h.MarketOpened(seat=seller) | h.OffersCalled(seat=seller) | h.AskMade(seller=seller):
                found += [*range(seller + 1, seats), *range(seller + 1)]
    return list(dict.fromkeys(found))


def may_act(orders: Orders, seat: int, happenings: Sequence[Happening]) -> bool:
    """A cheap pre-check of whether these happenings can affect the orders. Gift-only orders mostly skip the run."""
    if orders.wants or orders.spare or orders.may_harvest or orders.placed or orders.ahead:
        return True
    return any(
        each.seat != seat if isinstance(each, h.MarketOpened) else isinstance(each, _OF_A_MARKET) for each in happenings
    )


def follow(orders: Orders, view: View, happenings: Sequence[Happening]) -> Followed:
    run = _OrdersRun(orders, view)
    bought = [each for each in happenings if isinstance(each, h.Traded) and each.buyer == view.seat]
    for deal in bought:
        run.count_down(deal)
    if orders.ahead:
        run.plant_ahead(orders.ahead)
    run.tidy({each.crop for each in happenings if isinstance(each, h.Harvested) and each.seat == view.seat})
    market = view.market
    if market and market.seller != view.seat:
        heard = set(map(type, happenings))
        opened, asked = bought or h.MarketOpened in heard, h.OffersCalled in heard or h.AskMade in heard
        # A bot answers the seller itself, from its worker.
        if orders.take_asks and (opened or asked):
            run.answer(market)
        elif opened and not market.window:
            run.bid(market)
        else:
            run.withdraw_disallowed(market)
    return run.followed()


def after_change(orders: Orders, view: View, *, paused: bool = False) -> Followed:
    """Update a seat's open offers to match the orders that their owner has just changed."""
    run = _OrdersRun(orders, view)
    # The page warns of a want without room, so no note is owed for it.
    stuck = without_room(orders, view)
    run.orders = replace(orders, wants=tuple(replace(want, paused=want.crop in stuck) for want in orders.wants))
    market = view.market
    if market and market.seller != view.seat:
        if paused:
            run.withdraw_disallowed(market)
        else:
            run.bid(market, replacing=True)
            if orders.pass_calls or market.seller in orders.shunned:
                run.pass_prompt()
    return run.followed()


class _OrdersRun:
    """Collects the actions and notes of one run of a seat's orders."""

    def __init__(self, orders: Orders, view: View) -> None:
        self.orders, self.view = orders, view
        self.actions: list[Action] = []
        self.notes: list[OrderNote] = []

    def followed(self) -> Followed:
        return Followed(self.orders, tuple(self.actions), tuple(self.notes))

    def count_down(self, deal: h.Traded) -> None:
        """Subtract a purchase from the wanted and spare cards. A manual purchase counts too, but gets no note."""
        if deal.offer in self.orders.placed:
            self._note_deal(deal.cards, deal.payment, deal.seller)
        for crop in kinds(deal.cards):
            if want := self.orders.want(crop):
                left = want.cards - deal.cards.count(crop)
                if left > 0:
                    self._change(want, replace(want, cards=left, fired=True))
                else:
                    self._stop(want, Note.FILLED)
        self._keep_spare(less(self.orders.spare, deal.payment))

    def _note_deal(self, cards: Cards, payment: Cards, seller: int) -> None:
        crops = kinds(cards)
        if payment and len(crops) > 1:
            self._note(Note.BOUGHT_BOTH, crop=crops[0], other=crops[1], paid=len(payment), seller=seller)
            return
        for crop in crops:
            count = cards.count(crop)
            if want := self.orders.want(crop):
                left = max(0, want.cards - count)
                self._note(Note.BOUGHT, crop=crop, cards=count, paid=len(payment), seller=seller, left=left)
            else:
                self._note(Note.GIFT_TAKEN, crop=crop, cards=count, seller=seller)

    def plant_ahead(self, ahead: PlantingAhead) -> None:
        """Make the planting that was chosen ahead if its turn has come, or drop it if it no longer holds."""
        view, prompt = self.view, self.view.prompt
        planting = prompt is not None and prompt.kind == Question.PLANT
        if ahead.turn != (view.turn if planting else next_turn(view)):
            pass  # The game has ended first, or has been rolled back.
        elif not holds(view.hand, cards_of(ahead.plan)):
            self._note(Note.AHEAD_CARD_GONE)
            self.orders = replace(self.orders, lapsed=ahead)
        elif (changed := ahead.changed_field(view.fields, at_its_turn=planting)) is not None:
            self._note(Note.AHEAD_FIELD_CHANGED, field=changed)
            self.orders = replace(self.orders, lapsed=ahead)
        elif not (prompt and planting):
            return
        elif not view.me.planted and ahead.fits(view.me):
            self.actions.append(Plant(prompt.id, ahead.plan))
            self._note(Note.PLANTED_AHEAD)
        self.orders = replace(self.orders, ahead=None)

    def tidy(self, harvested: set[str]) -> None:
        """Stop or pause the wants, and drop the permissions, that no longer match the fields and the hand."""
        view, fields = self.view, self.view.fields
        stuck = without_room(self.orders, view)
        for want in self.orders.wants:
            if want.crop in harvested and all(field.crop != want.crop for field in fields):
                self._stop(want, Note.HARVESTED)
            elif want.paused != (want.crop in stuck):
                self._change(want, replace(want, paused=not want.paused))
                if not want.paused:
                    self._note(Note.NO_ROOM, crop=want.crop)
        if not holds(view.hand, self.orders.spare):
            self._keep_spare(common(self.orders.spare, view.hand))
        if self.orders.may_harvest:
            harvestable = self.orders.harvestable(fields)
            allowed = tuple(leave for leave in self.orders.may_harvest if leave.field in harvestable)
            self.orders = replace(self.orders, may_harvest=allowed)
        if placed := self.orders.placed:
            offers = view.market.offers if view.market else ()
            self.orders = replace(self.orders, placed=tuple([offer.id for offer in offers if offer.id in placed]))

    def _keep_spare(self, left: Cards) -> None:
        if self.orders.spare and not left and any(want.pay for want in self.orders.wants):
            self._note(Note.NOTHING_TO_PAY)
        self.orders = replace(self.orders, spare=in_order(left))

    def withdraw_disallowed(self, market: Market, *, replacing: bool = False) -> None:
        if self.orders.placed:
            self._withdraw(OrderBidder(self.orders, self.view, market).withdrawals(replacing=replacing))

    def _withdraw_before(self, terms: Terms, market: Market) -> None:
        """Withdraw offers that the orders forbid after this deal: the seller's fallback could take them at once."""
        later = _OrdersRun(self.orders, replace(self.view, hand=without(self.view.hand, terms.price)))
        later.count_down(h.Traded(market.seller, self.view.me.seat, terms.cards, terms.price, (), ()))
        left = without(market.cards, terms.cards)
        rest = replace(market, offers=tuple(offer for offer in market.offers if holds(left, offer.cards)))
        self._withdraw(OrderBidder(later.orders, later.view, rest).withdrawals())

    def _withdraw(self, withdrawals: Sequence[WithdrawOffer]) -> None:
        for withdrawal in withdrawals:
            self.actions.append(withdrawal)
            self.orders = replace(self.orders, placed=tuple(id for id in self.orders.placed if id != withdrawal.offer))

    def bid(self, market: Market, *, replacing: bool = False) -> list[MakeOffer]:
        """Withdraw what the orders no longer allow, and make the offers that they call for."""
        placed = self.orders.placed
        self.withdraw_disallowed(market, replacing=replacing)
        if not of_use(self.orders, self.view.fields, market.cards):
            return []
        offers = OrderBidder(self.orders, self.view, market).new_offers(withdrawn=set(placed) - set(self.orders.placed))
        for id, offer in enumerate(offers, self.view.last_id + 1):
            self.actions.append(offer)
            self.orders = replace(self.orders, placed=(*self.orders.placed, id))
            if (want := self.orders.want(offer.cards[0])) and not want.fired:
                self._change(want, replace(want, fired=True))
                if not replacing:
                    self._note(Note.OFFERED, crop=want.crop, seller=market.seller)
        return offers

    def answer(self, market: Market) -> None:
        """Accept a seller's offer that the orders allow; or else bid, and pass where the orders say so."""
        bidder = OrderBidder(self.orders, self.view, market)
        if found := bidder.acceptance():
            # The deal wakes these orders again, to count it and to answer what is left.
            ask, plan = found
            self._withdraw_before(ask.terms, market)
            self.actions.append(AcceptAsk(ask.id, plan, provisional=bidder.leaves_a_question(ask)))
            self._note_deal(ask.terms.cards, ask.terms.price, market.seller)
            return
        # Without haggling any offer answers a wait, so none is made during one.
        offers = self.bid(market) if self.view.options.haggling or not market.window else []
        if OrderBidder(self.orders, self.view, market).passes(offers):
            self.pass_prompt()

    def pass_prompt(self) -> None:
        prompt = self.view.prompt
        answered = not self.view.options.haggling and self.actions
        if prompt and prompt.kind == Question.OFFERS and not answered:
            self.actions.append(Pass(prompt.id))

    def _change(self, old: Want, new: Want | None) -> None:
        wants = (new if want.crop == old.crop else want for want in self.orders.wants)
        self.orders = replace(self.orders, wants=tuple(filter(None, wants)))

    def _stop(self, want: Want, why: Note) -> None:
        self._change(want, None)
        self._note(why, crop=want.crop)

    def _note(self, code: Note, **details: int | str) -> None:
        self.notes.append(OrderNote(code, details))
