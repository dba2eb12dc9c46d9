"""The choices that a viewer has now, worked out from their view. A part that is None is not open to them."""

from games.rules.contract import Prompt, Record
from games.rules.jaliz.anytime import price_of, why_not_buy, why_not_harvest
from games.rules.jaliz.crops import Cards, holds, kinds
from games.rules.jaliz.events import EVENTS
from games.rules.jaliz.events.kinds import Choice
from games.rules.jaliz.fields import Contents, Fields
from games.rules.jaliz.options import MOST_WAITS
from games.rules.jaliz.planner import Reaping, reaping
from games.rules.jaliz.public import Ask, Item, Market, Offer, OpenEvent, Pick, Question, Swap, Tokens
from games.rules.jaliz.refusals import Code
from games.rules.jaliz.turn import planting_range
from games.rules.jaliz.view import View
from games.rules.jaliz.window import newly_asked


class HarvestChoice(Record, frozen=True):
    """`Harvest(field, contents)`, unless there is a reason why not."""

    field: int
    contents: Contents | None
    reaping: Reaping | None
    why_not: Code | None


class PurchaseChoice(Record, frozen=True):
    """`Buy(item)`, unless there is a reason why not."""

    item: Item
    price: int
    why_not: Code | None
    fields: tuple[int, ...] = ()
    """Where fertilizer can go."""


class PlantChoice(Record, frozen=True):
    """`Plant` between `least` and `most` cards of the hand."""

    prompt: str
    least: int
    most: int
    final: bool


class Partner(Record, frozen=True):
    """Another player, with the tokens that a deal may ask of them."""

    seat: int
    tokens: Tokens
    fields: Fields = ()


class SellChoice(Record, frozen=True):
    """The seller may always `Sell`, `Keep` any of the cards, `AcceptOffer`, `DeclineOffer` and `WithdrawAsk`."""

    market: int
    cards: Cards
    offers: tuple[Offer, ...]
    asks: tuple[Ask, ...]
    may_call: bool
    may_close: bool
    buyers: tuple[Partner, ...]
    most_asks: int
    most_price: int
    may_offer: bool = False
    """`MakeAsk`, or add asks to a wait. One that replaces nothing also needs room under `most_asks`."""
    offers_left: int = 0
    """In this turn."""
    may_wait_again: bool = False
    """`CallForOffers` for the buyers in `newly_asked`, and those whom its own asks are made to."""
    newly_asked: tuple[int, ...] = ()
    countered_offers_stand: bool = False


class AskChoice(Record, frozen=True):
    """`RefuseAsk`; or `AcceptAsk`, unless there is a reason why not."""

    ask: Ask
    why_not: Code | None


class BidChoice(Record, frozen=True):
    """`MakeOffer` for any of the cards while `offers_left`; replace or withdraw one's own offers; answer asks."""

    market: int
    cards: Cards
    seller: Partner
    offers: tuple[Offer, ...]
    offers_left: int
    asks: tuple[AskChoice, ...]
    may_change: bool = True
    """Replace an offer of one's own."""
    may_counter: bool = False


class PickChoice(Record, frozen=True):
    """`Choose` one of the picks. There may be none, when the prompt can be passed."""

    prompt: str
    event: str
    owner: int
    """The seat whose fields the picks name."""
    picks: tuple[Pick, ...]


class RankChoice(Record, frozen=True):
    """`RankPicks` among the burnt pile's crops."""

    prompt: str
    crops: Cards
    ahead: int
    """How many players take a card first. Ranking one more crop than this guarantees a pick."""


class SwapChoice(Record, frozen=True):
    """`DeclineSwap` or counter it; or `AcceptSwap`, unless there is a reason why not."""

    swap: Swap
    why_not: Code | None


class ShopChoice(Record, frozen=True):
    """`ProposeSwap` while `swaps_left`, answer the swaps received, and withdraw or replace those sent."""

    round: int
    partners: tuple[Partner, ...]
    swaps_left: int
    most_wanted: int
    received: tuple[SwapChoice, ...]
    sent: tuple[Swap, ...]
    newest_swap: int
    """For `Pass`."""


class Choices(Record, frozen=True):
    prompt: Prompt | None = None
    may_pass: bool = False
    fields: Fields = ()
    hand: Cards = ()
    tokens: Tokens = ()
    crops: Cards = ()
    """The crops in play, which an ask or a swap may want."""
    harvests: tuple[HarvestChoice, ...] = ()
    purchases: tuple[PurchaseChoice, ...] = ()
    plant: PlantChoice | None = None
    sell: SellChoice | None = None
    bid: BidChoice | None = None
    pick: PickChoice | None = None
    rank: RankChoice | None = None
    shop: ShopChoice | None = None


