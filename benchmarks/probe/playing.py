"""Views that let a fault run play by the rules' own choices, whatever a board looks like."""

from contextlib import suppress
from random import Random
from typing import Any
from urllib.parse import urlencode

from django.http import HttpRequest, HttpResponse, JsonResponse, QueryDict
from django.utils import timezone
from msgspec.structs import replace

from accounts.access import player
from games.boards import boards
from games.boards.jaliz.forms import write_action
from games.bots.contract import Level
from games.models import Table
from games.rules.contract import Prompt, Refusal
from games.tables.clocks import timing
from games.tables.locking import lock_table

GOLF_FIELDS = ("draw", "take", "discard", "place", "turn_up")
GOLF_CELLS = 12


def next_form(request: HttpRequest, code: str) -> HttpResponse:
    """The fields of a move that the signed-in player could make now; none if they are not asked."""
    table = Table.objects.get(code=code)
    _key, rules, policies = table.played
    seat, state, rng = table.seats.get(user=player(request)).number, table.read_state(), Random(table.last_move)
    prompt = next((prompt for prompt in rules.waiting_for(state) if prompt.actor == seat), None)
    if prompt is None:
        return JsonResponse({})
    if table.game == "golf":
        return JsonResponse(rng.choice(_golf_forms(table, state, prompt)))
    return JsonResponse({"move": write_action(policies.decide(Level.NORMAL, rules.view(state, seat), prompt, rng))})


def _golf_forms(table: Table, state: Any, prompt: Prompt) -> list[dict[str, str]]:
    """Every form that the rules would accept."""
    rules, legal = table.played.rules, []
    view = rules.view(state, prompt.actor)
    for form in ({"prompt": prompt.id, name: str(cell)} for name in GOLF_FIELDS for cell in range(GOLF_CELLS)):
        with suppress(Refusal):
            rules.apply(state, prompt.actor, boards()["golf"].read_action(QueryDict(urlencode(form)), view))
            legal.append(form)
    return legal


def last_notices(request: HttpRequest) -> HttpResponse:
    """What became of the signed-in player's latest notices, to explain a mail that did not come."""
    columns = ("kind", "prompt", "created_at", "due_at", "attempts", "sent_at", "message_id", "last_error")
    return JsonResponse(
        {"now": timezone.now(), "notices": list(player(request).notices.order_by("-pk").values(*columns)[:3])}
    )


def shorten_clock(request: HttpRequest, code: str) -> HttpResponse:
    """Leave the signed-in player only so many seconds for a prompt. The deadline is then a real one, stored as any."""
    with lock_table(code) as locked:
        seat = locked.seat_of(player(request))
        if seat.prompt == request.POST["prompt"] and (clock := timing.clock_of(seat)):
            timing.set_clock(seat, replace(clock, left=float(request.POST["seconds"]), since=locked.now, reminded=True))
    return HttpResponse()
