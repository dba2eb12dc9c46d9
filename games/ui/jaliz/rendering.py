"""Rendering the board's templates, and caching the parts that repeat."""

from collections.abc import Callable
from functools import cache, lru_cache, wraps
from typing import Any, Final, ParamSpec, TypeVar

from django.template import Context, Template
from django.template.loader import get_template
from django.templatetags.static import static
from django.utils.safestring import SafeString
from django.utils.translation import get_language

P = ParamSpec("P")
T = TypeVar("T")

CACHE_SIZE: Final = 4096


def per_language(function: Callable[P, T]) -> Callable[P, T]:
    """Cache a function whose result depends only on its hashable arguments and the reader's language."""

    @lru_cache(maxsize=CACHE_SIZE)
    def cached(_language: str, /, *args: Any, **kwargs: Any) -> T:
        return function(*args, **kwargs)

    @wraps(function)
    def in_active_language(*args: Any, **kwargs: Any) -> T:
        return cached(get_language(), *args, **kwargs)

    return in_active_language


@cache
def _template(name: str) -> Template:
    loaded: Any = get_template(f"jaliz/{name}.html")
    template: Template = loaded.template
    return template


def render(template: str, /, **values: object) -> SafeString:
    """Render `templates/jaliz/TEMPLATE.html` with these values alone."""
    return _template(template).render(Context(values, use_l10n=False))


@per_language
def render_part(name: str, /, **values: object) -> SafeString:
    """Render a template of `templates/jaliz/parts/` once for each language and set of hashable values."""
    return SafeString(render(f"parts/{name}", **values).strip())


@cache
def picture(name: str) -> SafeString:
    """One symbol of the sprite `crops.svg`."""
    return SafeString(render("parts/picture", sprite=static("jaliz/crops.svg"), name=name).strip())
