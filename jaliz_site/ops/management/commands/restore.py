from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management.base import BaseCommand, CommandError, CommandParser
from django.db import connection

from accounts.models import User
from games.models import Table
from jaliz_site import disk, environment
from jaliz_site.ops import live_settings
from jaliz_site.ops.backups.format import BackupError, read_header
from jaliz_site.ops.backups.restoring import restore_backup


class Command(BaseCommand):
    help = "Make this site the one in a backup, on either database. If anything goes wrong, no row is changed."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path)
        parser.add_argument("--replace", action="store_true", help="discard the players and games that are here now")

    def handle(self, *args: Any, file: Path, replace: bool, **options: Any) -> None:
        try:
            header = read_header(file)
            if not replace and User._meta.db_table in connection.introspection.table_names() and User.objects.exists():
                raise BackupError("This site has players already. Add --replace to discard them and their games.")
            restore_backup(file)
        except BackupError as error:
            raise CommandError(error) from None
        self.stdout.write(
            f"Restored the site of {header.made_at:%Y-%m-%d %H:%M} UTC. "
            f"Players: {User.objects.count()}. Tables: {Table.objects.count()}."
        )
        if header.choices:
            live_settings.store_choices(header.choices)
        if header.secret_key and header.secret_key != settings.SECRET_KEY:
            self._take_key(header.secret_key)

    def _take_key(self, key: str) -> None:
        if environment.text("SECRET_KEY"):
            self.stdout.write(
                "SECRET_KEY is not the backup's, so players must sign in again and links in old mail lapse."
            )
            return
        disk.write_atomically(settings.DATA_DIR / "secret_key", key.encode())
        self.stdout.write("Its secret key is restored too, which keeps players signed in. A running site takes it up.")
