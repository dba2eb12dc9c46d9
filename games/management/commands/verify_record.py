from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser

from games.rules.codec import to_json
from games.tables.records import reading, verifying
from games.tables.records.format import BadRecord, GameRecord, printable


class Command(BaseCommand):
    help = "Replay a downloaded record, and confirm its result and its seed's hash or name the first wrong move."
    requires_system_checks = ()

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path, help="a record, as downloaded from a finished table")
        parser.add_argument("--hash", dest="noted", metavar="HASH", help="the hash that the table showed at the start")

    def handle(self, *args: Any, file: Path, noted: str | None, **options: Any) -> None:
        try:
            record = reading.read_file(file)
            verifying.verify(record)
        except BadRecord as fault:
            raise CommandError(self._fit(str(fault))) from None
        seed_hash = record.seed_hash.strip().lower()
        if noted is not None and "".join(noted.split()).lower() != seed_hash:
            raise CommandError(f"The seed does not match the hash that you gave: its SHA-256 is {seed_hash}.")
        self.stdout.write(f"The record is sound: {record.game}, {len(record.moves)} moves, all by the rules.")
        self.stdout.write(f"The seed matches the hash {seed_hash}.")
        if record.start:
            self.stdout.write("It is a practice game, which began from a stored position and not from a fresh deal.")
        self.stdout.write(f"Options: {to_json(verifying.options_of(record))}")
        self._write_result(record)

    def _write_result(self, record: GameRecord) -> None:
        if record.result is None:
            self.stdout.write(f"The game has no result ({record.ending}).")
            return
        self.stdout.write("The result is confirmed:" if record.ending == "played" else "Ended early, as it stood:")
        for score in sorted(record.result.scores, key=lambda score: score.rank):
            name = printable(record.players[score.seat].name, 60)
            self.stdout.write(self._fit(f"  {score.rank}. {name}: {score.total}"))

    def _fit(self, text: str) -> str:
        """Replace characters that stdout cannot encode, so that a Persian name does not crash the report."""
        encoding = self.stdout.encoding or "utf-8"
        return text.encode(encoding, "replace").decode(encoding)
