import re

import pytest
from playwright.sync_api import expect

from games.management import due_work
from games.models import Origin
from tests import make
from tests.browser.jaliz_player import at_table, caught_up, is_asked, press, tap
from tests.browser.jaliz_situations import SITUATIONS, basic, event
from tests.browser.one_screen import faults
from tests.browser.pages import DESKTOP, PHONE, assert_sound
from tests.rules.jaliz.build import field, playing

REPEATED_IDS = "[...document.querySelectorAll('[id]')].map(({ id }) => id).filter((id, n, all) => all.indexOf(id) < n)"


@pytest.mark.slow
@pytest.mark.parametrize(
    ("width", "scheme", "language"), [(PHONE, "light", "en"), (PHONE, "dark", "fa"), (DESKTOP // 2, "light", "ar")]
)
def test_every_phase_drawer_and_event_is_sound_and_fits_a_phone(visit, width, scheme, language):
    me, page = make.player(), None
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
            assert_sound(page)
            assert page.evaluate(REPEATED_IDS) == []
            if width == PHONE and not page.locator("#drawer").count():
                asked = ("answer",) if is_asked(page) else ()
                names = [user.username for user in others[: state.seats - 1]]
                assert not faults(page, names, ("own", "hand", "question", *asked))
        except Exception as failure:
            failure.add_note(f"In: {name}")
            raise


@pytest.mark.parametrize("scripts", [True, False])
def test_a_turn_of_two_cards_takes_four_taps(visit, scripts):
    table, page = at_table(visit, playing(hands={0: "melon pea"}, top="melon pea"), java_script_enabled=scripts)
    tap(page, "1 melon", "1 pea", "Plant 1 melon and 1 pea", "Keep both cards")
    state = make.fresh(table).read_state()
    assert (state.active, set(state.farms[0].fields)) == (1, {field("2 melon"), field("2 pea")})


@pytest.mark.slow
def test_a_turn_with_haggling_is_played_by_the_names_on_its_buttons(visit):
    game = basic(3, hands={0: "melon", 1: "2 bean"}, tokens={}, fields={0: ["2 melon", "3 bean"]}, top="carrot melon")
    table, seller = at_table(visit, game)
    tap(seller, "1 melon", "Plant 1 melon")
    buyer = visit(make.users(table)[1], table.get_absolute_url())
    tap(buyer, "1 carrot", "2 beans", "Send this offer")
    tap(seller, "Counter", "Ask for 2 beans")
    expect(buyer.get_by_role("group", name="Offers for 1 carrot")).to_contain_text("2 beans")
    tap(buyer, "Accept")
    tap(seller, "Keep 1 melon")
    state = make.fresh(table).read_state()
    assert (state.active, state.farms[0].fields) == (1, (field("4 melon"), field("5 bean")))


@pytest.mark.slow
@pytest.mark.parametrize("scripts", [True, False])
def test_the_shop_stays_open_after_a_purchase_and_shows_it(visit, scripts):
    _, page = at_table(visit, basic(), java_script_enabled=scripts)
    tap(page, "Shop", "Buy for 2 coins")
    shop = page.get_by_role("region", name="Shop")
    expect(shop).to_contain_text("You have 2 coins.")
    expect(shop.get_by_role("listitem").filter(has_text="A tractor")).to_contain_text("Bought")
    if scripts:
        expect(shop).to_contain_text("You buy a tractor")


@pytest.mark.slow
@pytest.mark.parametrize(("more", "awaited"), [((), [2]), (("Wait for everybody",), [1, 2, 3])])
def test_a_gift_to_one_player_waits_for_nobody_else_unless_the_seller_says_so(visit, more, awaited):
    table, page = at_table(visit, basic(market="melon tomato"))
    tap(page, "1 melon", f".?{make.users(table)[2].username}", "Send and wait…", *more, "Send and wait")
    assert list(make.prompts(table)) == awaited


@pytest.mark.slow
def test_on_a_phone_the_best_offer_for_each_card_is_in_sight_and_the_rest_unfold(visit):
    _, page = at_table(visit, SITUATIONS["offers"][0](), height=640)
    accepts = page.get_by_role("button", name="Accept")
    expect(accepts).to_have_count(2)
    for accept in accepts.all():
        expect(accept).to_be_in_viewport(ratio=1)
    page.get_by_role("group", name="Offers for 1 carrot").get_by_text("1 more").click()
    expect(accepts).to_have_count(3)


def test_nothing_moves_when_my_turn_comes(visit):
    game = basic(active=3, market="melon tomato")
    table, page = at_table(visit, game, height=640, reduced_motion="reduce")
    parts = [page.locator(part) for part in ("#opponents", "#stage", ".farm.mine", "#hand")]
    before = [part.bounding_box() for part in parts]
    make.act(table, make.users(table)[3], game.keep().last_action)
    expect(page.get_by_role("heading", name="Your turn to plant")).to_be_visible()
    assert [part.bounding_box() for part in parts] == before


@pytest.mark.slow
def test_taps_on_the_hand_show_before_any_answer_and_are_all_kept(visit):
    table, page = at_table(visit, playing(hands={0: "2 melon pea"}, tractors=(0,)))
    held = []
    page.route(re.compile("tap="), lambda route: held.append(route))
    for name in ("2 melons", "2 melons", "1 pea"):
        page.locator("#hand").get_by_role("button", name=name).click()
    expect(page.get_by_role("button", name="1 pea")).to_have_attribute("aria-pressed", "true")
    expect(page.get_by_role("button", name="2 melons")).to_have_css("translate", "0px -4px")
    assert len(held) == 1
    page.route(re.compile("tap="), lambda route: route.continue_())
    held[0].continue_()
    tap(page, "Plant 1 pea and 2 melons|Plant 2 melons and 1 pea")
    assert make.fresh(table).read_state().hands[0] == ()


@pytest.mark.slow
def test_another_player_s_planting_is_played_back_as_a_moving_card(visit):
    game = basic(active=2)
    table, page = at_table(visit, game)
    make.act(table, make.users(table)[2], game.plant("melon").last_action)
    expect(page.locator("#motions .moving-card.crop-melon")).to_be_visible()


@pytest.mark.slow
def test_an_opponent_at_a_full_table_opens_on_a_tap(visit):
    table, page = at_table(visit, basic(7), height=640)
    tap(page, f"Look at .?{make.users(table)[2].username}")
    expect(page.locator("#drawer").get_by_role("img", name="Field 3, 3 tomatoes, Pays 2 coins")).to_be_in_viewport()


@pytest.mark.slow
def test_a_wasteful_harvest_is_warned_of_before_it_happens(visit):
    table, page = at_table(visit, basic())
    press(page, "#field1")
    expect(page.locator("#drawer .loss")).to_have_text("With 1 more card it would pay 1 coin.")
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
    _, page = at_table(visit, basic())
    for focused in ("#drawer-title", "#open-orders"):
        page.keyboard.press("o")
        expect(page.locator(focused)).to_be_focused()


@pytest.mark.slow
def test_a_standing_order_is_set_by_taps_and_bids_when_the_market_opens(visit):
    game = basic(active=2, top="melon tomato")
    table, page = at_table(visit, game)
    press(page, "#open-orders", "#wish-melon", "#spare-turnip")
    expect(page.locator("#drawer .outcome")).to_contain_text("paying at most 1 card for each. Pay only from 1 turnip.")
    make.act(table, make.users(table)[2], game.plant("melon").last_action)
    expect(page.locator("#stage")).to_contain_text("You offer 1 turnip for 1 melon.")


@pytest.mark.slow
def test_while_an_event_is_coming_the_shop_says_why_not_and_then_the_card_appears_by_itself(visit):
    _, page = at_table(visit, playing(event="tax", coins={0: 5}))
    expect(page.locator("#decision")).to_have_text("An event is coming")
    press(page, "#open-shop")
    expect(page.locator("#buy-seeds")).to_have_attribute("aria-disabled", "true")
    expect(page.locator("#drawer")).to_contain_text("Nobody may harvest or buy until it is over.")
    due_work.process_all_due()
    expect(page.locator("#stage .event")).to_contain_text("Tax")
    expect(page.get_by_role("img", name="4 coins")).to_be_visible()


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
        ("gardener", "#pick-0-melon", 0, 0, "5 melon fertilizer"),
        ("rain", "#pick-1", 0, 1, "3 bean rain"),
    ],
)
def test_a_field_is_picked_sealed_and_changed_when_the_last_answer_is_in(visit, key, control, owner, index, outcome):
    game = SITUATIONS[key][0]()
    table, page = at_table(visit, game)
    press(page, control)
    expect(page.locator("#stage")).to_contain_text(re.compile(f"Your sealed choice is.* field {index + 1}."))
    assert make.fresh(table).read_state().farms == game.state.farms
    assert others_answer(table).farms[owner].fields[index] == field(outcome)
    expect(page.locator("#open-events")).to_be_visible()


