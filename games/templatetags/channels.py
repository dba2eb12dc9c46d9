"""Tags with which any page can offer the channels, without its view knowing of them."""

from django import template
from django.conf import settings
from django.template.context import Context
from django.urls import reverse

from accounts import reauthentication
from accounts.models import User
from games.models import Channel
from games.notices import linking, start_links
from games.notices.channels import SERVICES
from games.tables.seats import ways_in
from jaliz_site import wording

register = template.Library()


@register.simple_tag
def offered_channels() -> list[str]:
    return list(settings.CHANNELS)


@register.simple_tag
def groups_can_be_linked() -> bool:
    return any(name != "push" for name in settings.CHANNELS)


@register.simple_tag(takes_context=True)
def chat_invitations(context: Context, group: str = "") -> list[start_links.Invitation]:
    """The links for connecting a chat app. A private chat gets sign-in codes, so its link needs reauthentication."""
    request, user = context["request"], context["user"]
    invitations = start_links.invitations(user, group)
    if group or reauthentication.is_fresh(request, user):
        return invitations
    password_page = reverse("account_confirm_password", query={"next": request.get_full_path()})
    return [each._replace(link=password_page, command="") for each in invitations]


@register.filter
def has_way_back_in(user: User) -> bool:
    return ways_in.has_way_back_in(user)


@register.simple_tag(takes_context=True)
def linked_chat_apps(context: Context) -> str:
    linked = ways_in.private_chats(context["user"])
    names = sorted({str(SERVICES[each.service].name) for each in linked})
    return wording.listed(names) if names else ""


@register.simple_tag(takes_context=True)
def may_offer_push(context: Context) -> bool:
    """Whether to ask, after a move, about push in this browser. It costs no query."""
    user, session = context["user"], context["request"].session
    has_account = user.is_authenticated and not user.is_guest
    return "push" in settings.CHANNELS and has_account and linking.THIS_DEVICE not in session


@register.simple_tag
def linked_groups(table_id: int, club_id: int | None = None) -> str:
    """The names of the chat groups that get a table's notices, which its players have a right to know."""
    keys = [Channel.group_key("table", table_id), Channel.group_key("club", club_id or 0)]
    linked = Channel.objects.filter(group__in=keys, off_reason="").order_by("pk")
    names = [f"{SERVICES[each.service].name} {wording.name(each.label)}" for each in linked]
    return wording.listed(names) if names else ""
