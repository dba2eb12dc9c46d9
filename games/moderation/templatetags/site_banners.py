from django import template
from django.db.models import QuerySet

from games.moderation.models import Banner

register = template.Library()


@register.simple_tag
def site_banners() -> QuerySet[Banner]:
    """The announcements to show above a page. Read each time, so that every process shows a new one at once."""
    return Banner.showing()
