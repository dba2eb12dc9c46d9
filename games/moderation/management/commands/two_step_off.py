from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser
from django.db import transaction

from accounts import names, two_step
from accounts.mail import outbox, wording
from games.moderation.models import AuditEntry


class Command(BaseCommand):
    help = "Turn off two-step sign-in for a player who has lost both their app and their recovery codes."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("name", help="the player's name")
        parser.add_argument("--reason", default="", help="for the audit log")

    def handle(self, name: str, reason: str, **options: Any) -> None:
        user = names.find(name)
        if user is None:
            raise CommandError(f"No player is called {name!r}.")
        if not two_step.is_on(user):
            raise CommandError(f"{user.name} does not have two-step sign-in.")
        with transaction.atomic():
            two_step.turn_off(user)
            AuditEntry.objects.create(action="two_step_off", player=user, reason=reason)
            if user.gets_mail:
                outbox.post(user, user.email, wording.two_step_changed(is_on=False))
        self.stdout.write(f"{user.name} can sign in with their password alone.")
