"""Tags for the pages that suggest signing up, or giving an address."""

from django import template
from django.template.context import Context

from accounts import addresses, signup
from accounts.mail import availability
from accounts.models import User

register = template.Library()


@register.simple_tag(takes_context=True)
def may_sign_up(context: Context) -> bool:
    """Whether signing up would work. Without a request, as in a table's update, only an open site is sure to."""
    request = context.get("request")
    return signup.is_open(request) if request else signup.is_open_to_all()


@register.simple_tag
def pending_address(user: User) -> str:
    address = addresses.pending(user)
    return address.email if address else ""


@register.simple_tag
def mail_status() -> dict[str, bool]:
    """What becomes of the site's mail, for pages that would ask for an address or promise a mail."""
    return {
        "is_sent": availability.is_sent(),
        "is_printed": availability.is_printed(),
        "is_usable": availability.is_usable(),
    }
