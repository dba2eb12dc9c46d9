import re
from datetime import timedelta
from html import unescape

import pytest
from django.core.management import call_command
from django.test import Client

from accounts.models import User
from games.boards import boards
from games.bots.jaliz.advice import suggested_orders
from games.catalog import GAMES
from games.learning import practice
from games.management import due_work
from games.models import Table
from games.rules.contract import Refusal
from games.tables import guide, moves
from games.tables.records import reading, verifying, writing
from tests import make
from tests.tables.test_table import post, signed_in

pytestmark = [pytest.mark.django_db, pytest.mark.one_database]
BOTH = pytest.mark.parametrize("game", ["jaliz", "golf"])


def step_of(table):
    return guide.step_at(make.fresh(table), table.played.rules.view(table.read_state(), 0))


def take_step(table, user):
    if action := step_of(table).action:
        make.act(table, user, action)
    else:
        moves.set_orders(table.pk, user, lambda game, orders, view: suggested_orders(orders, view))
    due_work.process_all_due()


def follow(table, user):
    """Do as the guide says until it has no more to say. Returns the steps."""
    taken = []
    while (step := step_of(table)) and not step.is_free:
        taken.append(step)
        take_step(table, user)
    return taken


def test_the_jaliz_guide_teaches_each_thing_in_turn_and_the_orders_make_a_deal():
    user = make.player()
    table = practice.start_guided(user, "jaliz")
    keys = [step.key for step in follow(table, user)]
    assert keys == ["goal", "plant", "haggle", "shop", "deal", "buy", "accept", "orders", "harvest"]
    me = table.read_state().farms[0]
    assert ([field.contents and field.cards for field in me.fields], me.coins) == ([4, None, 1], 6)
    assert table.moves.filter(actor=0, origin="order", action__contains="make_offer").exists()
    assert table.played.rules.view(table.read_state(), 0).ending.rounds_left == 2


def test_the_golf_guide_ends_with_a_line_a_close_and_a_win():
    user = make.player()
    table = practice.start_guided(user, "golf")
    assert {step.key for step in follow(table, user)} == set(boards()["golf"].lesson) - {"watch"}
    assert [(seat.score, seat.place) for seat in make.seats(table)] == [(-7, 1), (29, 2)]


@BOTH
def test_an_arranged_deal_has_every_card_once(game):
    rules, state = GAMES[game].rules, GAMES[game].policies.lesson.start(bytes(32))
    assert rules.cards(state) == rules.cards(rules.start(state.options, state.seats, bytes(32)).state)


@BOTH
def test_a_guided_game_replays_and_its_record_verifies_but_no_profile_counts_it(game):
    user = make.player()
    table = practice.start_guided(user, game)
    follow(table, user)
    make.play_out(table)
    due_work.process_all_due()
    call_command("verify_games")
    record = reading.read(writing.write(make.fresh(table)))
    verifying.verify(record)
    assert record.version == 2
    browser = signed_in(user)
    assert browser.get(f"/t/{table.code}/replay/?move=3").status_code == 200
    profile = browser.get(f"/players/{user.pk}/")
    assert (profile.context["results"], profile.context["history"]) == ([], [])


@pytest.mark.slow
@BOTH
def test_at_every_step_a_wrong_move_changes_nothing_and_a_reload_shows_the_same_step(game):
    user = make.player()
    table, browser, refused = practice.start_guided(user, game), signed_in(user), 0
    while (step := step_of(table)) and not step.is_free:
        _key, rules, policies = table.played
        view, state = rules.view(table.read_state(), 0), table.state
        wrong = policies.cautious(view, make.prompts(table)[0])
        if wrong != step.action:
            with pytest.raises(Refusal, match="not_this_step"):
                make.act(table, user, wrong)
            refused += 1
        page = browser.get(table.get_absolute_url()).text
        assert make.fresh(table).state == state
        assert str(boards()[game].lesson[step.key][1]) in unescape(re.search('data-ask="(.*?)"', page)[1])
        assert "hinted" in page
        take_step(table, user)
    assert refused > 5


def test_the_guide_waits_at_every_step_for_a_learner_who_comes_back_the_next_day(time_machine):
    table = practice.start_guided(user := make.player(), "jaliz")
    while (step := step_of(table)) and not step.is_free:
        make.pass_time(time_machine, timedelta(days=1))
        assert step_of(table) == step
        take_step(table, user)


def test_orders_cannot_be_set_before_their_step():
    user = make.player()
    table = practice.start_guided(user, "jaliz")
    assert "Follow the guide" in post(table, user, "orders", {"stamp": "0.a", "order": "want:melon,2,1"}).text


@pytest.mark.slow
@BOTH
@pytest.mark.parametrize("after", [0, 3, 6])
def test_the_guide_can_be_left_at_any_step_and_the_game_played_out(game, after):
    user = make.player()
    table = practice.start_guided(user, game)
    for _ in range(after):
        take_step(table, user)
    post(table, user, "leave-guide", {"stamp": "0.a"})
    assert 'id="guide"' not in signed_in(user).get(table.get_absolute_url()).text
    assert make.play_out(table).result


@pytest.mark.parametrize("signup", ["open", "invitation", "closed"])
def test_a_visitor_starts_from_the_front_page_whatever_the_sign_up_setting(settings, signup):
    settings.SIGNUP, browser = signup, Client()
    assert 'action="/learn/golf/"' in browser.get("/").text
    assert 'id="guide"' in browser.post("/learn/golf/", follow=True).text
    browser.post("/learn/golf/")
    assert Table.objects.count() == 1
    browser.post("/new/golf/bots/")
    assert Table.objects.count() == (2 if signup == "open" else 1)
    assert ("Sign up to keep your games." in browser.get("/").text) == (signup == "open")


def test_a_guided_game_from_an_invitation_leads_back_to_it_and_to_no_other_site():
    invitation, browser = f"/join/{make.open_table().link}/", Client()
    assert f'name="next" value="{invitation}"' in browser.get(invitation).text
    browser.post("/learn/golf/", {"next": invitation})
    browser.post("/learn/golf/", {"next": "https://example.org/"})
    table = Table.objects.get(guided=True)
    follow(table, User.objects.get(is_guest=True))
    assert re.search(f'id="back-to-invitation"[^>]*href="{invitation}"', browser.get(table.get_absolute_url()).text)


@BOTH
def test_the_table_always_states_how_near_the_end_is(game):
    table = make.running(game, 3, public=True)
    goal = re.search('id="goal"[^>]*>(.*?)<', Client().get(table.get_absolute_url()).text)[1]
    assert re.search(r"Round 1 of|rounds to go", goal)
