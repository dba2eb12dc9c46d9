"""What must hold of every game, over whole games of random play."""

from collections import Counter
from copy import deepcopy
from functools import cache
from random import Random
from typing import Any, NamedTuple

import pytest

from games.rules.codec import codec, to_json
from games.rules.contract import SPECTATOR, TABLE, Action, Happening, Refusal
from tests.rules.subjects import Move, Subject, random_game, seed_of, subjects

GAMES_PER_CASE = 2
LOOKS = 120
"""How many positions of each case the dearer properties look at."""


class Case(NamedTuple):
    subject: Subject
    name: str
    options: Any
    seats: int

    @property
    def rules(self):
        return self.subject.rules

    @property
    def viewers(self):
        return (*range(self.seats), SPECTATOR)


CASES = [Case(subject, *case) for subject in subjects() for case in subject.cases]


@cache
def played(index: int) -> dict[int, list[Move]]:
    case = CASES[index]
    numbers = range(index * GAMES_PER_CASE, (index + 1) * GAMES_PER_CASE)
    return {number: list(random_game(case.subject, case.options, case.seats, number)) for number in numbers}


@pytest.fixture(params=CASES, ids=lambda case: f"{case.rules.key}-{case.name}")
def case(request):
    return request.param


@pytest.fixture
def games(case):
    return played(CASES.index(case))


@pytest.fixture
def moves(games):
    return [move for game in games.values() for move in game]


@pytest.fixture
def some_moves(moves):
    return Random(0).sample(moves, min(LOOKS, len(moves)))


def refusal(rules, state, actor, action):
    try:
        rules.apply(state, actor, action)
    except Refusal as refused:
        return refused.code, refused.details
    return None


def test_cards_are_conserved(case, games):
    for game in games.values():
        cards = case.subject.cards(game[0].before)
        assert cards.total() > 0
        for move in game:
            assert case.subject.cards(move.after) == cards, move.action


def test_an_unfinished_game_waits_for_somebody_who_has_a_legal_action(case, some_moves):
    rules, rng = case.rules, Random(1)
    for move in some_moves:
        prompts = rules.waiting_for(move.before)
        assert prompts
        for prompt in prompts:
            if prompt.actor == TABLE:
                action = rules.table_action(move.before, prompt)
            else:
                action = case.subject.legal_action(rules.choices(rules.view(move.before, prompt.actor)), rng)
            assert refusal(rules, move.before, prompt.actor, action) is None, action


def test_an_actor_has_one_prompt_at_most_and_its_id_never_returns(case, games):
    for game in games.values():
        closed, before = set(), {}
        for move in game:
            prompts = case.rules.waiting_for(move.before)
            now = {prompt.id: (prompt.actor, prompt.kind, prompt.required) for prompt in prompts}
            assert len({prompt.actor for prompt in prompts}) == len(now) == len(prompts)
            assert closed.isdisjoint(now)
            assert all(now[id] == before[id] for id in now.keys() & before.keys())
            closed |= before.keys() - now.keys()
            before = now


def test_an_action_is_accepted_exactly_when_it_fits_the_choices(case, some_moves):
    rules, rng, verdicts = case.rules, Random(2), Counter()
    for move in some_moves:
        for seat in {rng.randrange(case.seats), move.actor} - {TABLE}:
            view = rules.view(move.before, seat)
            choices = rules.choices(view)
            for action in [move.action, *(case.subject.any_action(view, rng) for _ in range(10))]:
                refused = refusal(rules, move.before, seat, action)
                assert case.subject.fits(choices, action) == (refused is None), (action, refused, choices)
                verdicts[refused is None] += 1
    assert min(verdicts[True], verdicts[False]) > len(some_moves) / 2


def test_no_action_changes_the_state_that_it_is_given(case, some_moves):
    rules, rng = case.rules, Random(3)
    for move in some_moves:
        before, seat = to_json(move.before), max(move.actor, 0)
        rules.apply(move.before, move.actor, move.action)
        refusal(rules, move.before, seat, case.subject.any_action(rules.view(move.before, seat), rng))
        assert to_json(move.before) == before


def test_replaying_the_stored_actions_gives_the_snapshot(case, games):
    rules, reader = case.rules, codec(case.rules)
    for number, game in games.items():
        state = rules.start(reader.options(to_json(case.options)), case.seats, seed_of(number)).state
        for move in game:
            state, happenings = rules.apply(state, move.actor, reader.action(to_json(move.action)))
            assert happenings == move.happenings
        assert to_json(state) == to_json(game[-1].after)


def test_a_stored_state_plays_on_as_the_original_does(case, some_moves):
    reader = codec(case.rules)
    for move in some_moves:
        stored = reader.state(to_json(move.before))
        assert stored == move.before
        assert case.rules.apply(stored, move.actor, move.action) == (move.after, move.happenings)


