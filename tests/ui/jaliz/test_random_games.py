"""What must hold of the table at every moment of any game."""

import re
from functools import cache
from random import Random

import pytest

from games.policies.contract import Hint
from games.rules.contract import TABLE, Refusal
from games.rules.jaliz import RULES, Options
from games.rules.jaliz.actions import AcceptSwap
from games.rules.jaliz.events import EVENTS
from games.rules.jaliz.refusals import Code
from games.rules.jaliz.table import Phase
from games.ui.jaliz import BOARD
from tests.rules.jaliz.build import Game, playing, terms, turned
from tests.rules.jaliz.subject import SUBJECT
from tests.rules.subjects import random_game
from tests.ui.jaliz.forms import form_for
from tests.ui.jaliz.scenes import Page, Player, drawn, query, reader

GAMES = [(False, 3, 1), (False, 7, 2), (True, 4, 3), (True, 6, 4), (True, 3, 5)]
DRAFTS = [
    "",
    "call:1 take:{crop} price:pea to:1 edit:1",
    "take:{crop} pay:pea,bean",
    "show:shop",
    "show:orders",
    "to:1",
]


@cache
def moves(advanced, seats, number):
    return list(random_game(SUBJECT, Options(advanced=advanced, haggling=number > 1), seats, number))


def refusal(state, seat, action):
    try:
        RULES.apply(state, seat, action)
    except Refusal as refused:
        return BOARD.explain(refused)
    return None


def is_sentence(text):
    return text.endswith(".") and "%" not in text and "None" not in text


@pytest.mark.parametrize("game", GAMES)
def test_pages_asks_and_refusals_are_the_same_whatever_the_hidden_cards(game):
    rng, redealt = Random(1), 0
    for move in moves(*game)[::3]:
        state = move.after
        seat = rng.choice([*range(state.seats), state.active, None])
        view = RULES.view(state, seat)
        twin = RULES.sample(view, rng)
        redealt += twin.hands != state.hands
        crop = state.market.cards[0] if state.market else ""
        draft = query(d=f"at:{state.phase}{state.turn}", tap=rng.choice([*DRAFTS, "show:piles"]).format(crop=crop))
        assert drawn(twin, seat, draft) == drawn(state, seat, draft)
        if prompt := view.prompt:
            asks = {BOARD.ask(prompt, RULES.view(each, seat), reader(state, seat)) for each in (state, twin)}
            assert len(asks) == 1 and is_sentence(asks.pop())
        if seat is not None:
            action = SUBJECT.any_action(view, rng)
            assert refusal(twin, seat, action) == refusal(state, seat, action)
    assert redealt > 20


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


def wander(game, rng):
    """Press any buttons that look pressable, with a leaning to those that finish a decision."""
    players = [Player(game, seat) for seat in range(game.state.seats)]
    while game.state.phase is not Phase.OVER:
        if TABLE in game.prompts:
            game.turn_event()
            continue
        player = players[rng.choice(list(game.prompts))] if rng.random() < 0.85 else rng.choice(players)
        page = player.page
        assert [id for id in page.ids if page.ids.count(id) > 1] == []
        live = [button for button in page.buttons if "aria-disabled" not in button.attributes]
        weights = [4 if "saffron" in button.attributes["class"] else 1 for button in live]
        try:
            player.push(rng.choices(live, weights)[0])
        except Refusal as refused:
            raise AssertionError(f"{refused} in {page.text}") from refused


@pytest.mark.slow
@pytest.mark.parametrize(("advanced", "seats"), [(False, 4), (True, 3), (True, 5)])
def test_whatever_looks_playable_is_playable_and_ends_the_game(advanced, seats):
    wander(Game(RULES.start(Options(advanced=advanced), seats, bytes([seats]) * 32).state), Random(seats))


def test_no_draft_breaks_the_page():
    rng = Random(3)
    keys = ["sow", "take", "pay", "price", "want", "rank", "to", "deal", "mine", "theirs", "clear", "asks", "plan"]
    keys += ["call", "back", "edit", "show"]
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
    words += ["pea-bean-1-1-0-0", "field0", "field9", "orders", "events", "<b>"]
    for move in moves(True, 4, 3)[::2]:
        state = move.after
        here = [*words, *(state.market.cards * 4 if state.market else ())]
        text = " ".join(f"{key}:{','.join(rng.choices(here, k=rng.randint(1, 2)))}" for key in rng.sample(keys, 8))
        for seat in {state.active, rng.randrange(4)}:
            html = drawn(state, seat, query(d=f"at:{state.phase}{state.turn} {text}"))
            assert "Your hand" in Page(html).text and "\0" not in html


def test_names_stay_text():
    for move in moves(True, 4, 3)[::5]:
        state = move.after
        for tap in ("show:orders", "show:piles", "show:events"):
            html = drawn(state, state.active, query(tap=tap), names=("\"'><blink>%(name)s{{ 7 }}",) * 4)
            assert "<blink" not in html and "{{ 7 }}" in html


def test_every_refusal_has_a_sentence():
    details = {"least": 1, "most": 2, "field": 0, "price": 3, "coins": 1, "crop": "pea", "seats": 4, "cards": 9}
    assert all(is_sentence(BOARD.explain(Refusal(code, **details))) for code in Code)
