"""Reading whom a host means by what they type or paste into the invitation box."""

import re
from typing import NamedTuple

from games.boards.codes import RefusalCode
from games.rules.contract import Refusal

LONGEST_TYPED = 2000
MOST_AT_ONCE = 10

_QUOTED_NAME = re.compile(r'"[^"]*"(?=\s*<)')
_SEPARATOR = re.compile(r"[,;،؛\n]")
_BETWEEN_WORDS = re.compile(r"""[\s<>()\[\]":«»]+""")


class Invitees(NamedTuple):
    names: list[str]
    addresses: list[str]


def read(typed: str) -> Invitees:
    """Players' names and email addresses, in any mix, also as a mail program copies them: `A Name <a@example.org>`."""
    if len(typed) > LONGEST_TYPED:
        raise Refusal(RefusalCode.TOO_MANY_INVITEES)
    names, addresses = [], []
    for part in _SEPARATOR.split(_QUOTED_NAME.sub("", typed)):
        if found := [word.strip(".'") for word in _BETWEEN_WORDS.split(part) if "@" in word[1:]]:
            addresses += found
        elif part.strip() and "<" not in typed:  # In `Doe, Jo <jo@example.org>`, Doe is no player.
            names.append(part.strip())
    if len(names) + len(addresses) > MOST_AT_ONCE:
        raise Refusal(RefusalCode.TOO_MANY_INVITEES)
    if not names and not addresses:
        raise Refusal(RefusalCode.NO_SUCH_PLAYER)
    return Invitees(list(dict.fromkeys(names)), list(dict.fromkeys(addresses)))
