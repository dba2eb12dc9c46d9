"""What must hold of the table at every moment of any game."""

import re
from collections import Counter
from copy import copy
from functools import cache
from random import Random

import pytest
from msgspec.structs import replace

from games.boards.jaliz import BOARD
from games.bots.contract import Hint
from games.rules.contract import TABLE, Refusal
from games.rules.jaliz import RULES, Options
from games.rules.jaliz.actions import AcceptSwap
from games.rules.jaliz.crops import in_order
from games.rules.jaliz.events import EVENTS
from games.rules.jaliz.public import Phase
from games.rules.jaliz.refusals import Code
from tests.boards.jaliz.forms import form_for
from tests.boards.jaliz.scenes import Page, Player, drawn, query, reader
from tests.rules.jaliz.build import Game, playing, terms, turned
from tests.rules.jaliz.subject import SUBJECT
from tests.rules.subjects import random_game

GAMES = [(False, 3, 1), (False, 7, 2), (True, 4, 3), (True, 6, 4), (True, 3, 5)]
DRAFTS = [
    "",
    "take:{crop} pay:pea",
    "sell:1 take:{crop} want:pea to:1",
    "show:shop",
    "show:orders",
    "show:piles",
    "to:1",
    "ahead:1",
]


@cache
def moves(advanced, seats, number):
    """Games with an odd number have the market with counter-offers, and the others the one that stored games have."""
    return list(
        random_game(SUBJECT, Options(advanced, haggling=number % 2 == 1, lasting_offers=number % 2 == 1), seats, number)
    )


def refusal(state, seat, action):
    try:
        RULES.apply(state, seat, action)
    except Refusal as refused:
        return BOARD.explain(refused)
    return None


def is_sentence(text):
    return text.endswith(".") and "%" not in text and "None" not in text


def redealt(state, seat, rng):
    """The same state with the deck and every other seat's hand dealt afresh. It is made without the rules' views."""
    twin, others = copy(state), [other for other in range(state.seats) if other != seat]
    shown = {other: Counter() for other in others}
    for offer in state.market.offers if state.market else ():
        shown[offer.buyer] = shown.get(offer.buyer, Counter()) | Counter(offer.payment)
    for swap in state.event.swaps if state.event else ():
        shown[swap.seat] = shown.get(swap.seat, Counter()) | Counter(swap.give)
    hidden = [
        *state.deck,
        *(card for other in others for card in (Counter(state.hands[other]) - shown[other]).elements()),
    ]
    rng.shuffle(hidden)
    hands = list(state.hands)
    for other in others:
        dealt = [hidden.pop() for _ in range(len(hands[other]) - shown[other].total())]
        hands[other] = in_order([*shown[other].elements(), *dealt])
    twin.hands, twin.deck, twin.seed = tuple(hands), tuple(hidden), rng.randbytes(32)
    twin.event_deck = tuple(rng.sample(state.event_deck, len(state.event_deck)))
    return twin


def what_a_seat_learns(state, seat, draft, action, view=RULES.view):
    """Its board, its question, and whether and why an action is refused."""
    seen = view(state, seat)
    question = BOARD.ask(seen.prompt, seen, reader(state, seat)) if seen.prompt else None
    assert question is None or is_sentence(question)
    return drawn(state, seat, draft, view=view), question, action and refusal(state, seat, action)


def leaks(game, view=RULES.view):
    """At how many moments of a game a redeal changes what a seat learns, and how many redeals were tried."""
    rng, differing, tried = Random(1), 0, 0
    for move in moves(*game)[::4]:
        state = move.after
        seat = rng.choice([*range(state.seats), state.active, None])
        twin = redealt(state, seat, rng)
        crop = state.market.cards[0] if state.market else ""
        draft = query(d=f"at:{state.phase}{state.turn}", tap=rng.choice(DRAFTS).format(crop=crop))
        action = None if seat is None else SUBJECT.any_action(RULES.view(state, seat), rng)
        tried += twin.hands != state.hands
        differing += len({what_a_seat_learns(each, seat, draft, action, view) for each in (state, twin)}) > 1
    return differing, tried


@pytest.mark.parametrize("game", GAMES)
def test_boards_questions_and_refusals_are_the_same_whatever_the_hidden_cards(game):
    differing, tried = leaks(game)
    assert differing == 0 and tried > 15


def test_the_redeal_notices_a_view_that_shows_the_hands():
    differing, tried = leaks(GAMES[0], lambda state, seat: replace(RULES.view(state, seat), hands=state.hands))
    assert differing == tried > 15


@pytest.mark.parametrize("game", GAMES)
def test_every_action_comes_back_from_its_form_and_can_be_given_as_advice(game):
    for move in moves(*game):
        if move.actor != TABLE:
            view = RULES.view(move.before, move.actor)
            assert BOARD.read_action(query(**form_for(move.action)), view) == move.action
            advice = BOARD.hint(Hint(move.action, "gains_most"), view, reader(move.before, move.actor))
            assert advice and all(map(is_sentence, advice))


