"""Jaliz's implementation of the rules contract, which sends each action to its rule."""

from collections import Counter
from collections.abc import Callable, Sequence
from copy import copy
from itertools import chain
from random import Random
from typing import Any, Final

from msgspec.structs import replace

from games.rules.contract import TABLE, Action, Deal, Happening, Prompt, Refusal, Result, Rules, Step
from games.rules.jaliz import actions, anytime, asks, going_back, happenings, hidden, market, sale, turn, window
from games.rules.jaliz.choices import Choices, choices_of
from games.rules.jaliz.crops import holds
from games.rules.jaliz.events import EVENTS, advance_event, shopping, turn_event
from games.rules.jaliz.events.kinds import Choice, Event, open_event
from games.rules.jaliz.events.recycling import RecyclingDay
from games.rules.jaliz.fields import Field
from games.rules.jaliz.house_rules import check_numbers
from games.rules.jaliz.options import FIRST_FIELDS, FIRST_HAND, FLAGS, MAX_ADVANCED_SEATS, MAX_SEATS, MIN_SEATS, Options
from games.rules.jaliz.prompts import answering, bot_prompts, open_prompts, renewed
from games.rules.jaliz.public import Farm, Phase, Question, Tokens
from games.rules.jaliz.refusals import Code, require
from games.rules.jaliz.scoring import scores_now
from games.rules.jaliz.state import State
from games.rules.jaliz.taking_back import can_take_back
from games.rules.jaliz.view import View


def _plant(state: State, seat: int, action: actions.Plant) -> None:
    require(answering(state, seat, action.prompt).kind in (Question.PLANT, Question.FINAL), Code.WRONG_ANSWER)
    turn.plant(state, seat, action)


def _pass(state: State, seat: int, action: actions.Pass) -> None:
    prompt = answering(state, seat, action.prompt)
    require(not prompt.required, Code.CANNOT_PASS)
    if prompt.kind == Question.OFFERS:
        window.pass_call(state, seat)
    elif prompt.kind == Question.FINAL:
        turn.plant(state, seat, actions.Plant(prompt.id, ()))
    else:
        EVENTS[open_event(state).key].decline(state, seat, action)


def _turn_event(state: State, actor: int, action: actions.TurnEvent) -> None:
    require(answering(state, actor, action.prompt).kind == Question.TURN_EVENT, Code.WRONG_ANSWER)
    turn_event(state)


def _is_between_turns(state: State) -> bool:
    return state.phase is Phase.EVENT_COMING or (state.phase is Phase.PLANT and not state.farms[state.active].planted)


def _missing_flags(options: Options) -> tuple[str, ...]:
    return tuple(flag for flag in FLAGS if not getattr(options, flag))


def _adopt_rules(state: State, actor: int, action: actions.AdoptRules) -> None:
    missing = _missing_flags(state.options)
    require(actor == TABLE and action.flags and holds(missing, action.flags), Code.UNKNOWN_ACTION)
    require(_is_between_turns(state), Code.NOT_BETWEEN_TURNS)
    state.options = replace(state.options, **dict.fromkeys(action.flags, True))
    state.tell(happenings.RulesAdopted(action.flags))


def _card_asking(state: State, seat: int, prompt_id: str) -> Event | None:
    answering(state, seat, prompt_id)
    return EVENTS[state.event.key] if state.event else None


def _choose(state: State, seat: int, action: actions.Choose) -> None:
    card = _card_asking(state, seat, action.prompt)
    if not isinstance(card, Choice):
        raise Refusal(Code.WRONG_ANSWER)
    card.choose(state, seat, action)


def _rank(state: State, seat: int, action: actions.RankPicks) -> None:
    card = _card_asking(state, seat, renewed(state, seat, action.prompt))
    if not isinstance(card, RecyclingDay):
        raise Refusal(Code.WRONG_ANSWER)
    card.rank(state, seat, action)


_MOVES: Final[dict[type[Action], Callable[[State, int, Any], None]]] = {
    actions.Plant: _plant,
    actions.Harvest: anytime.harvest,
    actions.Buy: anytime.buy,
    actions.Pass: _pass,
    actions.Keep: market.keep,
    actions.MakeOffer: market.make_offer,
    actions.WithdrawOffer: market.withdraw_offer,
    actions.AcceptOffer: market.accept_offer,
    actions.Sell: sale.sell,
    actions.DeclineOffer: market.decline_offer,
    actions.CallForOffers: window.call_for_offers,
    actions.CloseWindow: window.close_window,
    actions.AcceptAsk: asks.accept_ask,
    actions.RefuseAsk: asks.refuse_ask,
    actions.WithdrawAsk: asks.withdraw_ask,
    actions.MakeAsk: asks.make_ask,
    actions.AdoptRules: _adopt_rules,
    actions.TurnEvent: _turn_event,
    actions.Choose: _choose,
    actions.RankPicks: _rank,
    actions.ProposeSwap: shopping.propose,
    actions.AcceptSwap: shopping.accept,
    actions.DeclineSwap: shopping.decline,
    actions.WithdrawSwap: shopping.withdraw,
}


def _step(state: State) -> Step[State]:
    happened, state.happened = state.happened, ()
    return Step(state, list(happened))


def _named(tokens: Tokens) -> tuple[str, ...]:
    return ("token",) * len(tokens)


