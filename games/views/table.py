"""A started table's page, whole or as the parts that have changed."""

from typing import Any, NamedTuple

from django.http import Http404, HttpRequest, HttpResponse, QueryDict
from django.shortcuts import render
from django.template.loader import render_to_string
from django.utils import timezone
from django.utils.cache import add_never_cache_headers
from django.utils.safestring import SafeString
from django.views.decorators.http import require_safe

from games.boards import log
from games.boards.contract import Scene
from games.models import Block, Message, Notice, Seat, Table
from games.notices import inbox
from games.play import hints, rows
from games.play.sitting import Sitting, read_orders
from games.views import hint, result, standing
from games.views.lobby import waiting_room
from games.views.poll import poll_url
from games.views.visit import Visit, sign_in_to_find

CHAT_LINES = 50
CATCH_UP_LINES = 8


class Known(NamedTuple):
    """What an open page already shows, from the header that its script sends."""

    epoch: int = -1
    move: int = 0
    chat: int = -1

    @classmethod
    def by(cls, request: HttpRequest) -> "Known":
        parts = request.headers.get("X-Known", "").split(".")
        if len(parts) == 3 and all(part.isdecimal() and len(part) < 10 for part in parts):
            return cls(*map(int, parts))
        return cls()


@require_safe
@sign_in_to_find
def table(request: HttpRequest, code: str) -> HttpResponse:
    found = Table.objects.filter(code=code).first()
    if found is None:
        raise Http404
    if found.started_at is None:
        return waiting_room(request, found)
    visit = Visit(request, found)
    response = show(visit, draft=request.GET)
    if visit.seat and (visit.seat.seen_move != found.last_move or not is_update(request)):
        Seat.objects.filter(pk=visit.seat.pk).update(seen_move=found.last_move, present_at=timezone.now())
    return response


def is_update(request: HttpRequest) -> bool:
    """Whether the table's own page is asking, which needs only the parts that change."""
    return "X-Known" in request.headers


def show(
    visit: Visit, *, draft: QueryDict | None = None, refusal: str = "", done: Sitting | None = None
) -> HttpResponse:
    """The page or its update. `done` is a sitting that has just ended, whose entries need not be read back."""
    context = _update(visit, draft, done) if is_update(visit.request) else _whole(visit, draft)
    context["refusal"], status = refusal, 409 if refusal else 200
    # No hint outlasts a move, so a move's answer need not look for one.
    context["advice"] = None if done and done.entries else hint.advice(visit)
    if is_update(visit.request):
        # No context processors: the parts need none, and each would cost every move.
        response = HttpResponse(render_to_string("table/update.html", context), status=status)
    else:
        response = render(visit.request, "table/page.html", context, status=status)
    add_never_cache_headers(response)
    return response


def _whole(visit: Visit, draft: QueryDict | None) -> dict[str, Any]:
    table = visit.table
    lines = log.lines(table, visit.reader, log.entries(table))
    unseen = [line for line in lines if visit.seat and line.number > visit.seat.seen_move > 0]
    recent = unseen[-CATCH_UP_LINES:]
    notices = inbox.unread_at(visit.user, table, visit.seats) if visit.user and visit.seat else []
    inbox.mark_read(notices)
    return {
        **_parts(visit, draft, unseen),
        # The log tells the rest.
        "notices": [item for item in notices if item.notice.kind in (Notice.Kind.ORDER, Notice.Kind.MODERATOR)],
        "lines": lines,
        "has_earlier": bool(lines) and lines[0].number > 1,
        "catch_up": [line for line in unseen[:-CATCH_UP_LINES] if line.mine] + recent,
        "chat": chat_lines(visit),
        "has_hints": visit.plays and hints.allowed(visit.seats),
        "poll_url": poll_url(table, visit.seat),
    }


def _update(visit: Visit, draft: QueryDict | None, done: Sitting | None) -> dict[str, Any]:
    table, known = visit.table, Known.by(visit.request)
    whole_log = known.epoch != table.epoch
    if done and done.entries and not whole_log and done.entries[0].number == known.move + 1:
        entries = done.entries
    else:
        entries = log.entries(table, after=0 if whole_log else known.move)
    lines = log.lines(table, visit.reader, entries)
    news = [line for line in lines if line.number > known.move and not line.undone]
    parts = _parts(visit, draft, news)
    if visit.user:
        parts["waiting_count"] = rows.waiting_count(visit.user.pk)
    if known.chat != table.chat_version:
        parts["chat"], parts["chat_changed"] = chat_lines(visit), True
    return {**parts, "lines": lines, "whole_log": whole_log}


def _parts(visit: Visit, draft: QueryDict | None, news: list[log.Line]) -> dict[str, Any]:
    table, seat, prompt = visit.table, visit.seat, visit.prompt
    scene = Scene(
        view=visit.view,
        reader=visit.reader,
        prompts=visit.prompts,
        choices=visit.rules.choices(visit.view) if visit.may_move else None,
        news=tuple(happening for line in news for happening in line.happenings),
        draft=draft or QueryDict(),
        orders=read_orders(table, seat) if seat and visit.plays else None,
        tags=tuple(map(standing.tag, visit.seats)),
        coached=bool(seat and seat.coached and visit.plays),
        url=visit.url,
        move_url=f"{visit.url}move/",
        orders_url=f"{visit.url}orders/",
        form_fields=visit.form_fields if seat else SafeString(),
    )
    return {
        "visit": visit,
        "table": table,
        "seat": seat,
        "url": visit.url,
        "form_fields": scene.form_fields,
        "board": visit.board.draw(scene),
        "prompt": prompt,
        "ask": visit.board.ask(prompt, visit.view, visit.reader) if prompt else "",
        **standing.clocks(visit),
        "wishes": standing.wishes(visit),
        **(result.outcome(visit) if table.is_over else {"verdict": ""}),
    }


def chat_lines(visit: Visit) -> list[Message]:
    """The last lines, oldest first, without those of anybody whom the visitor has blocked."""
    if not visit.table.chat_version:
        return []
    lines = Message.objects.filter(table_id=visit.table.pk).select_related("user").order_by("-id")
    if visit.user:
        lines = lines.exclude(user__in=Block.objects.filter(by=visit.user).values("user"))
    return list(lines[:CHAT_LINES])[::-1]
