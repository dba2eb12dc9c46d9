import json
import re
from collections import Counter
from datetime import timedelta
from itertools import pairwise
from random import Random
from unittest import mock

import pytest
from django.core.management import call_command
from django.utils import timezone
from msgspec.structs import replace

from accounts import limits
from games.boards import boards
from games.boards.contract import Reader
from games.catalog import GAMES
from games.learning import decisions, practice, reviews, tasks
from games.learning.analysis import Analysis, Progress
from games.learning.playouts import play_out
from games.management import due_work
from games.models import Review, Table
from games.rules import golf
from games.rules.codec import codec, to_json
from games.rules.golf import Phase
from games.rules.golf.actions import Discard, Draw, Place, Take
from games.rules.jaliz.actions import Harvest
from games.tables.history import replay
from games.tables.records import reading, verifying, writing
from games.tables.records.format import BadRecord
from games.tables.results import score_history
from jaliz_site import scheduling
from tests import make
from tests.learning.test_guided_games import follow
from tests.rules.golf.subject import SUBJECT as GOLF
from tests.rules.jaliz.subject import SUBJECT as JALIZ
from tests.rules.subjects import random_game
from tests.tables.test_table import signed_in

pytestmark = pytest.mark.django_db


@pytest.fixture(autouse=True)
def _short_reviews(monkeypatch):
    monkeypatch.setattr(GAMES["golf"].policies.reviewer, "steps", 2500)
    monkeypatch.setattr(GAMES["jaliz"].policies.reviewer, "steps", 5000)


def blunder(view, prompt):
    """In Golf, take any discard. In Jaliz, burn a field that would not yet pay."""
    if isinstance(view, golf.View):
        return Take(prompt.id, view.face_down(view.active)[0])
    for index, field in enumerate(view.fields):
        if field.cards > 1 and not field.worth.coins:
            return Harvest(index, field.contents)
    return GAMES["jaliz"].policies.cautious(view, prompt)


def played_badly(game="golf"):
    """A short game that its only person has played to the end in blunders."""
    user = make.player()
    if game == "golf":
        table = make.running(game, [user], bots=1, options={"board": 4, "rounds": 1})
    else:
        with mock.patch.object(practice, "new_seed", lambda: "07" * 32):
            table = practice.start_guided(user, game)
        practice.leave_guide(table.pk, user)
        make.act(table, user, Harvest(1, table.read_state().farms[0].fields[1].contents))
    while not make.play_until(table, lambda table: table.is_over or make.waiting(table)).is_over:
        seat = make.waiting(table)[0].number
        make.act(table, user, blunder(table.played.rules.view(table.read_state(), seat), make.prompts(table)[seat]))
    return table, table.seats.get(user=user)


def reviewed(table, seat):
    reviews.ask(table, seat)
    due_work.process_all_due()
    return reviews.read(reviews.of_seat(seat))


def positions(table, seat):
    """The real states in which the seat made its moves, and those moves."""
    played, read = list(replay.states(table)), codec(table.played.rules).action
    return [(state, read(entry.action)) for (_, state), (entry, _) in pairwise(played) if entry.actor == seat.number]


def verdict_of(game, moves, seat=0):
    made = []
    for number, (state, action) in enumerate(moves):
        decisions.add(game, made, 2 * number + 2, game.rules.view(state, seat), action, 2 * number + 1)
    return Analysis(game, seat, Progress(made)).finish()


@pytest.mark.slow
@pytest.mark.parametrize("key", GAMES)
def test_with_the_hidden_cards_dealt_afresh_the_review_is_the_same(key):
    table, seat = played_badly(key)
    game, rng, real = GAMES[key], Random(9), positions(table, seat)
    redealt = [(game.rules.sample(game.rules.view(state, seat.number), rng), action) for state, action in real]
    assert all(one.deck != other.deck or not one.deck for (one, _), (other, _) in zip(real, redealt, strict=True))
    verdict = verdict_of(game, real, seat.number)
    assert verdict.faults
    assert verdict_of(game, redealt, seat.number) == verdict


