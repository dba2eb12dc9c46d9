"""The hidden stamp of a table's forms: the table's epoch and a one-time id."""

import hashlib
from typing import NamedTuple

from django.http import HttpRequest

from games.play.codes import RefusalCode
from games.rules.contract import Refusal


class Stamp(NamedTuple):
    epoch: int
    once: str


def stamp_of(request: HttpRequest) -> Stamp:
    """A page's forms share one random stamp, so a form's one-time id is made of the stamp and all that it says."""
    epoch = request.POST.get("stamp", "").partition(".")[0]
    said = sorted((name, values) for name, values in request.POST.lists() if name != "csrfmiddlewaretoken")
    return Stamp(number(epoch), hashlib.sha256(ascii((request.user.pk, said)).encode()).hexdigest()[:32])


def number(text: str | None) -> int:
    """A whole number from one of our own form's fields."""
    if text is None or not text.isdecimal() or len(text) > 9:
        raise Refusal(RefusalCode.BAD_FORM)
    return int(text)
