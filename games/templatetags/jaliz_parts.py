"""Template tags for the Jaliz board."""

from functools import cache

from django import template
from django.templatetags.static import static
from django.utils.safestring import SafeString

from games.boards.pieces import piece

register = template.Library()


@register.filter
@cache
def picture(name: str) -> SafeString:
    """One symbol of the sprite `crops.svg`."""
    return piece("jaliz/parts/picture", sprite=static("boards/jaliz/crops.svg"), name=name)


@register.simple_tag
def part(template_name: str, **values: object) -> SafeString:
    """Include a template of `boards/jaliz/parts/`, from the cache if it has been rendered with these values before."""
    return piece(f"jaliz/parts/{template_name}", **values)
