"""Renders board templates, with an LRU cache for repeated fragments such as a card or a field."""

from collections.abc import Callable
from functools import cache, lru_cache, wraps
from typing import Any, Final, ParamSpec, TypeVar

from django.template import Context, Template
from django.template.loader import get_template
from django.utils.safestring import SafeString
from django.utils.translation import get_language

P = ParamSpec("P")
T = TypeVar("T")

MOST_CACHED: Final = 512
MOST_PIECES: Final = 8192
"""Enough for some 200 open tables. Every web process keeps its own."""


def per_language(function: Callable[P, T], most: int = MOST_CACHED) -> Callable[P, T]:
    """Cache a function whose result depends only on its hashable arguments and the reader's language."""

    @lru_cache(maxsize=most)
    def cached(_language: str, /, *args: Any, **kwargs: Any) -> T:
        return function(*args, **kwargs)

    @wraps(function)
    def in_active_language(*args: Any, **kwargs: Any) -> T:
        return cached(get_language(), *args, **kwargs)

    return in_active_language


@cache
def _template(name: str) -> Template:
    loaded: Any = get_template(f"boards/{name}.html")
    template: Template = loaded.template
    return template


def render(template: str, /, **values: object) -> SafeString:
    """Render `templates/boards/TEMPLATE.html` with these values alone. Indentation would be most of its bytes."""
    html = _template(template).render(Context(values, use_l10n=False))
    return SafeString(" ".join(filter(None, map(str.strip, html.split("\n")))))


piece = per_language(render, MOST_PIECES)
"""`render`, cached by language and arguments, which must be hashable."""
