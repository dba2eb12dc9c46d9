import re

import pytest
from playwright.sync_api import expect

from games.models import Control, Table
from games.rules.golf.actions import Take
from games.tables.history import log
from games.tables.locking import lock_table
from games.tables.seats.control import reset_prompt
from tests import make
from tests.browser.listener import Listener, opened
from tests.browser.pages import DESKTOP, PHONE, assert_sound, plain
from tests.rules.golf.building import playing
from tests.services.environment import wait_until

pytestmark = pytest.mark.slow

POINTS = {"joker": -3, "king": 0, "ace": 1, "jack": 11, "queen": 12, **{str(n): n for n in range(2, 11)}}
FACE_DOWN = "?5 ?6 ?7 / ?8 ?10 ?Q"


class Golfer(Listener):
    def go_to(self, row, column):
        for _ in range(8):
            locked = tuple(map(int, re.match(r"Row (\d), column (\d)", self.focus[1]).groups()))
            if locked == (row, column):
                return
            vertical, sideways = ("Down" if locked[0] < row else "Up"), ("Right" if locked[1] < column else "Left")
            self.press("Arrow" + (vertical if locked[0] != row else sideways))
        raise AssertionError("The arrows never got there.")

    def choose_face_down(self, rows, columns):
        for place in ((row + 1, column + 1) for row in range(rows) for column in range(columns)):
            self.go_to(*place)
            if "face down" in self.focus[1]:
                return self.press("Enter")
        raise AssertionError("No card is face down.")


def seated(game, **options):
    """A table of people in the game's state, and the player of its first seat."""
    table = make.running(people=game.state.seats, options={"board": game.state.options.board}, **options)
    return make.put(table, game.state), make.users(table)[0]


def at_table(visit, *boards, deck="3", **browser):
    table, me = seated(playing(*boards, deck=deck, discard="4"))
    page = visit(me, table.get_absolute_url(), **browser)
    if browser.get("java_script_enabled", True):
        expect(page.get_by_role("log")).not_to_be_empty()
    return table, page


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def test_a_whole_game_is_played_by_keyboard_and_ear_alone(visit, worker):
    me = make.player()
    table = make.running(people=[me], bots=1, options={"rounds": 2})
    wait_until(lambda: make.waiting(table), "my turn")
    known, page = table.last_move, visit(me, table.get_absolute_url())
    ear, ways = Golfer(opened(page)), set()
    turn = ear.press("r", r"or take the (\w+)")
    while turn[1]:
        if POINTS[turn[1]] <= 4:
            ways.add("take")
            ear.press("Shift+D", "^Choose a card to replace")
        elif POINTS[ear.press("Space", r"^Choose a card to replace with the (\w+), or discard")[1]] > 5:
            ways.add("discard")
            ear.press("Delete", "^Turn up one")
        else:
            ways.add("keep")
        ear.choose_face_down(2, 3)
        turn = ear.until(r"or take the (\w+)|^The game is over")
        if turn[1] and ear.focus[1].startswith("How round 1 ended"):
            ways.add("go on")
            ear.press("Space", "^Your turn")
        assert not turn[1] or ear.focus == ("button", "Draw a card")
    assert ways == {"take", "discard", "keep", "go on"}
    assert ear.focus[0] == "heading"

    seat = make.users(make.fresh(table)).index(me)
    reader = log.reader_at(make.seats(table), seat)
    lines = log.lines(table, reader, log.entries(table, after=known, most=1000))
    steps = [plain(sentence) for line in lines for sentence in line.sentences]
    not_in_the_log = r"\w+ bot: |The game has started|Your (last )?turn|Choose a card|Turn up one"
    told = [sentence for sentence in ear.heard if not re.match(not_in_the_log, sentence)]
    assert told == steps[: steps.index(told[-1]) + 1], "each step is announced once, in order"


def test_the_turn_opens_with_a_menu_of_four(visit):
    _, page = at_table(visit, FACE_DOWN, FACE_DOWN)
    ear, menu = Golfer(page), []
    button(page, "Draw a card").focus()
    for _ in range(4):
        menu.append(ear.focus[1])
        ear.press("ArrowDown")
    assert menu == ["Draw a card", "Take the 4", "Your board", "The other board"]


def test_the_menu_is_a_toolbar_so_that_a_screen_reader_goes_on_passing_the_keys(visit):
    _, page = at_table(visit, FACE_DOWN, FACE_DOWN)
    expect(page.get_by_role("toolbar").get_by_role("button", name="Draw a card")).to_be_visible()


