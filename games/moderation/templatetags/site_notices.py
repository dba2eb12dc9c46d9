from django import template
from django.db.models import QuerySet

from games.moderation.models import SiteNotice

register = template.Library()


@register.simple_tag
def site_notices() -> QuerySet[SiteNotice]:
    """One read of an index over a row or two, on whole pages only. Every process shows a new notice at once."""
    return SiteNotice.showing()
