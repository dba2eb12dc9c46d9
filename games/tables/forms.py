"""The hidden `stamp` field of a table's forms: the epoch, to detect a stale form, and an idempotency key."""

import hashlib
from typing import NamedTuple

from django.http import HttpRequest

from games.boards.codes import RefusalCode
from games.rules.contract import Refusal
from jaliz_site.integers import whole_number


class Stamp(NamedTuple):
    epoch: int
    once: str


def stamp_of(request: HttpRequest) -> Stamp:
    """A posted form's epoch and idempotency key. A page's forms share a stamp, so the key also hashes the fields."""
    epoch = request.POST.get("stamp", "").partition(".")[0]
    said = sorted((name, values) for name, values in request.POST.lists() if name != "csrfmiddlewaretoken")
    return Stamp(required_number(epoch), hashlib.sha256(ascii((request.user.pk, said)).encode()).hexdigest()[:32])


def required_number(text: str | None) -> int:
    """The whole number in a hidden field, or a refusal."""
    if (found := whole_number(text)) is None:
        raise Refusal(RefusalCode.BAD_FORM)
    return found