def test_an_update_is_one_announcement_which_a_screen_reader_cannot_shuffle(visit):
    _, page = at_table(visit, FACE_DOWN, FACE_DOWN)
    region = page.get_by_role("log")
    page.keyboard.press("Space")
    expect(region.locator("*").last).to_have_text(["You draw a 3. Choose a card to replace with the 3, or discard it."])
    expect(region).to_have_accessible_name("")


def test_closing_the_list_of_keys_announces_what_happened_meanwhile_and_nothing_older(visit):
    table, page = at_table(visit, FACE_DOWN, FACE_DOWN)
    ear, region = Golfer(page), page.locator("#announcer")
    ear.press("d", "^The top discard")
    ear.press("?")
    assert ear.focus == ("button", "Close")
    make.act(table, make.users(table)[0], Take(make.prompts(table)[0].id))
    expect(page.locator("#held")).to_be_attached()
    expect(region).to_be_empty()
    ear.press("Escape", "^You take the 4")
    expect(region).not_to_contain_text("The top discard")


def test_the_keys_that_ask_are_answered_and_one_repeats_the_last(visit):
    _, page = at_table(visit, "9 ?9 K / ?J ?2 ?A", FACE_DOWN)
    ear = Golfer(page)
    ear.press("d", r"^The top discard is a 4\.$")
    ear.press("e", r"^You have 2 cards face up\. \S+ has 0 cards face up\. The deck has 95 cards\.$")
    ear.press("t", r"^It is your turn\.$")
    ear.press("s", "^Your board shows 9")
    ear.press("r", "^Your board shows 9")
    ear.press("Delete", "^Your turn: draw")
    ear.press("?")
    expect(page.get_by_role("dialog")).to_contain_text("Take the top discard")
    ear.press("Escape")
    ear.press("Alt+o")
    expect(page.get_by_role("heading", name="Table options")).to_be_visible()


@pytest.mark.parametrize("language", ["en", "fa"])
def test_a_board_is_one_tab_stop_and_is_never_mirrored(visit, language):
    _, page = at_table(visit, FACE_DOWN, FACE_DOWN, language=language)
    page.keyboard.press("Space")
    expect(page.locator("#cards-0-0")).to_be_focused()
    page.keyboard.press("ArrowRight")
    page.keyboard.press("ArrowDown")
    assert page.locator(":focus").bounding_box()["x"] > page.locator("#cards-0-0").bounding_box()["x"]
    page.keyboard.press("Tab")
    expect(page.locator("#cards-1-0")).to_be_focused()
    page.keyboard.press("Shift+Tab")
    expect(page.locator("#cards-0-4")).to_be_focused()


def test_another_player_s_board_is_chosen_from_a_list(visit):
    table, page = at_table(visit, FACE_DOWN, FACE_DOWN, "K ?6 ?7 / ?8 ?10 ?Q")
    ear = Golfer(page)
    ear.press("Shift+V")
    ear.press("ArrowDown")
    assert ear.focus == ("button", make.seats(table)[2].name)
    ear.press("Enter")
    assert ear.focus[1] == "Row 1, column 1: king"
    ear.press("v")
    assert ear.focus[1] == "Row 1, column 1: face down"


@pytest.mark.parametrize(("d", "shift_d", "v"), [("ی", "ي", "ر"), ("ي", "]", "ر")], ids=["persian", "arabic"])
def test_the_keys_work_under_another_layout(visit, d, shift_d, v):
    _, page = at_table(visit, FACE_DOWN, FACE_DOWN)
    ear, keyboard = Golfer(page), page.context.new_cdp_session(page)

    def press(key, code, shift=False):
        for kind in ("keyDown", "keyUp"):
            keyboard.send("Input.dispatchKeyEvent", {"type": kind, "key": key, "code": code, "modifiers": 8 * shift})

    press(d, "KeyD")
    ear.until("^The top discard")
    press(v, "KeyV")
    assert ear.focus[1].startswith("Row 1, column 1")
    press(shift_d, "KeyD", shift=True)
    ear.until("^You take the 4")
    press("؟", "Slash", shift=True)
    expect(page.get_by_role("dialog")).to_be_visible()


def test_keys_leave_a_text_box_and_a_focused_button_alone_and_can_be_switched_off(visit):
    table, page = at_table(visit, FACE_DOWN, FACE_DOWN, width=DESKTOP)
    ear, before = Golfer(page), table.last_move
    page.get_by_role("textbox").press_sequentially("D d")
    expect(page.get_by_role("textbox")).to_have_value("D d")
    button(page, "Whose turn").focus()
    ear.press("Space", "^It is your turn")
    assert ear.heard == ["It is your turn."]
    ear.press("?")
    with page.expect_navigation():
        button(page, "Switch the keys off").click()
    page.keyboard.press("Shift+D")
    button(page, "Draw a card").click()
    expect(button(page, "Discard the 3")).to_be_visible()
    assert make.fresh(table).last_move == before + 1


