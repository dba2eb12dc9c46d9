"""Tags for forms, which every template has without loading them."""

import secrets

from django import template
from django.template.context import Context
from django.urls import reverse

from accounts.once import FIELD

register = template.Library()


@register.inclusion_tag("site/once.html")
def once(name: str = FIELD) -> dict[str, str]:
    """A hidden one-time id (idempotency key). With another `name`, the view must check it instead of the middleware."""
    return {"name": name, "value": secrets.token_hex(8)}


@register.simple_tag(takes_context=True)
def this_page(context: Context) -> str:
    """The address by which to come back to this page, after signing in or changing the language.

    A page that answers a form may be at an address that takes only forms. Its view can set `request.page_address`.
    """
    request = context.get("request")
    if request is not None and (request.method != "POST" or "form" in context):
        return str(request.get_full_path())
    return getattr(request, "page_address", "") or reverse("home")
