"""Whether a player could reach their seats from a new browser without anybody's help."""

from django.db.models import QuerySet

from accounts import sign_in_codes
from accounts.mail import availability
from accounts.models import User
from games.models import Channel


def private_chats(user: User) -> QuerySet[Channel]:
    """The player's own linked chats, to which sign-in codes go."""
    return user.channels.filter(service__in=sign_in_codes.chat_apps(), group="", off_reason="")


def has_way_back_in(user: User) -> bool:
    """Whether they have a password, or somewhere to get a code."""
    return not user.name_only or (user.gets_mail and availability.is_usable()) or private_chats(user).exists()
