"""What every game's page does: taps, playback, taking back, the chat and announcements. Mostly shown with Golf."""

import re
import time

import pytest
from playwright.sync_api import expect

from games.lobby import rematch
from games.models import Message
from games.rules.golf.actions import Place, Take
from games.tables import chat
from tests import make
from tests.browser import jaliz_player
from tests.browser.pages import assert_sound
from tests.browser.test_golf import FACE_DOWN, at_table, button, seated
from tests.rules.golf.building import playing
from tests.rules.jaliz import build as jaliz

pytestmark = pytest.mark.slow


def hold_moves(page):
    """Keep each move's request from the server until the test lets it go on."""
    held = []
    page.route("**/move/", lambda route: held.append(route))
    return held


def release(page, held):
    while not held:
        page.wait_for_timeout(10)
    held.pop().continue_()


def waiting_page(visit, **browser):
    """A table at which the first seat is to play, and the second seat's page."""
    table, first = seated(playing(FACE_DOWN, FACE_DOWN, deck="3", discard="4"))
    table.seats.update(seen_move=table.last_move)
    return table, first, visit(make.users(table)[1], table.get_absolute_url(), **browser)


def test_taps_show_at_once_and_are_kept_while_the_answer_is_on_its_way(visit):
    _, page = at_table(visit, FACE_DOWN, FACE_DOWN)
    held = hold_moves(page)
    button(page, "Take the 4").click()
    page.get_by_role("grid", name="Your board").get_by_role("img", name="Row 2, column 1").click()
    expect(page.locator(".pressed")).to_have_count(2)
    release(page, held)
    release(page, held)
    expect(page.get_by_role("img", name="Row 2, column 1: 4")).to_be_visible()
    expect(page.locator(".pressed")).to_have_count(0)


def test_cards_chosen_in_quick_succession_show_as_chosen_before_any_answer_and_all_count(visit):
    _, page = jaliz_player.at_table(visit, jaliz.playing(hands={0: "melon pea bean"}))
    held = []
    page.route(re.compile(r"/t/\w+/\?"), lambda route: held.append(route))
    for card in ("1 melon", "1 pea"):
        page.get_by_role("button", name=re.compile(f"^{card}")).click()
    expect(page.get_by_role("button", pressed=True)).to_have_count(2)
    assert len(held) == 1
    release(page, held)
    release(page, held)
    expect(page.locator("#stage")).to_contain_text("Plant 1 pea in field 1. Plant 1 melon in field 2.")


@pytest.mark.parametrize("key", ["Space", "Enter"])
def test_a_second_press_or_a_held_key_does_not_play_the_card_that_was_drawn(visit, key):
    table, page = at_table(visit, FACE_DOWN, FACE_DOWN)
    before = table.last_move
    # The page's clock stands still, so the second press is a quick one on any machine.
    page.evaluate("() => { window.now = 1e6; performance.now = () => window.now; }")
    page.keyboard.press(key)
    expect(button(page, "Row 1, column 1: face down")).to_be_focused()
    page.keyboard.down(key)
    if key == "Enter":
        page.evaluate("window.now += 5000")
        page.keyboard.down(key)
    page.keyboard.up(key)
    expect(page.locator(".pressed")).to_have_count(0)
    assert make.fresh(table).last_move == before + 1
    page.evaluate("window.now += 5000")
    page.keyboard.press(key)
    expect(page.get_by_role("img", name="Row 1, column 1: 3")).to_be_visible()


def test_a_turn_that_opens_by_page_load_has_the_focus_and_is_announced_with_the_start(visit):
    _, page = at_table(visit, FACE_DOWN, FACE_DOWN)
    expect(button(page, "Draw a card")).to_be_focused()
    expect(page.get_by_role("log")).to_have_text("The game has started. Your turn: draw from the deck, or take the 4.")


def watch_flights(page):
    """Note the text of each card that is shown in flight."""
    page.evaluate(
        """() => { window.flown = []; new MutationObserver((changes) => changes.forEach(({ addedNodes }) =>
             addedNodes.forEach((node) => node.matches(".picture") && flown.push(node.textContent.trim()))
           )).observe(motions, { childList: true }); }"""
    )


