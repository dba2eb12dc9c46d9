"""What a player can do at a started table. Each parses a form, calls the logic, and shows the table or the refusal."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any

from django.http import HttpRequest, HttpResponse, HttpResponseNotAllowed, HttpResponseRedirect, QueryDict
from django.utils.translation import gettext as _

from accounts.limits import LimitReached
from accounts.models import User
from games.boards import boards
from games.boards.codes import RefusalCode
from games.learning import hints
from games.models import Vote
from games.rules.contract import Action, Refusal
from games.tables import chat, moves, nudges, resending, votes
from games.tables.clocks import extra_time, timeouts
from games.tables.forms import required_number, stamp_of
from games.tables.history.take_back import take_back
from games.tables.locked_table import LockedTable
from games.tables.seats import resigning
from games.tables.viewer import TableViewer
from games.tables.views.dispatch import ActionPage
from games.tables.views.table_page import is_update, show


class TablePage(ActionPage[LockedTable | None]):
    """Shows the table after an action. One that returns its locked table saves reading it again."""

    def dispatch(self, action: Callable[[HttpRequest, str, User], LockedTable | None]) -> HttpResponse:
        return super().dispatch(action) if self.request.method == "POST" else HttpResponseNotAllowed(["POST"])

    def done(self, outcome: LockedTable | None) -> HttpResponse:
        request, query = self.request, self.request.GET.urlencode()
        if not is_update(request):
            return HttpResponseRedirect(f"{self.address}?{query}" if query else self.address, status=303)
        if outcome is None:
            return show(TableViewer.to(request, self.code), draft=self._draft())
        viewer = TableViewer(request, outcome.table, outcome.seats, outcome.state)
        return show(viewer, draft=self._draft(), done=outcome)

    def refused(self, reason: str, status: int) -> HttpResponse:
        viewer = TableViewer.to(self.request, self.code)
        if resending.HEADER in self.request.headers:
            reason = _("Your move was not made. %(reason)s") % {"reason": reason}
        response = show(viewer, draft=self._draft() or self.request.POST, refusal=reason)
        response.status_code = status
        return response

    def _draft(self) -> QueryDict:
        """The half-made choice that the page sends with anything but a move, so that chatting does not undo it."""
        return QueryDict(self.request.headers.get("X-Draft", "")[:2000])


table_action = TablePage.action


@table_action
def move(request: HttpRequest, code: str, user: User) -> LockedTable | None:
    epoch, once = stamp_of(request)

    def choose(game: str, view: Any) -> Action:
        resending.check(request.headers.get(resending.HEADER), user.pk, view)
        return boards()[game].read_action(request.POST, view)

    locked = moves.move(code, user, choose, epoch=epoch, once=once)
    if not (phrase := request.POST.get("phrase")):
        return locked
    # The move stands, whether or not its player may talk.
    with suppress(Refusal, LimitReached):
        chat.say_phrase(code, user, phrase, once=once)
    return None


@table_action
def undo(request: HttpRequest, code: str, user: User) -> LockedTable:
    epoch, once = stamp_of(request)
    return take_back(code, user, required_number(request.POST.get("move")), epoch=epoch, once=once)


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
    if phrase := request.POST.get("phrase"):
        chat.say_phrase(code, user, phrase, once=stamp_of(request).once)
    else:
        chat.say(code, user, request.POST.get("text", ""), once=stamp_of(request).once)


@table_action
def nudge(request: HttpRequest, code: str, user: User) -> None:
    nudges.nudge(code, user, required_number(request.POST.get("seat")))


@table_action
def hint(request: HttpRequest, code: str, user: User) -> None:
    hints.ask(code, user)


@table_action
def give_time(request: HttpRequest, code: str, user: User) -> None:
    extra_time.give_time(
        code,
        user,
        required_number(request.POST.get("seat")),
        request.POST.get("prompt", ""),
        epoch=stamp_of(request).epoch,
    )


@table_action
def ask_for_move(request: HttpRequest, code: str, user: User) -> None:
    timeouts.ask_for_move(
        code,
        user,
        required_number(request.POST.get("seat")),
        request.POST.get("prompt", ""),
        epoch=stamp_of(request).epoch,
    )


@table_action
def vote(request: HttpRequest, code: str, user: User) -> None:
    wish, declined = request.POST.get("wish"), request.POST.get("decline")
    if declined in Vote.values:
        votes.decline(code, user, Vote(declined))
    elif wish in ("", *Vote.values):
        votes.vote(code, user, Vote(wish) if wish else None)
    else:
        raise Refusal(RefusalCode.BAD_FORM)


@table_action
def resume(request: HttpRequest, code: str, user: User) -> None:
    votes.resume(code, user)


@table_action
def reclaim_seat(request: HttpRequest, code: str, user: User) -> None:
    timeouts.reclaim_seat(code, user)


@table_action
def resign(request: HttpRequest, code: str, user: User) -> None:
    resigning.resign(code, user)
