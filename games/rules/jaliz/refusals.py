"""The codes with which the rules refuse an action or a set of options."""

from enum import StrEnum, auto

from games.rules.contract import Refusal


class Code(StrEnum):
    """A refusal code. A comment names the details that come with it. Fields count from 0."""

    TOO_FEW_SEATS = auto()  # least
    TOO_MANY_SEATS = auto()  # most
    TOO_MANY_FOR_ADVANCED = auto()  # most
    NUMBER_OUT_OF_RANGE = auto()  # name, least, most
    TRACTOR_PLANTS_FEWER = auto()
    TOO_FEW_CROPS = auto()  # seats, least
    DECK_TOO_SMALL = auto()  # seats, cards, least

    GAME_OVER = auto()
    NOT_A_PLAYER = auto()
    UNKNOWN_ACTION = auto()
    NOT_ASKED = auto()
    STALE_PROMPT = auto()
    WRONG_ANSWER = auto()
    CANNOT_PASS = auto()
    EVENT_COMING = auto()
    EVENT_UNDER_WAY = auto()
    NOT_YOUR_TURN = auto()
    NOT_BETWEEN_TURNS = auto()
    CANNOT_PLANT_AHEAD = auto()

    NO_SUCH_FIELD = auto()
    FIELD_EMPTY = auto()  # field
    FIELD_FROZEN = auto()  # field
    FIELD_TAKEN = auto()  # field, crop
    FIELD_CHANGED = auto()  # field
    PLAN_MISMATCH = auto()
    NOT_IN_HAND = auto()
    TOO_FEW_CARDS = auto()  # least
    TOO_MANY_CARDS = auto()  # most
    EMPTY_HANDED = auto()

    TOO_FEW_COINS = auto()  # price, coins
    ALREADY_BOUGHT = auto()
    SOLD_OUT = auto()
    ALREADY_FERTILIZED = auto()
    NO_CARDS_LEFT = auto()

    MARKET_CLOSED = auto()
    NOT_YOUR_MARKET = auto()
    OWN_MARKET = auto()
    NO_CARDS_NAMED = auto()
    NOT_ON_MARKET = auto()
    CROP_NOT_IN_PLAY = auto()
    TOKEN_NOT_HELD = auto()
    TOKEN_NOT_THEIRS = auto()
    NO_SUCH_SEAT = auto()
    OFFER_GONE = auto()
    NOT_YOUR_OFFER = auto()
    SAME_OFFER = auto()
    OFFERS_CLASH = auto()
    TOO_MANY_OFFERS = auto()  # most
    NO_MORE_OFFERS = auto()  # most
    ALREADY_CALLED = auto()
    NO_MORE_WAITS = auto()
    WINDOW_CLOSED = auto()
    TOO_MANY_ASKS = auto()  # most
    PRICE_TOO_HIGH = auto()  # most
    NO_ROOM_FOR_PRICE = auto()
    ASK_GONE = auto()
    ASK_NOT_FOR_YOU = auto()
    FALLBACK_INCOMPLETE = auto()

    NOT_AN_OPTION = auto()
    NOT_IN_BURNT_PILE = auto()
    NOT_SHOPPING_DAY = auto()
    EMPTY_SWAP = auto()
    SWAP_GONE = auto()
    NOT_YOUR_SWAP = auto()
    TOO_MANY_SWAPS = auto()  # most


def require(condition: object, code: Code, **details: int | str) -> None:
    if not condition:
        raise Refusal(code, **details)
