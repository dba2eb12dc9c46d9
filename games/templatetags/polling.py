"""The addresses and versions with which the waiting room and the home page poll for news."""

from django import template

from accounts.models import User
from games.models import Table
from games.tables import middleware

register = template.Library()


@register.filter
def room_poll_url(table: Table) -> str:
    return middleware.poll_url(table, None)


@register.filter
def home_poll_url(user: User) -> str:
    return middleware.home_poll_url(user.pk)


@register.filter
def home_version(user: User) -> str:
    return str(middleware.home_versions([user.pk])[user.pk])