def test_the_focus_stays_on_a_card_through_another_player_s_move(visit):
    table, page = at_table(visit, FACE_DOWN, FACE_DOWN, FACE_DOWN)
    ear = Golfer(page)
    ear.press("Shift+D", "^Choose a card")
    ear.go_to(2, 2)
    ear.press("Enter", "goes on the discard pile")
    assert ear.focus[1] == "Row 2, column 2: 4"
    make.step(table), make.step(table)
    ear.until("(discards|replaces)")
    assert ear.focus[1] == "Row 2, column 2: 4"


@pytest.mark.parametrize("scripts", [True, False])
def test_a_turn_takes_three_taps_and_reloading_never_draws_again(visit, scripts):
    _, page = at_table(visit, "?K ?6 ?7 / ?8 ?10 ?Q", FACE_DOWN, deck="J 2", java_script_enabled=scripts)
    button(page, "Draw a card").click()
    expect(button(page, "Discard the jack")).to_be_visible()
    page.reload()
    button(page, "Discard the jack").click()
    expect(page.locator("#golf-question")).to_contain_text("Turn up")
    button(page, "Row 1, column 1: face down").click()
    expect(page.get_by_role("img", name="Row 1, column 1: king")).to_be_visible()


@pytest.mark.parametrize(
    ("width", "scheme", "language"), [(PHONE, "light", "en"), (PHONE, "dark", "fa"), (DESKTOP, "dark", "ar")]
)
def test_every_phase_of_the_largest_table_is_sound(visit, width, scheme, language):
    nearly_done = "7 7 7 7 / * K A 10 / J Q 2 3 / 4 5 6 ?8"
    others = [f"{rank} 9 ?2 ?3 / ?4 {rank} ?5 ?6 / ?8 ?10 {rank} ?J / ?Q ?K ?A ?*" for rank in "23456"]
    table, me = seated(playing(nearly_done, *others, deck="Q", discard="9", rounds=2, limit=45, knockout=True))
    page = visit(me, table.get_absolute_url(), width=width, color_scheme=scheme, language=language)

    def check(shown):
        expect(page.locator(shown)).to_be_visible()
        page.wait_for_function("() => !document.getAnimations().length")
        assert_sound(page)

    check("#draw")
    page.keyboard.press("Shift+V")
    check("#visit-5")
    page.keyboard.press("Escape")
    page.locator("#draw").focus()
    for control, shown in (("#draw", "#discard"), ("#discard", "#pile")):
        page.locator(control).click()
        check(shown)
    page.locator("#cards-0-15").click()
    check("#seat-1.active")
    make.act(table, make.users(table)[1], Take(make.prompts(table)[1].id))
    check("#held")
    make.play_until(table, lambda table: table.is_over or table.read_state().round == 2)
    check("#golf-ending-1[open]")
    make.play_out(table)
    check("#result")


def test_on_a_phone_the_decision_and_a_board_of_sixteen_are_on_screen_together(visit):
    board = " ".join("?" + rank for rank in "2345678923456789")
    table, page = at_table(visit, *[board] * 6)
    Table.objects.update(pace_hours=24)
    with lock_table(table.pk) as locked:
        for seat in locked.seats:
            reset_prompt(seat)
    page.reload()
    page.keyboard.press("Space")
    for part in ("#timing", "#golf-question", "#discard", "#held", "#cards-0-0", "#cards-0-15"):
        expect(page.locator(part)).to_be_in_viewport(ratio=1)


@pytest.mark.parametrize("players", [4, 6])
def test_a_tag_leaves_an_opponents_points_in_sight(visit, players):
    table, me = seated(playing(*["?5 ?6 ?7 / ?8 ?10 Q"] * players, deck="3", discard="4"))
    table.seats.exclude(user=me).update(control=Control.RESIGNED)
    page = visit(me, table.get_absolute_url(), width=PHONE, height=640)
    seat, points, tag = (page.locator(f"#seat-1 {part}").bounding_box() for part in ("", "[data-short]", ".golf-tag"))
    assert seat["x"] <= points["x"] < points["x"] + points["width"] <= tag["x"]
    assert tag["x"] + tag["width"] <= seat["x"] + seat["width"] + 1