def choices_of(view: View) -> Choices:
    if view.seat is None:
        return Choices()
    seat, prompt, market, event = view.seat, view.prompt, view.market, view.event
    asked = prompt.kind if prompt else None
    return Choices(
        prompt=prompt,
        may_pass=prompt is not None and not prompt.required,
        fields=view.fields,
        hand=view.hand,
        tokens=view.me.tokens,
        crops=view.crops,
        harvests=tuple(
            HarvestChoice(index, field.contents, reaping(field, index), why_not_harvest(view, field))
            for index, field in enumerate(view.fields)
        ),
        purchases=tuple(_purchase(view, seat, item) for item in Item),
        plant=_plant(view, prompt) if prompt and asked in (Question.PLANT, Question.FINAL) else None,
        sell=_sell(view, market) if market and market.seller == seat else None,
        bid=_bid(view, market) if market and market.seller != seat else None,
        pick=_pick(view, prompt, event) if prompt and event else None,
        rank=_rank(view, prompt, event) if prompt and event and asked == Question.RECYCLING else None,
        shop=_shop(view, seat, event) if event and EVENTS[event.key].question is Question.SHOPPING else None,
    )


def _purchase(view: View, seat: int, item: Item) -> PurchaseChoice:
    bare = tuple(i for i, field in enumerate(view.fields) if not field.fertilizer) if item is Item.FERTILIZER else ()
    return PurchaseChoice(item, price_of(item, view.options.numbers), why_not_buy(view, seat, item), bare)


def _plant(view: View, prompt: Prompt) -> PlantChoice:
    least, most = planting_range(view, prompt.actor)
    return PlantChoice(prompt.id, least, min(most, len(view.hand)), prompt.kind == Question.FINAL)


def _others(view: View) -> tuple[Partner, ...]:
    return tuple(Partner(farm.seat, farm.tokens, farm.fields) for farm in view.farms if farm.seat != view.seat)


def _short_of(view: View, cards: Cards) -> Code | None:
    return None if holds(view.hand, cards) else Code.NOT_IN_HAND


def _left_this_turn(view: View, market: Market) -> int:
    return view.options.numbers.offers_a_turn - market.authors.count(view.me.seat)


def _sell(view: View, market: Market) -> SellChoice:
    haggling, may_wait = view.options.haggling, market.waits < MOST_WAITS
    return SellChoice(
        market=market.id,
        cards=market.cards,
        offers=market.offers,
        asks=market.asks,
        may_call=may_wait and not market.called,
        may_close=market.window is not None,
        buyers=_others(view),
        most_asks=view.options.numbers.open_asks,
        most_price=view.options.numbers.cards_asked,
        may_offer=haggling and _left_this_turn(view, market) > 0,
        offers_left=_left_this_turn(view, market),
        may_wait_again=haggling and may_wait,
        newly_asked=newly_asked(market, view.farms),
        countered_offers_stand=view.options.lasting_offers,
    )


def _bid(view: View, market: Market) -> BidChoice:
    mine = tuple(offer for offer in market.offers if offer.buyer == view.seat)
    left = _left_this_turn(view, market)
    return BidChoice(
        market=market.id,
        cards=market.cards,
        seller=Partner(market.seller, view.farms[market.seller].tokens),
        offers=mine,
        offers_left=max(0, min(left, view.options.numbers.open_offers - len(mine))),
        may_change=left > 0,
        may_counter=left > 0 and view.options.haggling,
        asks=tuple(AskChoice(ask, _short_of(view, ask.terms.price)) for ask in market.asks if ask.open_to(view.me)),
    )


def _pick(view: View, prompt: Prompt, event: OpenEvent) -> PickChoice | None:
    card, seat = EVENTS[event.key], prompt.actor
    if not isinstance(card, Choice):
        return None
    return PickChoice(prompt.id, event.key, card.whose(seat, view.seats), card.picks(view.farms, seat, view.hand))


def _rank(view: View, prompt: Prompt, event: OpenEvent) -> RankChoice:
    return RankChoice(prompt.id, kinds(view.burnt), event.queue.index(prompt.actor))


def _shop(view: View, seat: int, event: OpenEvent) -> ShopChoice:
    return ShopChoice(
        round=view.round,
        partners=_others(view),
        swaps_left=view.options.numbers.swaps - event.proposed.count(seat),
        most_wanted=view.options.numbers.cards_asked,
        received=tuple(SwapChoice(swap, _short_of(view, swap.want)) for swap in event.swaps if swap.to == seat),
        sent=tuple(swap for swap in event.swaps if swap.seat == seat),
        newest_swap=view.last_id,
    )