def test_actions_and_happenings_come_back_from_json_unchanged(case, moves):
    reader = codec(case.rules)
    for move in moves:
        assert reader.action(to_json(move.action)) == move.action
        assert reader.happenings(to_json(move.happenings)) == move.happenings


def test_dealing_afresh_changes_neither_a_view_nor_its_choices_and_prompts(case, some_moves):
    rules, rng, differed = case.rules, Random(4), 0
    for move in some_moves:
        viewer = rng.choice(case.viewers)
        view = rules.view(move.before, viewer)
        other = rules.sample(deepcopy(view), rng)
        assert rules.view(other, viewer) == view
        assert rules.choices(rules.view(other, viewer)) == rules.choices(view)
        assert rules.waiting_for(other) == rules.waiting_for(move.before)
        assert rules.result(other) == rules.result(move.before)
        assert case.subject.cards(other) == case.subject.cards(move.before)
        differed += rules.open_view(other, viewer) != rules.open_view(move.before, viewer)
    assert differed > len(some_moves) / 2


def test_dealing_afresh_changes_no_refusal(case, some_moves):
    rules, rng = case.rules, Random(5)
    for move in some_moves:
        seat = max(move.actor, 0)
        view = rules.view(move.before, seat)
        other = rules.sample(view, rng)
        for action in [move.action, *(case.subject.any_action(view, rng) for _ in range(8))]:
            assert refusal(rules, other, seat, action) == refusal(rules, move.before, seat, action), action


def test_a_state_dealt_afresh_can_be_played_on(case, some_moves):
    rules, rng = case.rules, Random(6)
    for move in some_moves[:30]:
        state = rules.sample(rules.view(move.before, rng.choice(case.viewers)), rng)
        for _ in range(10):
            if prompts := rules.waiting_for(state):
                prompt = rng.choice(prompts)
                if prompt.actor == TABLE:
                    action = rules.table_action(state, prompt)
                else:
                    action = case.subject.legal_action(rules.choices(rules.view(state, prompt.actor)), rng)
                state = rules.apply(state, prompt.actor, action).state
        assert case.subject.cards(state) == case.subject.cards(move.before)


def test_a_move_that_shows_no_card_is_told_alike_whatever_is_hidden(case, some_moves):
    rules, rng = case.rules, Random(7)
    for move in some_moves:
        # The last answer to a question put to several seats unseals the others' answers, which are not cards.
        if any(prompt.notice != "turn" for prompt in rules.waiting_for(move.before)):
            continue
        other = rules.sample(rules.view(move.before, move.actor), rng)
        happenings = rules.apply(other, move.actor, move.action).happenings
        if not any(map(rules.shows_cards, happenings + move.happenings)):
            told, told_afresh = ([rules.told(one, move.actor) for one in h] for h in (move.happenings, happenings))
            assert list(filter(None, told)) == list(filter(None, told_afresh)), move.action


def test_a_happening_with_no_rule_is_told_to_nobody(case):
    class Unheard(Happening, frozen=True):
        pass

    assert [case.rules.told(Unheard(), viewer) for viewer in case.viewers] == [None] * len(case.viewers)


def test_a_state_prints_nothing_that_a_spectator_does_not_know(case, some_moves):
    rules, rng = case.rules, Random(8)
    for move in some_moves:
        other = rules.sample(rules.view(move.before, SPECTATOR), rng)
        assert (repr(other), str(other)) == (repr(move.before), str(move.before))


def test_a_finished_game_has_an_itemized_result_and_refuses_everything(case, games):
    rules = case.rules
    for game in games.values():
        end = game[-1].after
        result = rules.result(end)
        best = (min if rules.lowest_wins else max)(score.total for score in result.scores)
        assert [score.seat for score in result.scores] == list(range(case.seats))
        assert all(score.total == sum(points for _, points in score.items) for score in result.scores)
        assert {result.scores[seat].total for seat in result.winners} == {best}
        assert all(refusal(rules, end, move.actor, move.action) for move in game[-20:])


def test_rounds_count_up_from_one(case, games):
    for game in games.values():
        assert case.rules.round(game[0].before) == 1
        assert {case.rules.round(move.after) - case.rules.round(move.before) for move in game} <= {0, 1}


def test_strangers_and_unknown_actions_are_refused(case, some_moves):
    class Unknown(Action, frozen=True):
        pass

    for move in some_moves[:20]:
        assert refusal(case.rules, move.before, move.actor, Unknown())
        assert refusal(case.rules, move.before, case.seats, move.action)
        assert refusal(case.rules, move.before, -2, move.action)
