"""A tag for the pages that suggest signing up."""

from django import template
from django.template.context import Context

from accounts import signup

register = template.Library()


@register.simple_tag(takes_context=True)
def may_sign_up(context: Context) -> bool:
    """Whether signing up would work. Without a request, as in a table's update, only an open site is sure to."""
    request = context.get("request")
    return signup.is_open(request) if request else signup.is_open_to_all()
