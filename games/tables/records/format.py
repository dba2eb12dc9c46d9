"""What a record holds. Options, actions and happenings are each game's own, and are read by its rules."""

from datetime import datetime
from typing import Annotated, Final, Literal

from msgspec import Meta, Raw

from games.rules.contract import Record, Result

NAME: Final = "jaliz-record"
VERSION: Final = 1
WITH_START: Final = 2
"""The version of a practice game's record, which adds `start`. Every other record is still written as version 1."""
MOST_BYTES: Final = 16 * 1024 * 1024

Hex32 = Annotated[str, Meta(pattern=r"^\s*[0-9a-fA-F]{64}\s*$")]


class Player(Record, frozen=True):
    name: str
    bot: str | None


class RecordedMove(Record, frozen=True):
    number: Annotated[int, Meta(ge=1, le=2**31)]
    at: datetime
    seat: Annotated[int, Meta(ge=-1, le=99)]
    origin: str
    action: Raw
    happenings: Raw


class GameRecord(Record, frozen=True):
    format: str
    version: int
    game: str
    title: str
    started_at: datetime
    ended_at: datetime
    ending: Literal["played", "as_it_stood", "void", "cancelled", "abandoned"]
    seed_hash: Hex32
    seed: Hex32
    options: Raw
    players: tuple[Player, ...]
    result: Result | None
    moves: tuple[RecordedMove, ...]
    start: Raw = Raw()


class BadRecord(Exception):
    """Why a file is not the true record of a game, in a sentence that is safe to print."""

    def __init__(self, reason: str) -> None:
        super().__init__(printable(reason))


def printable(text: str, most: int = 400) -> str:
    """Text from a file, which could otherwise flood a terminal or send it commands."""
    cut = text if len(text) <= most else f"{text[: most // 2]} ... {text[-most // 2 :]}"
    return "".join(letter if letter.isprintable() or letter == "\u200c" else "?" for letter in cut)
