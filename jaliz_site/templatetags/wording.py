"""The functions of `jaliz_site.wording` as filters. A missing value gives an empty string, as with Django's own."""

from collections.abc import Callable, Iterable
from typing import Any, Literal

from django import template
from django.utils.html import conditional_escape
from django.utils.safestring import SafeString, mark_safe

from jaliz_site import wording

register = template.Library()


def _register(words: Callable[[Any], str]) -> None:
    def unless_missing(value: object) -> str:
        return "" if value is None or value == "" else words(value)

    register.filter(words.__name__, unless_missing)


_register(wording.name)
_register(wording.chat_line)
_register(wording.undirected)
_register(wording.number)
_register(wording.signed)
_register(wording.percent)
_register(wording.day)
_register(wording.moment)
_register(wording.lately)
_register(wording.span)
_register(wording.relative)


@register.filter(needs_autoescape=True)
def listed(items: Iterable[object], style: Literal["standard", "or"] = "standard", autoescape: bool = True) -> str:
    if not autoescape:
        return wording.listed(items, style)
    escaped: list[SafeString] = [conditional_escape(str(item)) for item in items]
    return mark_safe(wording.listed(escaped, style))


@register.filter
def names(people: Iterable[object]) -> str:
    return wording.listed(map(wording.name, people))
