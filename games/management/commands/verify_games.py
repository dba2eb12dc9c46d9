from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser
from django.db import Error

from games.models import Table
from games.rules.contract import Refusal
from games.tables.history import replay


class Command(BaseCommand):
    help = "Replay every stored game from its seed and log, and compare it with its snapshot. The site may be running."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("codes", nargs="*", metavar="code", help="only these tables")

    def handle(self, *args: Any, codes: list[str], **options: Any) -> None:
        tables = Table.objects.filter(code__in=codes) if codes else Table.objects.filter(started_at__isnull=False)
        chosen = list(tables.order_by("pk").values_list("code", flat=True))
        if unknown := set(codes) - set(chosen):
            raise CommandError(f"No table has the code {min(unknown)}.")
        broken = 0
        for code in chosen:
            # Twice, because a rollback between the reading of a snapshot and of its log looks like a fault.
            if _fault(code) and (fault := _fault(code)):
                broken += 1
                self.stdout.write(f"{code}: {fault}")
        if broken:
            raise CommandError(f"{broken} of {len(chosen)} games do not replay to their snapshots.")
        self.stdout.write(f"{len(chosen)} of {len(chosen)} games replay to their snapshots.")


def _fault(code: str) -> str | None:
    """Replay a game and describe any failure, by kind only: an exception's text might quote a hidden card."""
    try:
        return None if replay.matches_snapshot(Table.objects.get(code=code)) else "the replay ends in another state"
    except Table.DoesNotExist:
        return None
    except Error:
        raise
    except Refusal as refusal:
        return f"the rules refuse a stored move ({refusal.code})"
    except Exception as error:
        return f"the snapshot or the log cannot be read ({type(error).__name__})"
