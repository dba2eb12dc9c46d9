"""The endpoints that change something. Each calls what the site's own form calls, and answers with the table."""

import hashlib
from collections.abc import Callable
from typing import Any

from django.db import transaction
from django.http import HttpRequest
from django.utils.translation import gettext as _
from ninja import Router
from ninja import Status as WithStatus

from accounts import limits, names
from accounts.access import player
from accounts.models import SentForm, User
from games.api import errors, game_types, opening, schemas, showing
from games.api.routers import Code, Once, answers
from games.api.showing import Shown
from games.boards import boards
from games.boards.codes import RefusalCode
from games.lobby import invitations, waiting_room
from games.models import Table
from games.rules.contract import Refusal
from games.tables import moves, starting
from games.tables.clocks import timeouts
from games.tables.seats import resigning

router = Router(tags=["playing"])


def _post(path: str, success: Any = schemas.Table, status: int = 200) -> Any:
    return router.post(path, response=answers(success, 403, 404, 409, status=status))


def _one_time_id(request: HttpRequest, key: str) -> str:
    """As on the pages, it covers what was sent too, so a key that is used for something else is no repeat."""
    said = ascii(("api", request.user.pk, request.path, key, request.body))
    return hashlib.sha256(said.encode()).hexdigest() if key else ""


def _was_done(request: HttpRequest, key: str) -> bool:
    return bool(key) and SentForm.objects.filter(key=_one_time_id(request, key)).exists()


def _act(request: HttpRequest, route: str, key: str, game: str, action: Callable[[User], Table | object]) -> str:
    """Do something once, under the rate limit of the site's form for it. Returns the code of a table that it made."""
    user, sent = player(request), SentForm(led_to="")
    limits.spend_on_form(route, user)
    try:
        with transaction.atomic():
            if key:
                # A repeat that arrives meanwhile waits here for the first one's transaction.
                sent, is_first = SentForm.objects.get_or_create(key=_one_time_id(request, key), answered=True)
                if not is_first:
                    return sent.led_to
            if isinstance(made := action(user), Table):
                sent.led_to = made.code
                SentForm.objects.filter(key=sent.key).update(led_to=made.code)
    except Refusal as refusal:
        raise errors.refused(refusal, game) from None
    return sent.led_to


def _at_table(request: HttpRequest, code: str, route: str, key: str, action: Callable[[str, User], object]) -> Shown:
    _act(request, route, key, showing.find(request, code).game, lambda user: action(code, user))
    return showing.whole(request, showing.find(request, code))


def _walk_away(request: HttpRequest, code: str, route: str, key: str, action: Callable[[str, User], object]) -> Any:
    """For an action after which the table may no longer be the player's to see."""
    if not _was_done(request, key):
        _act(request, route, key, showing.find(request, code).game, lambda user: action(code, user))
    return WithStatus(204, None)


@_post("/tables/{code}/moves")
def make_move(request: HttpRequest, code: Code, sent: schemas.Move, key: Once = "") -> Shown:
    """Take one action. A turn may need several; the answer says what is asked next."""
    user, table = player(request), showing.find(request, code)
    limits.spend_on_form(limits.MOVE_ROUTE, user)
    action = game_types.read(sent.action, game_types.any_action(table.played), "body.action")
    try:
        moves.move(code, user, lambda game, view: action, epoch=sent.epoch, once=_one_time_id(request, key)[:32])
    except Refusal as refusal:
        raise errors.refused(refusal, table.game) from None
    return showing.whole(request, Table.objects.get(pk=table.pk))


@_post("/tables/{code}/orders")
def change_orders(request: HttpRequest, code: Code, sent: schemas.OrderChange, key: Once = "") -> Shown:
    """Change my standing orders, or plant ahead. What the change leaves out stays as it is."""

    def changed(game: str, orders: Any, view: Any) -> Any:
        board = boards()[game]
        return board.change_orders(game_types.read(sent.change, board.order_change, "body.change"), orders, view)

    return _at_table(
        request, code, "table_orders", key, lambda code, user: moves.set_orders(code, user, changed, epoch=sent.epoch)
    )


@_post("/tables", status=201)
def open_table(request: HttpRequest, sent: schemas.NewTable, key: Once = "") -> Any:
    """Open a table, with me as its host."""
    code = _act(request, "new_table", key, sent.game, lambda user: opening.open_table(user, sent))
    return WithStatus(201, showing.whole(request, showing.find(request, code)))


@_post("/tables/{code}/join")
def join(request: HttpRequest, code: Code, key: Once = "") -> Shown:
    """Accept an invitation, or sit down at a public table."""
    return _at_table(request, code, "room_join", key, waiting_room.join)


@_post("/join")
def join_by_link(request: HttpRequest, sent: schemas.Link, key: Once = "") -> Shown:
    """Sit down at the table of an invitation link."""
    link = sent.link.strip().lower().partition("?")[0].rstrip("/").rpartition("/")[2]
    table = Table.objects.listed().filter(link=link).first() if link.isalnum() else None
    if table is None:
        raise errors.not_found(request)
    _act(request, "room_join", key, table.game, lambda user: waiting_room.join(table.pk, user, link=link))
    return showing.whole(request, showing.find(request, table.code))


@_post("/tables/{code}/decline", None, 204)
def decline(request: HttpRequest, code: Code, key: Once = "") -> Any:
    """Decline an invitation."""

    def drop(code: str, user: User) -> None:
        if not user.invitations.filter(table__code=code).exists():
            raise errors.ApiError(409, "not_invited", _("You have no invitation to this table."))
        invitations.drop_invitation(code, user, user.pk)

    return _walk_away(request, code, "room_decline", key, drop)


@_post("/tables/{code}/leave", None, 204)
def leave(request: HttpRequest, code: Code, key: Once = "") -> Any:
    """Give up my seat before the game starts."""
    return _walk_away(request, code, "room_leave", key, waiting_room.leave)


@_post("/tables/{code}/invite")
def invite(request: HttpRequest, code: Code, sent: schemas.Invitee, key: Once = "") -> Shown:
    """As the host, invite a player by name."""

    def by_name(code: str, host: User) -> None:
        if not host.hosted_tables.filter(code=code).exists():
            raise Refusal(RefusalCode.NOT_HOST)
        if (invitee := names.find("".join(filter(str.isprintable, sent.name)))) is None:
            raise Refusal(RefusalCode.NO_SUCH_PLAYER)
        invitations.invite(code, host, invitee)

    # Outside the transaction, so that misses count too and this is no way to list the site's names.
    limits.spend("invitation", player(request))
    return _at_table(request, code, "room_invite", key, by_name)


@_post("/tables/{code}/start")
def start(request: HttpRequest, code: Code, key: Once = "") -> Shown:
    """As the host, start with whoever is seated."""
    return _at_table(request, code, "room_start", key, starting.start)


@_post("/tables/{code}/confirm")
def confirm(request: HttpRequest, code: Code, key: Once = "") -> Shown:
    """Answer a roll call."""
    return _at_table(request, code, "room_confirm", key, starting.confirm)


@_post("/tables/{code}/reclaim")
def reclaim(request: HttpRequest, code: Code, key: Once = "") -> Shown:
    """Take my seat back from the bot that has played it since I missed my deadlines."""
    return _at_table(request, code, "table_reclaim_seat", key, timeouts.reclaim_seat)


@_post("/tables/{code}/resign")
def resign(request: HttpRequest, code: Code, key: Once = "") -> Shown:
    """Leave a running game for good. One of the site's bots plays on."""
    return _at_table(request, code, "table_resign", key, resigning.resign)
