"""Who is a moderator, and whom a moderator may act on."""

from typing import Any

from django.apps import apps as installed_apps
from django.contrib.auth.management import create_permissions
from django.contrib.auth.models import Group, Permission
from django.db import models
from django.db.models import Q
from django.utils.translation import gettext_lazy as _

from accounts.models import User

GROUP = "Moderators"

SETTLE = "moderation.settle_cases"
OVERSEE = "moderation.oversee_tables"
SANCTION = "moderation.sanction_players"
ADDRESS_SITE = "moderation.address_site"
SEE_CARDS = "moderation.see_hidden_cards"
"""Not the group's: it is given to one moderator at a time."""

GROUP_PERMISSIONS = (
    *(SETTLE, OVERSEE, SANCTION, ADDRESS_SITE),
    *("moderation.view_report", "moderation.view_appeal", "moderation.view_auditentry"),
    *("games.view_table", "games.view_seat", "games.view_move", "games.view_club", "accounts.view_user"),
)


class Role(models.TextChoices):
    PLAYER = "player", _("Player")
    MODERATOR = "moderator", _("Moderator")
    SEES_CARDS = "sees_cards", _("Moderator who may look at hidden cards")
    SUPERUSER = "superuser", _("Superuser: may do all that you may, and cannot be dismissed here")


def _named(*names: str) -> Q:
    query = Q()
    for name in names:
        app_label, codename = name.split(".")
        query |= Q(content_type__app_label=app_label, codename=codename)
    return query


def make_group(using: str, apps: Any = installed_apps, **_: Any) -> None:
    """Create or update the moderators' group. It runs after every migration, so a release can add a permission."""
    try:
        groups, permissions = apps.get_model("auth.Group").objects, apps.get_model("auth.Permission").objects
    except LookupError:
        return
    # Django makes each app's permissions in this same signal, and may not have come to these yet.
    for label in {name.partition(".")[0] for name in GROUP_PERMISSIONS}:
        create_permissions(installed_apps.get_app_config(label), verbosity=0, using=using, apps=apps)
    group, _created = groups.using(using).get_or_create(name=GROUP)
    group.permissions.add(*permissions.using(using).filter(_named(*GROUP_PERMISSIONS)))


def role_of(user: User) -> Role:
    if not user.is_staff:
        return Role.PLAYER
    if user.is_superuser:
        return Role.SUPERUSER
    return Role.SEES_CARDS if user.has_perm(SEE_CARDS) else Role.MODERATOR


def appoint(user: User, role: Role) -> None:
    group, see_cards = Group.objects.get(name=GROUP), Permission.objects.get(_named(SEE_CARDS))
    (user.groups.remove if role == Role.PLAYER else user.groups.add)(group)
    (user.user_permissions.add if role == Role.SEES_CARDS else user.user_permissions.remove)(see_cards)
    user.is_superuser |= role == Role.SUPERUSER
    user.is_staff = role != Role.PLAYER or user.is_superuser
    user.save(update_fields=["is_staff", "is_superuser"])


def outranks(moderator: User, player: User) -> bool:
    """Whether the moderator may act on the player: never on a superuser, and only a superuser on a moderator."""
    return not player.is_superuser and (moderator.is_superuser or not player.is_staff)
