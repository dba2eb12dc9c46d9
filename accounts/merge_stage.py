"""The allauth login stage for merging. Separate from `merging`, which loads before allauth's stages can be imported."""

from allauth.account.stages import LoginStage
from django.http import HttpResponse
from django.shortcuts import redirect

from accounts.models import User


class MergeStage(LoginStage):
    """The step of signing in that asks a newcomer whether this account is theirs too: families share phones."""

    key = urlname = "account_merge"

    def handle(self) -> tuple[HttpResponse | None, bool]:
        current, user = self.request.user, self.login.user
        must_ask = isinstance(current, User) and current.name_only and current != user and not user.is_suspended
        return redirect(self.urlname) if must_ask else None, True
