from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management.base import BaseCommand, CommandError, CommandParser
from django.utils import timezone

from jaliz_site.ops.backups.format import BackupError
from jaliz_site.ops.backups.writing import write_backup


class Command(BaseCommand):
    help = "Write the whole site to one file, read it back, and print its path. The site may be running."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument(
            "file", nargs="?", type=Path, help="a file or folder (default: backups/ in the data folder)"
        )

    def handle(self, *args: Any, file: Path | None, **options: Any) -> None:
        if file is None:
            file = settings.DATA_DIR / "backups"
            file.mkdir(exist_ok=True)
        if file.is_dir():
            file /= f"jaliz-{timezone.now():%Y%m%d-%H%M%S}.jsonl.gz"
        try:
            write_backup(file)
        except BackupError as error:
            raise CommandError(error) from None
        self.stdout.write(str(file))