def test_cards_fly_in_order_for_another_players_turn_and_for_mine_and_nothing_jumps(visit):
    table, first, page = waiting_page(visit)
    parts = [page.locator(part) for part in ("[data-part=own]", "[data-part=opponent]", "#golf-piles")]
    places = [part.bounding_box() for part in parts]
    watch_flights(page)
    make.act(table, first, Take(make.prompts(table)[0].id, cell=2))
    page.wait_for_function("() => flown.length === 3")
    assert [part.bounding_box() for part in parts] == places
    button(page, "Take the 7").click()
    page.wait_for_function("() => flown.length === 4")
    assert page.evaluate("flown") == ["4", "7", "4", "7"]
    expect(page.locator("#motions > *")).to_have_count(0)


def test_nothing_flies_with_reduced_motion(visit):
    table, first, page = waiting_page(visit, reduced_motion="reduce")
    watch_flights(page)
    make.act(table, first, Take(make.prompts(table)[0].id, cell=2))
    button(page, "Take the 7").click()
    expect(page.locator("#golf-question")).to_contain_text("replace with the 7")
    assert page.evaluate("flown") == []


def test_what_i_missed_plays_only_when_asked_and_on_the_board_as_it_was(visit):
    table = make.step(make.running())
    me = make.users(table)[1]
    table.seats.update(seen_move=1)
    make.play_until(table, lambda table: make.waiting(table)[0].user == me)
    page = visit(me, table.get_absolute_url())
    expect(page.locator("#steps > *, #motions > *")).to_have_count(0)
    page.locator(".menu summary").click()
    assert page.locator(".menu-sheet :is(a, button)").count() <= 7
    button(page, "What has happened").click()
    page.get_by_text("Since your last visit").click()
    page.get_by_role("link", name="Watch it all").click()
    expect(page.locator("#replay-place")).to_have_text(f"Move {table.last_move} of {table.last_move}")
    expect(page.get_by_role("link", name="Back to the table")).to_be_focused()


@pytest.mark.parametrize("scripts", [True, False])
def test_a_move_is_taken_back(visit, scripts):
    table = make.running()
    page = visit(make.waiting(table)[0].user, table.get_absolute_url(), java_script_enabled=scripts)
    page.get_by_role("button", name=re.compile("^Take the")).click()
    button(page, "Take back").click()
    expect(button(page, "Draw a card")).to_be_visible()
    expect(button(page, "Take back")).to_have_count(0)
    expect(page.locator("#log .undone")).to_contain_text("You take the")


def test_each_round_s_ending_stays_until_i_go_on_while_the_others_play(visit):
    table = make.running(options={"board": 4})
    me = make.users(table)[0]
    page = visit(me, table.get_absolute_url(), reduced_motion="reduce")
    for number in (1, 2):
        make.play_until(table, lambda table, number=number: table.read_state().round > number)
        ending = page.get_by_role("grid", name=f"Your board at the end of round {number}")
        expect(ending).to_be_visible()
        make.play_until(table, lambda table: make.waiting(table)[0].user == me)
        page.reload()
        expect(ending).to_be_visible()
        expect(page.locator(".golf-endings")).to_contain_text("Ended the round with")
        page.get_by_text("Go on").click()
        expect(button(page, "Draw a card")).to_be_focused()
        page.reload()
        expect(ending).to_be_hidden()


def test_a_player_who_waits_when_a_round_ends_keeps_a_focus(visit):
    table = make.running(options={"board": 4})
    page = visit(make.users(table)[1], table.get_absolute_url())
    page.keyboard.press("v")
    make.play_until(table, lambda table: table.read_state().round > 1)
    expect(page.locator("#golf-go-on")).to_be_focused()
    expect(page.locator("#motions .cover")).to_have_count(0)


def test_the_chat_is_a_drawer_that_counts_what_is_unread_and_reaches_its_first_message(visit):
    table, first, page = waiting_page(visit)
    Message.objects.bulk_create(Message(table=table, user=first, text=f"Line {n}.") for n in range(1, 60))
    chat.say(table.pk, first, "Line 60.")
    page.get_by_role("button", name="Chat Unread: 50").click()
    expect(page.get_by_text("Line 60.", exact=False).first).to_be_in_viewport()
    assert_sound(page)
    page.keyboard.press("Escape")
    expect(button(page, "Chat")).to_be_focused()
    page.reload()
    chat.say(table.pk, first, "Line 61.")
    button(page, "Chat Unread: 1").click()
    page.get_by_role("link", name="Earlier messages").click()
    expect(page.get_by_text("Line 1.")).to_be_visible()
    assert_sound(page)


