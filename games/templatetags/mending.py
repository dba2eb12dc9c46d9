"""A tag that shows, on the home page, the requests that wait for the player."""

from django import template

from accounts.models import User
from games.tables.mending import cards

register = template.Library()


@register.simple_tag
def requests_awaiting(user: User) -> list[cards.RequestCard]:
    return cards.awaiting(user)
