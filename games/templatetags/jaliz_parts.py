"""Template tags for the Jaliz board."""

from django import template

from games.boards.jaliz.rendering import picture, render_part

register = template.Library()

register.filter("picture", picture)


@register.simple_tag
def part(template_name: str, **values: object) -> str:
    """Include a template of `boards/jaliz/parts/`, from the cache if it has been rendered with these values before."""
    return render_part(template_name, **values)
