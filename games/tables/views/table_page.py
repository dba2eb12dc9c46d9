"""A started table's page, whole or as the parts that have changed."""

from functools import partial
from typing import Any, NamedTuple

import msgspec
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import render
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils import timezone
from django.utils.cache import add_never_cache_headers
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games.boards.contract import Scene
from games.bots.orders import BROKEN
from games.learning import guide_panel, hint_panel, hints
from games.lobby.views.room import room_page
from games.models import Notice
from games.notices import inbox
from games.tables import resending, sql
from games.tables.clocks import bot_pause
from games.tables.history import checkpoints, log, playback
from games.tables.history.missed import since_own_move
from games.tables.locked_table import LockedTable, read_orders
from games.tables.mending import cards
from games.tables.middleware import poll_url
from games.tables.sharing import previews
from games.tables.summaries import profile_address
from games.tables.viewer import TableViewer, table_or_404
from games.tables.views import chat, company, result, table_status
from games.tables.views.access import sign_in_to_find
from jaliz_site import disk
from jaliz_site.integers import whole_number

CATCH_UP_LINES = 8


class ClientVersion(NamedTuple):
    """The epoch, move and chat version that the client already shows, from its X-Known header."""

    epoch: int = -1
    move: int = 0
    chat: int = -1

    @classmethod
    def by(cls, request: HttpRequest) -> "ClientVersion":
        match [whole_number(part) for part in request.headers.get("X-Known", "").split(".")]:
            case [int(epoch), int(move), int(chat_version)]:
                return cls(epoch, move, chat_version)
        return cls()


@require_safe
@sign_in_to_find
def table(request: HttpRequest, code: str) -> HttpResponse:
    found = table_or_404(code)
    if found.started_at is None:
        return room_page(request, found)
    viewer = TableViewer(request, found)
    response = show(viewer, draft=request.GET)
    if viewer.seat and (viewer.seat.seen_move != found.last_move or not is_update(request)):
        viewer.seat.seen_move, viewer.seat.present_at = found.last_move, timezone.now()
        with disk.unless_full():
            sql.update_columns([(viewer.seat, ["seen_move", "present_at"])])
    return response


@require_safe
@never_cache
@sign_in_to_find
def whole_chat(request: HttpRequest, code: str) -> HttpResponse:
    """The chat a page at a time, back to its first message, with a way to report each."""
    viewer = TableViewer.to(request, code)
    page = chat.page(viewer, before=whole_number(request.GET.get("before", "")))
    return render(request, "tables/whole_chat.html", {**viewer.context(), "chat": page})


def is_update(request: HttpRequest) -> bool:
    """Whether an open table page is asking, which needs only the parts that change.

    `request.htmx` would not do: an update is made from what the page says that it already shows.
    """
    return "X-Known" in request.headers


def show(
    viewer: TableViewer, *, draft: QueryDict | None = None, refusal: str = "", done: LockedTable | None = None
) -> HttpResponse:
    """The page or its update. `done` is the table as this request changed it, whose entries need not be read back."""
    context = _update(viewer, draft, done) if is_update(viewer.request) else _whole(viewer, draft)
    context["refusal"], status = refusal, 409 if refusal else 200
    if is_update(viewer.request):
        # No context processors: the parts need none, and each would cost every move.
        response = HttpResponse(render_to_string("tables/update.html", context), status=status)
    else:
        response = render(viewer.request, "tables/page.html", context, status=status)
    add_never_cache_headers(response)
    return response


def _whole(viewer: TableViewer, draft: QueryDict | None) -> dict[str, Any]:
    table, seat = viewer.table, viewer.seat
    lines = log.lines(table, viewer.reader, log.entries(table))
    unseen = [line for line in lines if seat and line.number > seat.seen_move and not line.undone]
    is_first_visit = viewer.plays and seat is not None and not seat.seen_move
    missed = unseen if seat and seat.seen_move else []
    notices = inbox.unread_at(viewer.user, table, viewer.seats) if viewer.user and seat else []
    inbox.mark_read(notices)
    # The log tells what the other notices do.
    about_orders = [item for item in notices if item.kind == Notice.Kind.ORDER]
    return {
        **_parts(viewer, draft, [line for line in unseen if line.number > 1]),
        "opening": _("The game has started.") if is_first_visit else "",
        "notices": about_orders,
        "moderators_notices": [item for item in notices if item.kind == Notice.Kind.MODERATOR],
        "lines": lines,
        "catch_up": [line for line in missed[:-CATCH_UP_LINES] if line.mine] + missed[-CATCH_UP_LINES:],
        "first_missed": seat.seen_move + 1 if seat else 1,
        "missed_mine": any(line.mine for line in missed),
        "has_chat": chat.is_shown(viewer),
        "chat": chat.page(viewer),
        "typed": viewer.request.POST.get("text", ""),
        "may_talk": seat is not None and not viewer.departure,
        "poll_url": poll_url(table, seat),
        "preview": previews.of_game(table, viewer.seats),
    }