def test_every_kind_of_happening_has_words_for_every_reader():
    played = [(move.after, each) for game in GAMES for move in moves(*game) for each in move.happenings]
    for key in EVENTS:
        game = turned(key, fields={0: ["4 melon", "pea"], 1: ["2 bean"]}, coins={0: 1}, burnt="pea bean")
        played += [(game.state, each) for each in game.log]
    crowded = playing(market="melon bean", fields={0: ["pea"]}).call(terms("melon", "carrot")).keep("bean")
    played += [(crowded.state, each) for each in crowded.log]
    worded = set()
    for state, happening in played:
        for seat in (*range(state.seats), None):
            if told := RULES.told(happening, seat):
                sentences = BOARD.say(told, reader(state, seat))
                assert all(map(is_sentence, sentences)), sentences
                worded |= {told.kind} if sentences else set()
    met = {happening.kind for _, happening in played}
    assert met - worded == {"event_ended"}
    assert len(met) > 35


@pytest.mark.parametrize(
    ("give", "want", "sentences"),
    [
        ("carrot", "", ["Ava offers Bijan 1 carrot as a gift.", "Ava gives 1 carrot to Bijan."]),
        ("", "turnip", ["Ava would take 1 turnip from Bijan as a gift.", "Bijan gives 1 turnip to Ava."]),
    ],
)
def test_a_swap_with_an_empty_side_is_told_as_a_gift(give, want, sentences):
    game = turned("shopping_day").propose(0, 1, give, want)
    offered = game.log[-1]
    game.do(1, AcceptSwap(offered.swap.id))
    made = next(each for each in game.log if each.kind == "swapped")
    told = [line for each in (offered, made) for line in BOARD.say(each, reader(game.state, 2))]
    assert [re.sub("[\u2066-\u2069]", "", line) for line in told] == sentences


def wander(game, rng, presses):
    """Press any buttons that look pressable, with a leaning to those of the stage. Gives the actions that it made."""
    players, made = [Player(game, seat) for seat in range(game.state.seats)], set()
    for _ in range(presses):
        if game.state.phase is Phase.OVER or TABLE in game.prompts:
            break
        player = players[rng.choice(list(game.prompts))] if rng.random() < 0.8 else rng.choice(players)
        page = player.page
        assert [id for id, count in Counter(page.ids).items() if count > 1] == []
        live = [button for button in page.buttons if "aria-disabled" not in button.attributes]
        weights = [1 if re.match(r"open-|field\d|wish-", button.attributes["id"]) else 12 for button in live]
        try:
            player.push(rng.choices(live, weights)[0])
        except Refusal as refused:
            raise AssertionError(f"{refused} in {page.text}") from refused
        made.add(type(game.last_action).__name__)
    return made


@pytest.mark.slow
def test_whatever_looks_playable_is_playable():
    rng, made = Random(2), set()
    for game in GAMES:
        for move in rng.sample(moves(*game), 9):
            made |= wander(Game(move.after), rng, presses=30)
    assert {"Plant", "Keep", "MakeOffer", "Sell", "AcceptAsk", "CallForOffers", "Pass"} <= made


@pytest.mark.slow
def test_no_draft_breaks_the_page():
    rng = Random(3)
    keys = ["sow", "take", "pay", "want", "rank", "to", "deal", "mine", "theirs", "next", "ahead"]
    keys += ["sell", "pick", "now", "way", "field", "show"]
    words = [
        "pea",
        "bean",
        "melon",
        "0",
        "1",
        "2",
        "9" * 30,
        "۲",
        "-1",
        "pea.0",
        "bean.7",
        "melon.1.h",
        "..",
        "---",
        "\0",
    ]
    words += ["plant", "keep", "farm1", "field0", "field9", "orders", "events", "<b>"]
    for move in moves(True, 4, 3)[::2]:
        state = move.after
        here = [*words, *(state.market.cards * 4 if state.market else ())]
        text = " ".join(f"{key}:{','.join(rng.choices(here, k=rng.randint(1, 2)))}" for key in rng.sample(keys, 8))
        for seat in {state.active, rng.randrange(4)}:
            html = drawn(state, seat, query(d=f"at:{state.phase}{state.turn} {text}"))
            assert "Your farm" in Page(html).text and "\0" not in html


def test_names_stay_text():
    for move in moves(True, 4, 3)[::5]:
        state = move.after
        for tap in ("show:orders", "show:piles", "show:events"):
            html = drawn(state, state.active, query(tap=tap), names=("\"'><blink>%(name)s{{ 7 }}",) * 4)
            assert "<blink" not in html and "{{ 7 }}" in html


def test_every_refusal_has_a_sentence():
    details = {"least": 1, "most": 2, "field": 0, "price": 3, "coins": 1, "crop": "pea", "seats": 4, "cards": 9}
    assert all(is_sentence(BOARD.explain(Refusal(code, **details))) for code in Code)