class Jaliz(Rules[Options, State, View]):
    key = "jaliz"
    min_seats = MIN_SEATS
    max_seats = MAX_SEATS
    variants = ("advanced",)
    options_type = Options
    flags = FLAGS
    state_type = State
    action_types = tuple(_MOVES)
    happening_types = happenings.HAPPENING_TYPES

    def check_options(self, options: Options, seats: int) -> None:
        require(seats >= MIN_SEATS, Code.TOO_FEW_SEATS, least=MIN_SEATS)
        if options.advanced:
            require(seats <= MAX_ADVANCED_SEATS, Code.TOO_MANY_FOR_ADVANCED, most=MAX_ADVANCED_SEATS)
        require(seats <= MAX_SEATS, Code.TOO_MANY_SEATS, most=MAX_SEATS)
        check_numbers(options.numbers, seats)

    def newest(self, options: Options) -> Options:
        return replace(options, **dict.fromkeys(FLAGS, True))

    def correction(self, state: State) -> Action | None:
        missing = _missing_flags(state.options)
        return actions.AdoptRules(missing) if missing and _is_between_turns(state) else None

    def start(self, options: Options, seats: int, seed: bytes) -> Step[State]:
        self.check_options(options, seats)
        fields = (Field(),) * FIRST_FIELDS
        farms = tuple(Farm(seat, fields, tokens=(seat,) if options.tokens else ()) for seat in range(seats))
        state = State(options, seed, farms, hands=((),) * seats, deck=(), fertilizers=seats + 1)
        state.deck = state.shuffle(options.numbers.cards(seats), "deck")
        if options.advanced:
            state.event_cards = tuple(EVENTS)
            state.event_deck = state.shuffle(state.event_cards, "events")
        for seat in range(seats):
            state.draw(seat, FIRST_HAND, happenings.Draw.DEAL)
        state.tell(happenings.RoundStarted(state.round))
        turn.begin_turn(state)
        return _step(state)

    def apply(self, state: State, actor: int, action: Action) -> Step[State]:
        if state.phase is Phase.OVER:
            raise Refusal(Code.GAME_OVER)
        if (move := _MOVES.get(type(action))) is None:
            raise Refusal(Code.UNKNOWN_ACTION)
        if not 0 <= actor < len(state.farms):
            require(actor == TABLE and type(action) in (actions.TurnEvent, actions.AdoptRules), Code.NOT_A_PLAYER)
        # A move may change its copy and refuse afterwards: the copy is then thrown away.
        state = copy(state)
        move(state, actor, action)
        if state.market:
            window.advance_market(state)
        elif state.event:
            advance_event(state)
        return _step(state)

    def waiting_for(self, state: State) -> tuple[Prompt, ...]:
        return open_prompts(state)

    def bot_prompts(self, state: State) -> tuple[Prompt, ...]:
        return bot_prompts(state)

    def choices(self, view: View) -> Choices:
        return choices_of(view)

    def view(self, state: State, viewer: int | None) -> View:
        return hidden.view_of(state, viewer)

    def open_view(self, state: State, viewer: int | None) -> View:
        return replace(hidden.view_of(state, viewer), hands=state.hands)

    def told(self, happening: Happening, viewer: int | None) -> Happening | None:
        return hidden.told(happening, viewer)

    def sample(self, view: View, rng: Random) -> State:
        return hidden.sample(view, rng)

    def result(self, state: State) -> Result:
        return scores_now(state.farms, state.options.numbers)

    def round(self, state: State) -> int:
        return state.round

    def cards(self, state: State) -> Counter[str]:
        cards = Counter(chain(state.deck, state.burnt, state.market.cards if state.market else (), *state.hands))
        for farm in state.farms:
            cards.update(farm.purse)
            for field in farm.fields:
                cards += Counter({field.crop: field.cards} if field.crop else {})
        return cards

    def can_take_back(self, happening: Happening, seat: int) -> bool:
        return can_take_back(happening, seat)

    def turn_starts(self, log: Sequence[Sequence[Happening]]) -> list[tuple[int, int]]:
        return going_back.turn_starts(log)

    def cards_seen(self, happenings: Sequence[Happening], viewer: int) -> int:
        return going_back.cards_seen(happenings, viewer)

    def shows_cards(self, happening: Happening) -> bool:
        match happening:
            case happenings.Drew(count=count):
                return count > 0
            case happenings.Planted(source=source):
                return source in (happenings.Source.HAND, happenings.Source.GARDENER)
            case happenings.OfferMade(offer=offer):
                return bool(offer.payment)
            case happenings.Traded(ask=ask, payment=payment):
                return ask is not None and bool(payment)
            case happenings.SwapProposed(swap=swap):
                return bool(swap.give)
            case happenings.Swapped(swap=swap):
                return bool(swap.want)
        return isinstance(happening, happenings.MarketOpened | happenings.EventTurned)

    def table_action(self, state: State, prompt: Prompt) -> Action:
        return actions.TurnEvent(prompt.id)

    def deal(self, happening: Happening) -> Deal | None:
        match happening:
            case happenings.Traded() as deal:
                given, paid = deal.cards + _named(deal.seller_tokens), deal.payment + _named(deal.tokens)
                return Deal(deal.seller, deal.buyer, given, paid)
            case happenings.Swapped(swap=swap):
                given, paid = swap.give + _named(swap.give_tokens), swap.want + _named(swap.want_tokens)
                return Deal(swap.seat, swap.to, given, paid) if given else Deal(swap.to, swap.seat, paid, given)
        return None


RULES: Final = Jaliz()
