"""The endpoints that change nothing."""

from collections.abc import Sequence
from typing import Annotated, Any, TypeVar

import msgspec
from django.db.models import Model, Q
from django.http import HttpRequest, HttpResponse
from ninja import Query, Router

from accounts.access import player
from accounts.models import User
from games.api import errors, schemas, showing
from games.api.auth import OptionalToken
from games.api.routers import PAGE, Before, Code, Limit, answers
from games.api.showing import Shown
from games.boards.codes import RefusalCode
from games.lobby import listings
from games.models import Status, Table
from games.rules.contract import Refusal
from games.tables.history import log
from games.tables.records import writing
from games.tables.viewer import TableViewer

Row = TypeVar("Row", bound=Model)

router = Router(tags=["reading"])
ANYBODY: dict[str, Any] = {"auth": OptionalToken()}


def _get(path: str, success: Any, *statuses: int, **more: Any) -> Any:
    return router.get(path, response=answers(success, *statuses) | {304: None}, **more)


def _older(before: int | None) -> Q:
    return Q(pk__lt=before) if before else Q()


def _page(rows: Sequence[Row], limit: int) -> tuple[Sequence[Row], int | None]:
    """Of one row more than a page: the page, and where the next begins."""
    return rows[:limit], rows[limit - 1].pk if len(rows) > limit else None


@_get("/me", schemas.Me)
def who_am_i(request: HttpRequest) -> Shown:
    return showing.account(player(request)) | {"can_play": vars(request)["auth"].can_play}


@_get("/me/games", schemas.TablePage)
def my_games(
    request: HttpRequest,
    waiting: bool = False,
    status: Status | None = None,
    before: Before = None,
    limit: Limit = PAGE,
) -> Shown:
    """The tables at which I have a seat, the newest first. With `waiting`, only those that wait for me."""
    me = player(request)
    seats = showing.awaited_seats(me) if waiting else me.seats.all()
    tables = Table.objects.listed().filter(_older(before), pk__in=seats.values("table_id")).order_by("-pk")
    page, more = _page(list((tables.filter(status=status) if status else tables)[: limit + 1]), limit)
    return {"items": showing.summaries(page, me.pk), "next_before": more}


@_get("/me/invitations", schemas.InvitationPage)
def my_invitations(request: HttpRequest, before: Before = None, limit: Limit = PAGE) -> Shown:
    """Accept one by joining its table."""
    me = player(request)
    invitations = me.invitations.filter(_older(before), table__status=Status.OPEN).select_related("by", "table")
    page, more = _page(list(invitations.order_by("-pk")[: limit + 1]), limit)
    tables = showing.summaries([each.table for each in page], me.pk)
    items = [{"by": showing.account(each.by), "table": table} for each, table in zip(page, tables, strict=True)]
    return {"items": items, "next_before": more}


@_get("/open-tables", schemas.TablePage, **ANYBODY)
def open_tables(request: HttpRequest, before: Before = None, limit: Limit = PAGE) -> Shown:
    """Public tables with a free seat. A page may be short, or even empty, and still have a next one."""
    reader = request.user if isinstance(request.user, User) else None
    listed = listings.public(Status.OPEN, reader, most=limit, before=before)
    tables = Table.objects.listed().filter(pk__in=[each.table.pk for each in listed.listings]).order_by("-pk")
    return {"items": showing.summaries(list(tables), request.user.pk), "next_before": listed.before}


@_get("/tables/{code}", schemas.Table, 404, **ANYBODY)
def read_table(request: HttpRequest, code: Code) -> Shown:
    """A table as my seat sees it, with the prompt and what I may do. Without a seat, as a spectator sees it."""
    return showing.whole(request, showing.find(request, code))


@_get("/tables/{code}/log", schemas.LogPage, 404, **ANYBODY)
def read_log(
    request: HttpRequest,
    code: Code,
    after: Annotated[int, Query(ge=0, le=2**31 - 1)] = 0,
    limit: Limit = PAGE,
) -> Shown:
    """What my seat was told after an entry, the oldest first. An entry that told it nothing is left out."""
    table = showing.find(request, code)
    until, lines = min(after + limit, table.last_move), []
    if table.started_at:
        entries = log.entries(table, after=after, until=until, most=limit)
        lines = log.lines(table, TableViewer(request, table).reader, entries)
    items = [line._asdict() | {"happenings": msgspec.to_builtins(line.happenings)} for line in lines]
    return {"items": items, "epoch": table.epoch, "next_after": until, "has_more": until < table.last_move}


@_get("/tables/{code}/record", schemas.GameRecord, 404, 409, **ANYBODY)
def read_record(request: HttpRequest, code: Code) -> HttpResponse:
    """A finished game, with its seed and every card."""
    table = showing.find(request, code)
    if not (table.is_over and table.started_at):
        raise errors.refused(Refusal(RefusalCode.NOT_RUNNING if table.is_over else RefusalCode.NOT_OVER), table.game)
    return HttpResponse(writing.write(table), content_type="application/json")
