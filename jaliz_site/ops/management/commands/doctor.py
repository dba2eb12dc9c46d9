from collections.abc import Iterator
from typing import Any

from django.conf import settings
from django.core.management.base import BaseCommand, CommandError, CommandParser

from jaliz_site import environment
from jaliz_site.ops.doctor import address, channels, mail, storage, workers
from jaliz_site.ops.doctor.finding import Finding


class Command(BaseCommand):
    help = "Check a running site from the operator's side, and say how to mend each fault. Give it the site's settings."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--mail", default="", metavar="ADDRESS", dest="recipient", help="send a test mail there")
        parser.add_argument("--wait", type=int, default=15, metavar="SECONDS", help="for each answer (default: 15)")

    def handle(self, *args: Any, recipient: str, wait: int, **options: Any) -> None:
        recipient = recipient.strip()
        if recipient and not environment.is_address(recipient):
            raise CommandError(f"--mail must be an email address, not {recipient!r}.")
        if not 1 <= wait <= 600:
            raise CommandError("--wait must be from 1 to 600 seconds.")
        faults = 0
        for subject, seen, remedy, to_turn_on in self._findings(recipient, wait):
            self.stdout.write(f"{'FAULT' if remedy else 'ok':7}{subject}: {seen} {to_turn_on}".rstrip())
            if remedy:
                self.stdout.write(f"{'':7}To mend it: {remedy}")
                faults += 1
        if faults:
            raise CommandError(f"{faults} {'fault was' if faults == 1 else 'faults were'} found.")
        self.stdout.write("No fault was found.")

    def _findings(self, recipient: str, wait: int) -> Iterator[Finding]:
        yield from address.check(wait)
        yield (database := storage.check_database())
        yield storage.check_disk()
        yield (broker := workers.check_broker())
        if database.remedy or broker.remedy:
            self.stdout.write(f"{'-':7}workers: not checked, since they need the database and the broker.")
        else:
            yield from workers.check_workers(wait)
        yield mail.check_server(recipient)
        if not database.remedy:
            yield storage.check_backup()
            if not settings.MAIL_IS_LOCAL:
                yield mail.check_backlog()
            yield from channels.check()
            yield workers.check_leagues()
