"""Who may open a club's pages, and how a refused action is shown on them."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.contrib import messages
from django.core.exceptions import PermissionDenied, ValidationError
from django.db import transaction
from django.forms import Form
from django.http import Http404, HttpRequest
from django.shortcuts import get_object_or_404
from django.views.decorators.http import require_http_methods

from accounts.access import player
from accounts.limits import LimitReached
from games.models import Club, Member
from games.rules.contract import Refusal
from games.tables.refusals import explain

form_page = require_http_methods(["GET", "HEAD", "POST"])


def membership(request: HttpRequest, club: Club) -> Member | None:
    """The user's membership, or None. Raises `Http404` for a non-member of a private club."""
    member = club.members.filter(user=player(request)).first()
    if member is None and not club.listed:
        raise Http404
    return member


def find_club(request: HttpRequest, code: str) -> tuple[Club, Member | None]:
    club = get_object_or_404(Club, code=code)
    return club, membership(request, club)


def require_organizer(member: Member | None) -> None:
    if member is None or not member.is_organizer:
        raise PermissionDenied


def organized_club(request: HttpRequest, code: str) -> Club:
    club, member = find_club(request, code)
    require_organizer(member)
    return club


@contextmanager
def attempt(request: HttpRequest, done: str = "", *, form: Form | None = None, game: str = "") -> Iterator[None]:
    """Run the block in a transaction, then flash `done` or report the error: on `form` if given, else as a message."""
    try:
        with transaction.atomic():
            yield
    except ValidationError as error:
        reason = error.messages[0]
    except Refusal as refusal:
        reason = explain(refusal, game)
    except LimitReached as limit:
        reason = limit.message
    else:
        messages.success(request, done)
        return
    if form is None:
        messages.error(request, reason)
    else:
        form.add_error(None, reason)
