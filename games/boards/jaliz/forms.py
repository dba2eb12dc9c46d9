"""A move as a form carries it: one field, `move`, that holds the action as JSON.

Each button has its whole action as its value, with the prompt, offer and field contents that its player saw. So one
form serves every button, and a move means the same whenever it arrives.
"""

import re
from functools import reduce
from operator import or_
from typing import Final

import msgspec
from django.http import QueryDict

from games.boards.codes import RefusalCode
from games.rules.contract import Action, Refusal
from games.rules.jaliz import RULES

# Actions are stored, so nothing gets in that an honest one never holds: escapes, huge numbers, endless lists.
_HONEST: Final = re.compile(r'(?!.*[0-9]{10})[a-z0-9_.,:"{}\[\]]{1,8000}')
_DECODER: Final = msgspec.json.Decoder(reduce(or_, RULES.action_types))


def write_action(action: Action) -> str:
    return msgspec.json.encode(action).decode()


def read_action(form: QueryDict) -> Action:
    text = form.get("move", "")
    if not _HONEST.fullmatch(text):
        raise Refusal(RefusalCode.BAD_FORM)
    try:
        action: Action = _DECODER.decode(text)
    except msgspec.DecodeError:
        raise Refusal(RefusalCode.BAD_FORM) from None
    return action
