"""The one dispatcher of actions at a table: it checks the sender, runs the action, and words any refusal."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from functools import wraps
from typing import Generic, TypeVar

from django.contrib.auth.views import redirect_to_login
from django.http import Http404, HttpRequest, HttpResponse
from django.urls import reverse

from accounts.limits import LimitReached
from accounts.models import User
from games.models import Table
from games.rules.contract import Refusal
from games.tables import refusals
from games.tables.views import access

Outcome = TypeVar("Outcome")
View = Callable[[HttpRequest, str], HttpResponse]


class ActionPage(ABC, Generic[Outcome]):
    """Base class that runs a table action and builds the response, for the page from which it was posted."""

    def __init__(self, request: HttpRequest, code: str) -> None:
        self.request, self.code = request, code

    @property
    def address(self) -> str:
        return reverse("table", args=[self.code])

    @abstractmethod
    def done(self, outcome: Outcome) -> HttpResponse: ...

    @abstractmethod
    def refused(self, reason: str, status: int) -> HttpResponse: ...

    def dispatch(self, action: Callable[[HttpRequest, str, User], Outcome]) -> HttpResponse:
        user = self.request.user
        vars(self.request)["page_address"] = self.address  # For `{% this_page %}`.
        if not isinstance(user, User):
            return redirect_to_login(self.address)
        try:
            outcome = action(self.request, self.code, user)
        except Table.DoesNotExist:
            raise Http404 from None
        except Refusal as refusal:
            game = Table.objects.filter(code=self.code).values_list("game", flat=True).first() or ""
            return self.refused(refusals.explain(refusal, game), 409)
        except LimitReached as limit:
            response = self.refused(limit.message, 429)
            response["Retry-After"] = limit.seconds
            return response
        return self.done(outcome)

    @classmethod
    def action(cls, action: Callable[[HttpRequest, str, User], Outcome]) -> View:
        """Decorator that turns an action function into a Django view."""

        @wraps(action)
        def view(request: HttpRequest, code: str) -> HttpResponse:
            try:
                return cls(request, code).dispatch(action)
            except Http404:
                if not access.has_lost_access(request):
                    raise
                return access.go_home(request)

        return view
