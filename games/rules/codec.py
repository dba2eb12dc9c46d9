"""Converts a game's records to and from JSON."""

import operator
from collections.abc import Iterable
from functools import cache, reduce
from typing import Any

import msgspec

from games.rules.contract import Action, Happening, Rules


def to_json(record: object) -> str:
    return msgspec.json.encode(record).decode()


def _any_of(types: Iterable[type]) -> Any:
    return reduce(operator.or_, types)


class Codec:
    """Reads one game's records. Each method raises `msgspec.DecodeError` for text that is not such a record."""

    def __init__(self, rules: Rules[Any, Any, Any]) -> None:
        happening = _any_of(rules.happening_types)
        self._options = msgspec.json.Decoder(rules.options_type)
        self._state = msgspec.json.Decoder(rules.state_type)
        self._action = msgspec.json.Decoder(_any_of(rules.action_types))
        self._happenings = msgspec.json.Decoder(list[happening])  # type: ignore[valid-type]

    def options(self, text: str | bytes) -> Any:
        return self._options.decode(text)

    def state(self, text: str | bytes) -> Any:
        return self._state.decode(text)

    def action(self, text: str | bytes) -> Action:
        return self._action.decode(text)

    def happenings(self, text: str | bytes) -> list[Happening]:
        return self._happenings.decode(text)


@cache
def codec(rules: Rules[Any, Any, Any]) -> Codec:
    return Codec(rules)
