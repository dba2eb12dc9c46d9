"""One person looking at one table."""

import hashlib
import secrets
from collections.abc import Callable
from functools import cached_property, wraps
from typing import Any, Concatenate, NamedTuple, ParamSpec

from django.contrib.auth.views import redirect_to_login
from django.http import Http404, HttpRequest, HttpResponse
from django.middleware.csrf import get_token
from django.utils.safestring import SafeString, mark_safe

from accounts.models import User
from games.boards import boards, log
from games.models import Seat, Status, Table
from games.play import rows
from games.play.codes import Why
from games.rules.contract import Prompt, Refusal

P = ParamSpec("P")


class Visit:
    """A table as stored, with the visitor's place at it. Raises `Http404` if the table is not theirs to see."""

    def __init__(
        self, request: HttpRequest, table: Table, seats: list[Seat] | None = None, state: Any | None = None
    ) -> None:
        self.request = request
        self.table = table
        self.seats = rows.seats_of(table) if seats is None else seats
        self.user = request.user if isinstance(request.user, User) else None
        own = next((seat for seat in self.seats if self.user and seat.user_id == self.user.pk), None)
        if table.started_at is None or not (table.public or own):
            raise Http404
        # Somebody who has left watches like anybody else, until the game is over.
        self.seat = own if own and (own.is_kept or table.is_over) else None
        self.has_left = own is not None and not own.is_kept
        self.board = boards()[table.game]
        self.rules = table.played.rules
        self.reader = log.reader_at(self.seats, self.seat.number if self.seat else None)
        self.url = table.get_absolute_url()
        self._state = table.read_state() if state is None else state

    @classmethod
    def to(cls, request: HttpRequest, code: str) -> "Visit":
        table = Table.objects.filter(code=code).first()
        if table is None:
            raise Http404
        return cls(request, table)

    @cached_property
    def view(self) -> Any:
        return self.rules.view(self._state, self.reader.seat)

    @cached_property
    def prompts(self) -> tuple[Prompt, ...]:
        return self.rules.waiting_for(self._state) if self.table.status == Status.RUNNING else ()

    @cached_property
    def prompt(self) -> Prompt | None:
        """The visitor's own, if they can answer it now."""
        return next((each for each in self.prompts if each.actor == self.reader.seat and self.may_move), None)

    @property
    def plays(self) -> bool:
        return self.seat is not None and self.table.status == Status.RUNNING

    @property
    def may_move(self) -> bool:
        return self.plays and not self.table.is_paused

    @property
    def keys_enabled(self) -> bool:
        return self.user.keys_enabled if self.user else self.request.session.get("keys_enabled", True)

    @cached_property
    def form_fields(self) -> SafeString:
        stamp = f"{self.table.epoch}.{secrets.token_hex(6)}"
        return mark_safe(
            f'<input type="hidden" name="csrfmiddlewaretoken" value="{get_token(self.request)}">'
            f'<input type="hidden" name="stamp" value="{stamp}">'
        )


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
        raise Refusal(Why.BAD_FORM)
    return int(text)


def sign_in_to_find(
    view: Callable[Concatenate[HttpRequest, P], HttpResponse],
) -> Callable[Concatenate[HttpRequest, P], HttpResponse]:
    """Send a visitor who finds no table to sign in: a link in a mail then works, and tells a stranger nothing."""

    @wraps(view)
    def guarded(request: HttpRequest, /, *args: P.args, **kwargs: P.kwargs) -> HttpResponse:
        try:
            return view(request, *args, **kwargs)
        except Http404:
            if request.user.is_authenticated:
                raise
            return redirect_to_login(request.get_full_path())

    return guarded
