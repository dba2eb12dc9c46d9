from django import template
from django.template.context import Context

from games.notices import inbox

register = template.Library()


@register.simple_tag(takes_context=True)
def unread_notices(context: Context) -> int:
    """A tag and not a context processor, so that only a whole page pays for the query, and a move does not."""
    return inbox.unread(context["user"]).count()
