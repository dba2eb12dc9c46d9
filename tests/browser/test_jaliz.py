import re

import pytest
from playwright.sync_api import expect

from games.management import due_work
from games.models import Origin
from tests import make
from tests.browser.jaliz_player import at_table, caught_up, is_asked, press, tap
from tests.browser.jaliz_situations import SITUATIONS, basic, event
from tests.browser.one_screen import faults
from tests.browser.pages import DESKTOP, PHONE, assert_large_targets, assert_sound
from tests.rules.jaliz.build import field, playing
from tests.services.environment import wait_until

REPEATED_IDS = "[...document.querySelectorAll('[id]')].map(({ id }) => id).filter((id, n, all) => all.indexOf(id) < n)"
CUT_OR_SCROLLING = """[...document.querySelectorAll('#jaliz *')]
  .filter((box) => !box.closest('.visually-hidden, svg') && box.clientWidth > 1)
  .filter((box) => getComputedStyle(box).overflow !== 'visible' || box.matches('.worth'))
  .filter((box) => box.scrollWidth > box.clientWidth + 1 || box.scrollHeight > box.clientHeight + 1)
  .map((box) => box.outerHTML.slice(0, 80))"""


@pytest.mark.slow
@pytest.mark.parametrize(
    ("width", "scheme", "language"), [(PHONE, "light", "en"), (PHONE, "dark", "fa"), (DESKTOP // 2, "light", "ar")]
)
def test_every_phase_drawer_and_event_is_sound_and_fits_a_phone(visit, width, scheme, language):
    me, page, failures = make.player(), None, []
    others = [make.player(name) for name in ("W" * 24, "داریوش", "Ava", "ليلى", "Bijan", "Golnar")]
    for name, (position, *controls) in SITUATIONS.items():
        state = position().state
        table = make.seated(state, [me, *others][: state.seats])
        page = page or visit(
            me, width=width, height=640, color_scheme=scheme, language=language, reduced_motion="reduce"
        )
        page.goto(table.get_absolute_url())
        try:
            press(page, *controls)
            page.evaluate("scrollTo(0, document.body.scrollHeight)")  # There the dock covers nothing.
            assert_sound(page)
            assert page.evaluate(REPEATED_IDS) == []
            if width == PHONE:
                page.evaluate("scrollTo(0, 0)")
                assert not faults(page, [], ("own", "answer") if is_asked(page) else ("own",))
                assert page.evaluate(CUT_OR_SCROLLING) == []
                assert_large_targets(page)
        except AssertionError as failure:
            failures.append(f"In {name}: {failure}")
    assert not failures, "\n".join(failures)


@pytest.mark.parametrize("scripts", [True, False])
def test_a_turn_of_two_cards_takes_four_taps(visit, scripts):
    table, page = at_table(visit, playing(hands={0: "melon pea"}, top="melon pea"), java_script_enabled=scripts)
    tap(page, "1 melon", "1 pea", "Plant$", "Keep")
    state = make.fresh(table).read_state()
    assert (state.active, set(state.farms[0].fields)) == (1, {field("2 melon"), field("2 pea")})


@pytest.mark.slow
def test_a_turn_with_haggling_is_played_by_the_names_on_its_buttons(visit):
    game = basic(3, hands={0: "melon", 1: "2 bean"}, tokens={}, fields={0: ["2 melon", "3 bean"]}, top="carrot melon")
    table, seller = at_table(visit, game)
    tap(seller, "1 melon", "Plant$")
    buyer = visit(make.users(table)[1], table.get_absolute_url())
    tap(buyer, "1 carrot", "1 bean", "Offer")
    tap(seller, "Haggle", "1 bean", "Sell")
    expect(buyer.locator("#stage")).to_contain_text("offers you 1 carrot for 2 beans")
    tap(buyer, "Accept")
    state = make.fresh(table).read_state()
    assert (state.active, state.farms[0].fields) == (1, (field("4 melon"), field("5 bean")))


@pytest.mark.slow
def test_taps_on_the_hand_show_before_any_answer_and_are_all_kept(visit):
    table, page = at_table(visit, playing(hands={0: "2 melon pea"}, tractors=(0,)))
    held = []
    page.route(re.compile("tap="), lambda route: held.append(route))
    for card in page.locator("#hand button").all():
        card.click()
    expect(page.locator("#hand [aria-pressed=true]")).to_have_count(3)
    assert len(held) == 1
    page.route(re.compile("tap="), lambda route: route.continue_())
    held[0].continue_()
    expect(page.locator(".ghost")).to_have_count(3)
    tap(page, "Plant$")
    assert make.fresh(table).read_state().hands[0] == ()


@pytest.mark.slow
def test_another_player_s_planting_is_played_back_as_a_moving_card(visit):
    game = basic(active=2)
    table, page = at_table(visit, game)
    make.act(table, make.users(table)[2], game.plant("melon").last_action)
    expect(page.locator("#motions .moving-card.crop-melon").first).to_be_visible()


@pytest.mark.slow
def test_an_opponent_at_a_full_table_opens_on_a_tap(visit):
    table, page = at_table(visit, basic(7), height=640)
    tap(page, f"Look at .?{make.users(table)[2].username}")
    expect(page.locator("#stage").get_by_role("img", name="Field 3, 3 tomatoes, Pays 2 coins")).to_be_in_viewport()


def test_an_arrow_shows_while_the_dock_covers_offers(visit):
    _table, page = at_table(visit, SITUATIONS["offers at a full table"][0](), height=640)
    expect(page.locator(".stage-covered")).to_have_count(1)
    page.evaluate("scrollTo(0, document.body.scrollHeight)")
    expect(page.locator(".stage-covered")).to_have_count(0)


@pytest.mark.slow
def test_a_wasteful_harvest_is_warned_of_before_it_happens(visit):
    table, page = at_table(visit, basic())
    press(page, "#field1")
    expect(page.locator("#stage")).to_contain_text("With 1 more card it would pay 1 coin.")
    assert not table.moves.filter(origin=Origin.PERSON).exists()


@pytest.mark.slow
def test_a_half_made_offer_outlasts_another_player_s_move(visit):
    game = basic(market="melon tomato", active=1)
    table, page = at_table(visit, game)
    press(page, "#market0", "#hand-pea")
    make.act(table, make.users(table)[3], game.offer(3, "tomato").last_action)
    caught_up(page, table)
    expect(page.locator("#hand-pea")).to_have_attribute("aria-pressed", "true")
    press(page, "#offer")
    assert make.fresh(table).read_state().market.offers[-1].payment == ("pea",)


@pytest.mark.slow
def test_a_drawer_closed_by_its_key_gives_the_focus_to_its_button(visit):
    _, page = at_table(visit, basic(active=2))
    for focused in ("#decision", "#open-orders"):
        page.keyboard.press("o")
        expect(page.locator(focused)).to_be_focused()


@pytest.mark.slow
def test_a_standing_order_is_set_by_taps_and_bids_when_the_market_opens(visit):
    game = basic(active=2, top="melon tomato")
    table, page = at_table(visit, game)
    press(page, "#open-orders", "#wish-melon", "#spare-turnip")
    expect(page.locator("#outcome")).to_contain_text("paying at most 1 card for each. Pay only from 1 turnip.")
    press(page, "#drawer-close")
    make.act(table, make.users(table)[2], game.plant("melon").last_action)
    expect(page.locator("#stage")).to_contain_text("You offer 1 turnip for 1 melon.")


@pytest.mark.slow
def test_while_an_event_is_coming_the_shop_says_why_not_and_then_the_card_appears_by_itself(visit):
    _, page = at_table(visit, playing(event="tax", coins={0: 5}))
    expect(page.locator("#decision")).to_have_text("An event is coming")
    press(page, "#open-shop")
    expect(page.locator("#buy-seeds")).to_have_attribute("aria-disabled", "true")
    expect(page.locator("#buy-seeds")).to_have_attribute("data-say", re.compile("Nobody may harvest or buy"))
    press(page, "#drawer-close")
    due_work.process_all_due()
    expect(page.locator("#away")).to_contain_text("Tax")
    expect(page.get_by_role("img", name="4 coins")).to_be_visible()


def test_a_harvest_is_not_sent_before_its_preview_has_been_seen(visit):
    table, page = at_table(visit, basic(hands={0: "melon pea"}))
    press(page, "#hand-melon")
    held = []
    page.route(re.compile("tap="), lambda route: held.append(route))
    page.locator("#hand-pea").click()
    page.locator("#plant").click()
    held[0].continue_()
    expect(page.locator("#plant .loss")).to_be_visible()
    expect(page.locator(".htmx-request")).to_have_count(0)
    assert not table.moves.filter(origin=Origin.PERSON).exists()


def others_answer(table):
    make.play_until(table, lambda table: table.read_state().event is None)
    return table.read_state()


@pytest.mark.slow
@pytest.mark.parametrize(
    ("key", "control", "owner", "index", "outcome"),
    [
        ("crow", "#pick-0", 1, 0, "4 carrot"),
        ("snow", "#pick-0", 3, 0, "2 chili frozen"),
        ("thief", "#pick-0", 3, 0, "chili"),
        ("drought", "#pick-0", 0, 0, "fertilizer"),
        ("gardener", "#hand-melon", 0, 0, "5 melon fertilizer"),
        ("rain", "#pick-1", 0, 1, "3 bean rain"),
    ],
)
def test_a_field_is_picked_sealed_and_changed_when_the_last_answer_is_in(visit, key, control, owner, index, outcome):
    game = SITUATIONS[key][0]()
    table, page = at_table(visit, game)
    press(page, control, "#choose")
    expect(page.locator("#stage")).to_contain_text(re.compile(f"Your sealed choice is.* field {index + 1}."))
    assert make.fresh(table).read_state().farms == game.state.farms
    assert others_answer(table).farms[owner].fields[index] == field(outcome)
    expect(page.locator("#open-events")).to_be_visible()


@pytest.mark.slow
def test_the_seed_sale_is_taken_or_passed(visit):
    for control, cards in (("#choose", 4), ("#pass", 1)):
        table, page = at_table(visit, SITUATIONS["seed_sale"][0]())
        press(page, control)
        assert len(make.fresh(table).read_state().hands[0]) == cards


@pytest.mark.slow
def test_picks_for_recycling_day_are_ranked_ahead(visit):
    game = event("recycling_day", burnt="4 pea 6 bean")
    table, page = at_table(visit, game)
    press(page, "#rank-bean", "#rank-pea")
    expect(page.locator("#preview")).to_contain_text("the first of these that is left: Bean and Pea")
    press(page, "#choose")
    assert others_answer(table).hands[0].count("bean") == game.hand(0).count("bean") + 1


@pytest.mark.slow
def test_on_shopping_day_a_swap_is_proposed_countered_and_accepted(visit):
    table, mine = at_table(visit, playing(3, event="shopping_day", hands={0: "pea", 1: "2 bean"}).turn_event())
    theirs = visit(make.users(table)[1], table.get_absolute_url())
    press(mine, "#to1", "#want-bean", "#want-bean", "#hand-pea", "#send")
    press(theirs, "[id^=haggle]", "#hand-bean", "#theirs0", "#send")
    press(mine, "#offer2", "#accept", "#pass")
    caught_up(theirs, table)
    press(theirs, "#pass")
    state = others_answer(table)
    assert (state.hands[:2], state.farms[1].tokens) == ((("bean",), ("pea", "bean")), (0, 1))


@pytest.mark.slow
def test_the_offer_that_i_am_making_comes_out_from_under_the_dock(visit):
    _table, page = at_table(visit, basic(7, market="melon tomato", active=1), width=PHONE, height=640)
    press(page, "#market1")
    page.evaluate("scrollTo(0, 0)")
    page.locator("#hand-pea").dispatch_event("click")  # A real click would scroll by itself.
    wait_until(lambda: page.evaluate("scrollY"), "the page to scroll")
    row = page.locator(".offer.chosen").bounding_box()
    assert row["y"] > 0 and row["y"] + row["height"] <= page.locator("#dock").bounding_box()["y"]
