"""Checks passwords. Every sign-in comes through here, the admin's too, so the limits are here."""

from typing import Any

from django.contrib.auth.backends import ModelBackend
from django.http import HttpRequest

from accounts import addresses, limits, names, spelling
from accounts.models import User
from accounts.sessions import Suspended


class NameOrEmail(ModelBackend):
    """The authentication backend: a name or an email address, and a password."""

    def authenticate(
        self, request: HttpRequest | None, username: str | None = None, password: str | None = None, **other: Any
    ) -> User | None:
        login = username or other.get("email")
        if not login or not password:
            return None
        user = addresses.owner(login) or names.find(login)
        # An unknown name is counted and timed like a known one, so that neither tells which it was.
        counted: list[tuple[str, limits.Who]] = [("sign_in", request)] if request else []
        counted.append(("password", user or spelling.everyday_key(login)))
        for action, who in counted:
            limits.spend(action, who)
        if user is None:
            User().set_password(password)
            return None
        if not user.check_password(password) or not self.user_can_authenticate(user):
            return None
        for action, who in counted:
            limits.refund(action, who)
        if user.is_suspended:
            raise Suspended(user)
        return user