def holding(card):
    """A first turn of Golf, with this card drawn."""
    game = GAMES["golf"]
    state = game.policies.lesson.start(bytes(32))
    deck = list(state.deck)
    deck.append(deck.pop(deck.index(card)))
    state = game.rules.apply(replace(state, deck=tuple(deck)), 0, Draw("turn-1-1")).state
    assert state.phase is Phase.DRAWN
    return game, state


@pytest.mark.slow
def test_throwing_a_joker_away_is_a_fault_and_keeping_it_the_best_move(monkeypatch):
    game, state = holding("*")
    monkeypatch.setattr(game.policies.reviewer, "steps", 8000)
    (fault,) = verdict_of(game, [(state, Discard("turn-1-1", 0))]).faults
    assert ('"place"' in fault.other[0], fault.points > 5) == (True, True)
    verdict = verdict_of(game, [(state, Place("turn-1-1", 0))])
    assert (verdict.faults, verdict.best.points > 5) == ((), True)


def test_a_choice_between_nearly_equal_moves_gets_no_comment():
    game, state = holding("6")
    for made in (Discard("turn-1-1", 0), Place("turn-1-1", 0)):
        verdict = verdict_of(game, [(state, made)])
        assert (verdict.faults, verdict.best) == ((), None)


@pytest.mark.slow
def test_however_the_work_is_sliced_the_review_is_the_same_and_its_progress_only_rises(monkeypatch):
    table, seat = played_badly()
    whole = reviewed(table, seat)
    assert whole.faults
    Review.objects.all().delete()
    monkeypatch.setattr(reviews, "SLICE_SECONDS", 0)
    monkeypatch.setattr(reviews, "MOVES_A_STEP", 3)
    reviews.ask(table, seat)
    percents = []
    while reviews.WORK.due_ids(1):
        reviews.work(seat.pk)
        percents.append(reviews.of_seat(seat).percent)
    assert (len(percents) > 50, percents == sorted(percents), percents[-1]) == (True, True, 100)
    assert reviews.read(reviews.of_seat(seat)) == whole


def test_a_slice_is_one_step_while_a_bot_is_waiting(monkeypatch):
    table, seat = played_badly()
    reviews.ask(table, seat)
    Table.objects.filter(pk=make.running().pk).update(bot_due_at=timezone.now())
    monkeypatch.setattr(Analysis, "step", lambda self: pytest.fail("the slice went on after reading the log"))
    reviews.work(seat.pk)
    assert json.loads(Review.objects.get().progress)["is_read"]


@pytest.mark.slow
@pytest.mark.parametrize("game", GAMES)
def test_the_page_shows_progress_and_then_each_finding_and_a_game_can_go_on_from_it(game):
    table, seat = played_badly(game)
    browser, address = signed_in(seat.user), f"/t/{table.code}/review/"
    assert f'action="{address}"' in browser.get(table.get_absolute_url()).text
    assert "<progress" in browser.post(address, follow=True).text
    due_work.process_all_due()
    assert browser.get(address, headers={"HX-Request": "true"})["HX-Refresh"] == "true"
    verdict = reviews.read(reviews.of_seat(seat))
    assert verdict.faults
    for finding in filter(None, (*verdict.faults, verdict.best)):
        page = browser.get(address, {"move": finding.move}).text
        assert re.search("It (cost|gained) you about", page)
        assert all(re.search(rf'id="{part}">\s*[^<\s]', page) for part in ("made", "other", "why"))
    after = re.search(r'name="after"\s+value="(\d+)"', page)[1]
    browser.post(f"/t/{table.code}/play-on/", {"after": after})
    new, rules = Table.objects.latest("pk"), table.played.rules
    then = replay.state_at(table, int(after))
    assert rules.view(replay.first_state(new), seat.number) == rules.view(then, seat.number)
    assert replay.first_state(new).seed != then.seed
    assert [each.user for each in make.seats(new)] == [each.user for each in make.seats(table)]
    make.play_out(new)
    call_command("verify_games")
    verifying.verify(reading.read(writing.write(new)))
    assert score_history.scores_by_round(new)[0].round == rules.round(then)


