"""Every reason for which Golf refuses options or a move."""

from enum import StrEnum


class RefusalCode(StrEnum):
    SEATS = "seats"
    BOARD_SIZE = "board_size"
    ROUNDS = "rounds"
    LIMIT = "limit"
    ENDLESS = "endless"
    KNOCKOUT_NEEDS_LIMIT = "knockout_needs_limit"

    GAME_OVER = "game_over"
    NOT_YOUR_TURN = "not_your_turn"
    TURN_PASSED = "turn_passed"
    UNKNOWN_ACTION = "unknown_action"
    NO_SUCH_CARD = "no_such_card"
    ALREADY_FACE_UP = "already_face_up"
    DRAW_OR_TAKE_FIRST = "draw_or_take_first"
    PLAY_DRAWN_CARD = "play_drawn_card"
    PLACE_TAKEN_CARD = "place_taken_card"
    TURN_UP_A_CARD = "turn_up_a_card"
