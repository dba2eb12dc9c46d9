"""What a player can do at a started table. Each parses a form, calls `play`, and shows the table or the refusal."""

from collections.abc import Callable
from functools import wraps

from django.contrib.auth.views import redirect_to_login
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseRedirect, QueryDict
from django.views.decorators.http import require_POST

from accounts.limits import LimitReached
from accounts.models import User
from games.boards import boards, refusals
from games.models import Table, Vote
from games.play import absence, agreement, chat, hints, moves
from games.play.codes import Why
from games.play.sitting import Sitting
from games.rules.contract import Refusal
from games.views.table import is_update, show
from games.views.visit import Visit, number, stamp_of

Deed = Callable[[HttpRequest, str, User], Sitting | None]


def deed(do: Deed) -> Callable[[HttpRequest, str], HttpResponse]:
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
            visit = Visit.to(request, code)
            return show(
                visit, draft=_draft(request) or request.POST, refusal=refusals.explain(refusal, visit.table.game)
            )
        except LimitReached as limit:
            response = show(Visit.to(request, code), draft=_draft(request), refusal=limit.message)
            response.status_code = 429
            return response
        if not is_update(request):
            return HttpResponseRedirect(f"{url}?{request.GET.urlencode()}" if request.GET else url, status=303)
        visit = Visit(request, done.table, done.seats, done.state) if done else Visit.to(request, code)
        return show(visit, draft=_draft(request), done=done)

    return view


def _draft(request: HttpRequest) -> QueryDict:
    """The page sends its half-made choice along with anything but a move, so that a line of chat does not undo it."""
    return QueryDict(request.headers.get("X-Draft", "")[:2000])


@deed
def move(request: HttpRequest, code: str, user: User) -> Sitting:
    epoch, once = stamp_of(request)
    return moves.move(
        code, user, lambda game, view: boards()[game].read_action(request.POST, view), epoch=epoch, once=once
    )


@deed
def orders(request: HttpRequest, code: str, user: User) -> Sitting:
    return moves.set_orders(
        code,
        user,
        lambda game, old, view: boards()[game].read_orders(request.POST, old, view),
        epoch=stamp_of(request).epoch,
    )


@deed
def say(request: HttpRequest, code: str, user: User) -> None:
    chat.say(code, user, request.POST.get("text", ""), once=stamp_of(request).once)


@deed
def hint(request: HttpRequest, code: str, user: User) -> None:
    hints.ask(code, user)


@deed
def give_time(request: HttpRequest, code: str, user: User) -> None:
    agreement.give_time(
        code, user, number(request.POST.get("seat")), request.POST.get("prompt", ""), epoch=stamp_of(request).epoch
    )


@deed
def ask_for_move(request: HttpRequest, code: str, user: User) -> None:
    absence.ask_for_move(
        code, user, number(request.POST.get("seat")), request.POST.get("prompt", ""), epoch=stamp_of(request).epoch
    )


@deed
def vote(request: HttpRequest, code: str, user: User) -> None:
    wish = request.POST.get("wish")
    if wish not in ("", *Vote.values):
        raise Refusal(Why.BAD_FORM)
    agreement.vote(code, user, Vote(wish) if wish else None)


@deed
def resume(request: HttpRequest, code: str, user: User) -> None:
    agreement.resume(code, user)


@deed
def take_back(request: HttpRequest, code: str, user: User) -> None:
    absence.take_back(code, user)


@deed
def resign(request: HttpRequest, code: str, user: User) -> None:
    absence.resign(code, user)
