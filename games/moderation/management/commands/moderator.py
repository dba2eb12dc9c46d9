from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser
from django.db import transaction

from accounts import names
from games.moderation import rights
from games.moderation.actions.players import Appoint
from games.moderation.models import AuditEntry
from games.moderation.rights import Role
from games.notices.moderator import Ruling, tell


class Command(BaseCommand):
    help = "Make a player a moderator, or an ordinary player again."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("name", help="the player's name")
        parser.set_defaults(role=Role.MODERATOR)
        roles = parser.add_mutually_exclusive_group()
        for flag, role, text in (
            ("--hidden-cards", Role.SEES_CARDS, "also let them look at hidden cards"),
            ("--remove", Role.PLAYER, "take the role away"),
        ):
            roles.add_argument(flag, dest="role", action="store_const", const=role, help=text)
        parser.add_argument("--reason", default="", help="for the player and the audit log")

    def handle(self, name: str, role: Role, reason: str, **options: Any) -> None:
        user = names.find(name)
        if user is None:
            raise CommandError(f"No player is called {name!r}. They must sign up first.")
        if user.is_superuser:
            raise CommandError(f"{user.name} is a superuser, and so has every right already.")
        with transaction.atomic():
            rights.appoint(user, role)
            AuditEntry.objects.create(action=Appoint.code, player=user, reason=reason, details={"role": role})
            tell(user, Ruling.APPOINTED if user.is_staff else Ruling.DISMISSED, reason)
        self.stdout.write(f"{user.name} is now a {role.label.lower()}.")
