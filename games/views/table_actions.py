"""What a player can do at a started table. Each parses a form, calls `play`, and shows the table or the refusal."""

from collections.abc import Callable
from functools import wraps

from django.contrib.auth.views import redirect_to_login
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseRedirect, QueryDict
from django.views.decorators.http import require_POST

from accounts.limits import LimitReached
from accounts.models import User
from games.clocks import extra_time, timeouts, votes
from games.forms.stamp import number, stamp_of
from games.models import Table, Vote
from games.operations import resigning
from games.pages.viewer import TableViewer
from games.play import chat, moves
from games.play.codes import RefusalCode
from games.play.locked_table import LockedTable
from games.rules.contract import Refusal
from games.ui import boards, refusals
from games.views.table_page import is_update, show
from games.workers import hints

TableAction = Callable[[HttpRequest, str, User], LockedTable | None]


def table_action(do: TableAction) -> Callable[[HttpRequest, str], HttpResponse]:
    @require_POST
    @wraps(do)
    def view(request: HttpRequest, code: str) -> HttpResponse:
        url = Table(code=code).get_absolute_url()
        if not isinstance(request.user, User):
            return redirect_to_login(url)
        try:
            done = do(request, code, request.user)
        except Table.DoesNotExist:
            raise Http404 from None
        except Refusal as refusal:
            viewer = TableViewer.to(request, code)
            return show(
                viewer, draft=_draft(request) or request.POST, refusal=refusals.explain(refusal, viewer.table.game)
            )
        except LimitReached as limit:
            response = show(TableViewer.to(request, code), draft=_draft(request), refusal=limit.message)
            response.status_code = 429
            return response
        if not is_update(request):
            return HttpResponseRedirect(f"{url}?{request.GET.urlencode()}" if request.GET else url, status=303)
        viewer = TableViewer(request, done.table, done.seats, done.state) if done else TableViewer.to(request, code)
        return show(viewer, draft=_draft(request), done=done)

    return view


def _draft(request: HttpRequest) -> QueryDict:
    """The page sends its half-made choice along with anything but a move, so that a line of chat does not undo it."""
    return QueryDict(request.headers.get("X-Draft", "")[:2000])


@table_action
def move(request: HttpRequest, code: str, user: User) -> LockedTable:
    epoch, once = stamp_of(request)
    return moves.move(
        code, user, lambda game, view: boards()[game].read_action(request.POST, view), epoch=epoch, once=once
    )


@table_action
def orders(request: HttpRequest, code: str, user: User) -> LockedTable:
    return moves.set_orders(
        code,
        user,
        lambda game, old, view: boards()[game].read_orders(request.POST, old, view),
        epoch=stamp_of(request).epoch,
    )


@table_action
def say(request: HttpRequest, code: str, user: User) -> None:
    chat.say(code, user, request.POST.get("text", ""), once=stamp_of(request).once)


@table_action
def hint(request: HttpRequest, code: str, user: User) -> None:
    hints.ask(code, user)


@table_action
def give_time(request: HttpRequest, code: str, user: User) -> None:
    extra_time.give_time(
        code, user, number(request.POST.get("seat")), request.POST.get("prompt", ""), epoch=stamp_of(request).epoch
    )


@table_action
def ask_for_move(request: HttpRequest, code: str, user: User) -> None:
    timeouts.ask_for_move(
        code, user, number(request.POST.get("seat")), request.POST.get("prompt", ""), epoch=stamp_of(request).epoch
    )


@table_action
def vote(request: HttpRequest, code: str, user: User) -> None:
    wish = request.POST.get("wish")
    if wish not in ("", *Vote.values):
        raise Refusal(RefusalCode.BAD_FORM)
    votes.vote(code, user, Vote(wish) if wish else None)


@table_action
def resume(request: HttpRequest, code: str, user: User) -> None:
    votes.resume(code, user)


@table_action
def take_back(request: HttpRequest, code: str, user: User) -> None:
    timeouts.reclaim_seat(code, user)


@table_action
def resign(request: HttpRequest, code: str, user: User) -> None:
    resigning.resign(code, user)