def test_a_table_with_only_bots_has_no_chat_and_a_touch_screen_no_keys(visit):
    me = make.player(verified_address="")
    page = visit(me, make.running(people=[me], bots=1).get_absolute_url(), has_touch=True, is_mobile=True)
    expect(page.get_by_text(re.compile("Chat|Confirm your email|Check the deal"))).to_have_count(0)
    expect(button(page, "Whose turn")).not_to_be_in_viewport(ratio=0.1)


def test_the_end_and_a_rematch_offer_are_announced_and_sounds_are_off_until_asked_for(visit):
    table = make.running(options={"board": 4, "rounds": 1})
    me, other = make.users(table)
    page = visit(me, table.get_absolute_url())
    page.add_init_script(
        "OscillatorNode.prototype.start = OscillatorNode.prototype.stop = () => (window.sounded = true)"
    )
    page.reload()
    page.locator(".menu summary").click()
    make.act(table, me, Take(make.prompts(table)[0].id))
    make.act(table, me, Place(make.prompts(table)[0].id, 0))
    make.play_out(table)
    expect(page.locator("#verdict")).to_be_focused()
    assert not page.evaluate("window.sounded")
    page.locator(".menu summary").click()
    button(page, "Sounds").click()
    page.wait_for_function("() => window.sounded")
    rematch.ask(table.pk, other)
    expect(page.get_by_role("log")).to_contain_text("offers a rematch")
    page.reload()
    expect(page.locator("#sounds")).to_have_attribute("aria-pressed", "true")


def test_the_link_to_a_move_is_copied_with_who_can_open_it(visit):
    table = make.step(make.running())
    address = f"{table.get_absolute_url()}replay/"
    page = visit(make.users(table)[0], address, permissions=["clipboard-read", "clipboard-write"])
    page.get_by_role("link", name="Link to this move").click()
    expect(page.locator("#toast")).to_have_text("The link is copied. Only this table's players can open the link.")
    assert page.evaluate("navigator.clipboard.readText()").endswith(f"{address}?move=2&view=0")


def test_a_phrase_takes_one_tap_and_shows_at_its_writers_face_over_no_control(visit):
    table, first, page = waiting_page(visit)
    firsts = visit(first, table.get_absolute_url(), reduced_motion="reduce")
    expect(firsts.locator("[data-seated='1'].present")).to_be_visible()
    for _ in range(2):
        button(page, "Chat").click()
        button(page, "Good luck!").click()
        expect(page.locator("#bubbles")).to_contain_text("Good luck!")
        page.evaluate("bubbles.replaceChildren()")
    assert Message.objects.count() == 2
    chat.say_phrase(table.pk, make.users(table)[1], "nice")
    bubble = firsts.locator("#bubbles p", has_text="Nice one!")
    assert bubble.evaluate(
        """(bubble) => { const a = bubble.getBoundingClientRect();
             const gap = (b) => Math.max(a.left - b.right, b.left - a.right, a.top - b.bottom, b.top - a.bottom);
             const gapTo = (element) => gap(element.getBoundingClientRect());
             return gapTo(document.querySelector("#seat-1 .golf-name")) < 10
               && [...board.querySelectorAll("button")].every((control) => gapTo(control) >= 0); }"""
    )
    expect(firsts.get_by_role("log")).to_contain_text("Nice one!")


def test_the_second_half_of_a_double_tap_on_a_phrase_does_not_reach_the_board(visit):
    _table, page = at_table(visit, FACE_DOWN, FACE_DOWN, width=360, height=640)
    page.locator("[data-drawer=chat-panel]").first.click()
    phrase = page.locator("#chat-panel").get_by_role("button", name="Good luck!")
    phrase.hover()
    page.evaluate("reached = 0; document.querySelector('.table-play').addEventListener('click', () => reached++)")
    box, start, session = phrase.bounding_box(), time.time(), page.context.new_cdp_session(page)

    def tap(after):
        place = {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2, "timestamp": start + after}
        for kind in ("mousePressed", "mouseReleased"):
            session.send("Input.dispatchMouseEvent", {"type": kind, "button": "left", "clickCount": 1, **place})
        expect(page.locator("#chat-panel")).to_be_hidden()
        return page.evaluate("reached")

    assert [tap(0), tap(0.3), tap(1)] == [0, 0, 1]
