from django import template

from games.boards.phrases import GROUPS, PHRASES, Phrase

register = template.Library()


@register.simple_tag
def phrases(group: str) -> list[tuple[str, Phrase]]:
    """The ready phrases that are offered in one place, with their keys."""
    return [(key, PHRASES[key]) for key in GROUPS[group]]
