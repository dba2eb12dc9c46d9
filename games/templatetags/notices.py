from django import template
from django.template.context import Context

from games.notices import inbox

register = template.Library()


@register.simple_tag(takes_context=True)
def unread_notices(context: Context) -> int:
    """The count of unread notices. It is a tag so that only a whole page pays for the query, and no move does."""
    return inbox.unread(context["user"]).count()
