"""The operator's settings as tags, since mail and error pages are drawn with no context processors."""

from django import template
from django.conf import settings

from jaliz_site import identity

register = template.Library()
register.simple_tag(identity.site_name)


@register.simple_tag
def site_url() -> str:
    return str(settings.SITE_URL)


@register.simple_tag
def contact_address() -> str:
    return str(settings.CONTACT_ADDRESS)


@register.simple_tag
def has_privacy_page() -> bool:
    return settings.PRIVACY_FILE is not None
