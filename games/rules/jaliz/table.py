"""The former name of `public`."""

from games.rules.jaliz.public import (
    Answer,
    Ask,
    Farm,
    Item,
    Market,
    Offer,
    OpenEvent,
    Phase,
    Pick,
    Question,
    Swap,
    Terms,
    Tokens,
    Window,
    left_of,
    right_of,
)

__all__ = [
    "Answer",
    "Ask",
    "Farm",
    "Item",
    "Market",
    "Offer",
    "OpenEvent",
    "Phase",
    "Pick",
    "Question",
    "Swap",
    "Terms",
    "Tokens",
    "Window",
    "left_of",
    "right_of",
]