@pytest.mark.slow
@pytest.mark.parametrize(("subject", "case"), [(JALIZ, 6), (JALIZ, 0), (GOLF, 1)])
def test_any_move_of_a_random_player_can_be_compared_and_put_into_words(subject, case):
    _name, options, seats = subject.cases[case]
    game, reader = GAMES[subject.rules.key], Reader(0, tuple("ABCDEF"[:seats]))
    board, kinds = boards()[game.key], Counter()
    for move in random_game(subject, options, seats, 3):
        if move.actor != 0 or kinds[move.action.kind] == 4:
            continue
        view, made = game.rules.view(move.before, 0), (move.action,)
        for line, _guess in game.policies.reviewer.alternatives(view, move.action, Random(0))[:1]:
            kinds[move.action.kind] += 1
            assert play_out(game, view, 0, line, "a deal").steps
            assert all(board.move_in_words(action, view, reader) for action in line + made)
            assert any(board.compare(line, made, view, reader))
            assert any(board.compare(made, line, view, reader))
    assert len(kinds) >= 3


def test_a_running_game_has_no_review_and_no_playing_on():
    table = make.running()
    browser = signed_in(make.users(table)[0])
    assert browser.post(f"/t/{table.code}/review/").status_code == 409
    browser.post(f"/t/{table.code}/play-on/", {"after": "1"})
    assert (Review.objects.count(), Table.objects.count()) == (0, 1)


@pytest.mark.parametrize("after", ["", "0", "x", "9" * 30, "last"])
def test_playing_on_from_no_position_is_refused_with_a_reason(after):
    table, seat = played_badly()
    form = {"after": table.last_move if after == "last" else after}
    assert "You cannot play on" in signed_in(seat.user).post(f"/t/{table.code}/play-on/", form, follow=True).text


def test_a_seat_is_reviewed_once_and_only_new_reviews_count_towards_the_limit(settings, monkeypatch):
    settings.RATE_LIMITS_ON = True
    monkeypatch.setitem(limits.LIMITS, "review", limits.Limit(1, timedelta(hours=1)))
    table, seat = played_badly()
    browser = signed_in(seat.user)
    assert [browser.post(f"/t/{table.code}/review/").status_code for _ in range(2)] == [303, 303]
    other = make.play_out(practice.play_on(table, seat, 1))
    assert browser.post(f"/t/{other.code}/review/").status_code == 429
    assert Review.objects.count() == 1


def test_the_sweep_finds_a_lost_review_and_one_that_keeps_failing_can_be_asked_again(monkeypatch, time_machine):
    table, seat = played_badly()
    reviews.ask(table, seat)
    assert (tasks.work_on_review, [seat.pk]) in [(task, find(9)) for task, find in scheduling.due_tasks("bots")]
    monkeypatch.setattr(Analysis, "step", lambda self: 1 / 0)
    for _ in range(reviews.MOST_ATTEMPTS + 1):
        reviews.work(seat.pk)
        time_machine.move_to(timezone.now() + reviews.WORK.lease)
    browser = signed_in(seat.user)
    assert "could not be finished" in browser.get(f"/t/{table.code}/review/").text
    assert "<progress" in browser.post(f"/t/{table.code}/review/", follow=True).text


@pytest.mark.slow
@pytest.mark.parametrize(
    ("change", "fault"),
    [
        (lambda record: record["start"]["deck"].pop(), "each of the game's cards"),
        (lambda record: record["start"].update(active=7), "starting state is wrong|Move 2 is wrong"),
        (lambda record: record["start"].update(faces=[]), "no game can be played"),
        (lambda record: record["start"]["options"].update(rounds=5), "options or number of seats"),
        (lambda record: record["start"]["deck"].reverse(), r"Move \d+ is wrong"),
        (lambda record: record.pop("start"), 'has a "start"'),
        (lambda record: record.update(version=1), 'has a "start"'),
    ],
)
def test_a_record_with_a_changed_start_is_refused(change, fault):
    user = make.player()
    table = practice.start_guided(user, "golf")
    follow(table, user)
    record = json.loads(writing.write(table))
    change(record)
    with pytest.raises(BadRecord, match=fault):
        verifying.verify(reading.read(to_json(record).encode()))
