"""A half-made choice, as a short text such as `at:market7 take:pea pay:onion,onion`.

The page sends the draft that it shows as `d`, and the tapped button adds the keys that it changes as `tap`.
"""

import re
from collections.abc import Collection, Iterable, Sequence
from typing import Final

from django.http import QueryDict

from games.rules.jaliz.crops import Cards

Change = str | int | Iterable[str | int] | None

LONGEST: Final = 1500
_PAIR: Final = re.compile(r"([a-z]{1,8}):([a-z0-9_.,-]*)")


def written(**changes: Change) -> str:
    """None, or nothing at all, removes a key."""
    return " ".join(f"{key}:{_joined(value)}" for key, value in changes.items())


def _joined(value: Change) -> str:
    return "" if value is None else str(value) if isinstance(value, str | int) else ",".join(map(str, value))


def whole_number(text: str) -> int | None:
    return int(text) if text.isdecimal() and len(text) < 10 else None


def within(wanted: Iterable[str], available: Sequence[str], most: int = 99) -> Cards:
    """Those of the wanted cards that are there to be had."""
    left = list(available)
    found: list[str] = []
    for card in wanted:
        if card in left and len(found) < most:
            left.remove(card)
            found.append(card)
    return tuple(found)


class Draft:
    """Untrusted and perhaps stale, so every reading is held to what the caller says is possible."""

    def __init__(self, text: str = "") -> None:
        pairs = (_PAIR.fullmatch(word) for word in text.split())
        self._values = {pair[1]: pair[2] for pair in pairs if pair}

    @classmethod
    def at(cls, moment: str, query: QueryDict) -> "Draft":
        """A choice begun at another moment of the game is dropped. An open drawer stays open."""
        draft = cls(f"{query.get('d', '')[:LONGEST]} {query.get('tap', '')[:LONGEST]}")
        return draft if draft.word("at") == moment else cls(written(at=moment, show=draft.word("show")))

    def __str__(self) -> str:
        return " ".join(f"{key}:{value}" for key, value in self._values.items() if value)

    def word(self, key: str) -> str:
        return self._values.get(key, "")

    def words(self, key: str) -> list[str]:
        return [word for word in self.word(key).split(",") if word]

    def number(self, key: str) -> int | None:
        return whole_number(self.word(key))

    def numbers(self, key: str, among: Collection[int]) -> tuple[int, ...]:
        named = dict.fromkeys(map(whole_number, self.words(key)))
        return tuple(number for number in named if number is not None and number in among)

    def cards(self, key: str, among: Sequence[str], most: int = 99) -> Cards:
        return within(self.words(key), among, most)

    def cleared(self, **changes: Change) -> dict[str, Change]:
        """The changes that start afresh from these."""
        return {**{key: None for key, value in self._values.items() if value and key != "at"}, **changes}