def _update(viewer: TableViewer, draft: QueryDict | None, done: LockedTable | None) -> dict[str, Any]:
    table, known = viewer.table, ClientVersion.by(viewer.request)
    whole_log = known.epoch != table.epoch
    if done and done.entries and not whole_log and done.entries[0].number == known.move + 1:
        entries = done.entries
    else:
        entries = log.entries(table, after=0 if whole_log else known.move)
    lines = log.lines(table, viewer.reader, entries)
    news = [line for line in lines if line.number > known.move and not line.undone]
    parts = _parts(viewer, draft, news)
    parts["steps"] = [] if table.is_over else playback.steps(table, viewer.reader, news)
    parts["bot_phrase"] = company.bot_phrase(viewer, news)
    if viewer.user:
        parts["waiting_count"] = sql.count_waiting(viewer.user.pk)
    if known.chat != table.chat_version and viewer.reads_chat:
        parts["chat"], parts["chat_changed"] = chat.page(viewer), True
    return {**parts, "lines": lines, "whole_log": whole_log}


def _orders(viewer: TableViewer) -> tuple[Any, str]:
    """The viewer's standing orders. Stored ones that cannot be read have stopped, and a sentence says so."""
    standing_orders = viewer.table.played.policies.standing_orders
    if not (standing_orders and viewer.seat and viewer.plays):
        return None, ""
    try:
        return read_orders(viewer.table, viewer.seat), ""
    except msgspec.DecodeError:
        return standing_orders.stopped(), viewer.board.order_note(BROKEN)


def _parts(viewer: TableViewer, draft: QueryDict | None, news: list[log.Line]) -> dict[str, Any]:
    """The context that the whole page and its update share. `news` are the lines that the reader has not seen."""
    table, seat, prompt, advice = viewer.table, viewer.seat, viewer.prompt, hint_panel.advice(viewer)
    (orders, orders_fault), lesson = _orders(viewer), guide_panel.of(viewer)
    ask = viewer.board.ask(prompt, viewer.view, viewer.reader) if prompt else ""
    scene = Scene(
        view=viewer.view,
        reader=viewer.reader,
        prompts=viewer.prompts,
        choices=viewer.rules.choices(viewer.view) if viewer.may_move else None,
        news=tuple(happening for line in news for happening in line.happenings),
        draft=draft or QueryDict(),
        orders=orders,
        profiles=tuple(profile_address(each.user_id) if each.has_profile else "" for each in viewer.seats),
        bot_pause=bot_pause.seconds_left(table),
        missed=partial(since_own_move, table, seat.number, news) if seat and viewer.plays else None,
        newcomers=tuple(each.number for each in viewer.seats if each.is_newcomer),
        tags=tuple(map(table_status.tag, viewer.seats)),
        coached=bool(seat and seat.coached and viewer.plays),
        url=viewer.url,
        move_url=reverse("table_move", args=[table.code]),
        orders_url=reverse("table_orders", args=[table.code]),
        form_fields=viewer.form_fields if seat else SafeString(),
        hint=(lesson and lesson.hint) or (advice.hint if advice else None),
        points_at_orders=bool(lesson and lesson.step.sets_orders and not lesson.step.is_free),
    )
    checkpoint = checkpoints.undoable(table, seat, timezone.now()) if seat and viewer.may_move else None
    wishes = table_status.wishes(viewer)
    return {
        **viewer.context(),
        "form_fields": scene.form_fields,
        "board": viewer.board.draw(scene),
        "turn": resending.turn_of(viewer.view),
        "has_hints": viewer.plays and hints.allowed(viewer.seats),
        "finale": viewer.board.finale(scene) if table.is_over else "",
        "advice": advice,
        "orders_fault": orders_fault,
        "undoable_move": checkpoint and checkpoint.move,
        "prompt": prompt,
        "ask": lesson.spoken if lesson else ask,
        "guide": lesson,
        "goal": "" if table.is_over else viewer.board.goal(viewer.view),
        **table_status.clocks(viewer),
        **company.context(viewer),
        "wishes": wishes,
        "is_halted": bool(table.hold or wishes or (seat and seat.bot_plays) or viewer.departure),
        "requests": cards.at_table(table, viewer.seats, seat.user_id) if seat else [],
        "request_outcome": cards.last_outcome(table, viewer.reader) if seat else "",
        "silent": cards.long_awaited(table, viewer.seats, seat) if seat else "",
        **(result.outcome(viewer) if table.is_over else {"verdict": ""}),
    }
