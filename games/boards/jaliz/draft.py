"""A half-made choice, as a short text such as `at:market7 take:pea pay:onion,onion`.

The page sends the draft that it shows as `d`, and the tapped button adds the keys that it changes as `tap`.
"""

import re
from collections.abc import Collection, Iterable
from typing import Final

from django.http import QueryDict

from jaliz_site.integers import whole_number

Change = str | int | Iterable[str | int] | None

LONGEST: Final = 1500
_LASTING: Final = ("show", "ahead", "next")
"""The keys that outlast other players' moves: an open drawer, and the cards being chosen for the next planting."""
_PAIR: Final = re.compile(r"([a-z]{1,8}):([a-z0-9_.,-]*)")


def written(**changes: Change) -> str:
    """Serialize changes to a draft. None, or an empty list, removes a key."""
    return " ".join(f"{key}:{_joined(value)}" for key, value in changes.items())


def _joined(value: Change) -> str:
    return "" if value is None else str(value) if isinstance(value, str | int) else ",".join(map(str, value))


class Draft:
    """The key-value state of a half-made choice.

    It is untrusted and perhaps stale, so each getter keeps only the values that the caller allows.
    """

    def __init__(self, text: str = "") -> None:
        pairs = (_PAIR.fullmatch(word) for word in text.split())
        self._values = {pair[1]: pair[2] for pair in pairs if pair}

    @classmethod
    def from_query(cls, moment: str, query: QueryDict) -> "Draft":
        """Parse the draft in a query string. If the game has moved on, only the `_LASTING` keys are kept."""
        shown, tapped = query.get("d", "")[:LONGEST], query.get("tap", "")[:LONGEST]
        # A tap that changes the cards to plant goes back to the best way of planting them.
        draft = cls(f"{shown} way: {tapped}" if tapped and not tapped.startswith("show:") else f"{shown} {tapped}")
        if draft.word("at") == moment:
            return draft
        return cls(written(at=moment, **{key: draft.word(key) for key in _LASTING}))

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

    def set(self, **changes: Change) -> None:
        self._values |= {key: _joined(value) for key, value in changes.items()}

    def drop(self, *keys: str) -> None:
        for key in keys:
            self._values.pop(key, None)

    def cleared(self, **changes: Change) -> dict[str, Change]:
        """The changes that clear the draft and then apply `changes`."""
        return {**{key: None for key, value in self._values.items() if value and key != "at"}, **changes}