@pytest.mark.slow
def test_an_event_card_stays_on_the_board_with_what_it_did_to_me(visit):
    _, page = at_table(visit, SITUATIONS["after the crow"][0](), height=640)
    expect(page.locator("#stage .event").get_by_text("crow eats 1 melon from your field 1")).to_be_in_viewport()


@pytest.mark.slow
def test_the_seed_sale_is_taken_or_passed(visit):
    for control, cards in (("[id^=pick-]", 4), ("#pass", 1)):
        table, page = at_table(visit, SITUATIONS["seed_sale"][0]())
        press(page, control)
        assert len(make.fresh(table).read_state().hands[0]) == cards


@pytest.mark.slow
def test_picks_for_recycling_day_are_ranked_ahead(visit):
    game = event("recycling_day", burnt="4 pea 6 bean")
    table, page = at_table(visit, game)
    press(page, "#rank-bean", "#rank-pea")
    expect(page.locator("#preview")).to_contain_text("the first of these that is left: Bean and Pea")
    press(page, "#take")
    assert others_answer(table).hands[0].count("bean") == game.hand(0).count("bean") + 1


@pytest.mark.slow
def test_on_shopping_day_a_swap_is_proposed_countered_and_accepted(visit):
    table, mine = at_table(visit, playing(3, event="shopping_day", hands={0: "pea", 1: "2 bean"}).turn_event())
    theirs = visit(make.users(table)[1], table.get_absolute_url())
    press(mine, "#to1", "#want-bean", "#want-bean", "#hand-pea", "#propose")
    press(theirs, "[id^=counter]", "#hand-bean", "#hand-bean", "#theirs0", "#propose")
    press(mine, "[id^=accept]", "#pass")
    caught_up(theirs, table)
    press(theirs, "#pass")
    state = others_answer(table)
    assert (state.hands[:2], state.farms[1].tokens) == ((("bean",), ("pea", "bean")), (0, 1))
