"""Bot accounts: players that belong to a person, have no password, and are played by a program with a token."""

from typing import Any

from django.db.models import QuerySet
from django.dispatch import receiver

from accounts import personal
from accounts.models import User

MOST_BOTS = 5


def owned_by(user: User) -> QuerySet[User]:
    return user.bot_accounts.filter(deleted_at=None).order_by("pk")


def make(owner: User, name: str) -> User:
    bot = User(username=name, bot_owner=owner, language=owner.language, time_zone=owner.time_zone)
    bot.set_unusable_password()
    bot.save()
    return bot


@receiver(personal.leaving)
def erase_with_their_owner(user: User, **_: Any) -> None:
    for bot in owned_by(user):
        personal.erase(bot)


@receiver(personal.exporting)
def export(user: User, **_: Any) -> dict[str, Any]:
    return {"bot_accounts": list(owned_by(user).values("username", "date_joined"))}
