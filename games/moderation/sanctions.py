"""Measures against a player, and lifting them. Call these inside a transaction."""

from contextlib import suppress
from datetime import datetime

from django.core.exceptions import ValidationError
from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from accounts import names, sessions
from accounts.models import FOR_GOOD, User
from games.lobby import leaving
from games.models import Control, Seat, Status
from games.moderation.models import Sanction
from games.notices.moderator import Ruling, tell
from games.tables.seats import handover

Kind = Sanction.Kind


def warn(player: User, by: User, reason: str) -> None:
    Sanction.objects.create(player=player, by=by, kind=Kind.WARNING, reason=reason)
    tell(player, Ruling.WARNED, reason)


def mute(player: User, by: User, reason: str, until: datetime) -> None:
    Sanction.objects.create(player=player, by=by, kind=Kind.MUTE, reason=reason, until=until)
    _sum_up(player, Kind.MUTE)
    tell(player, Ruling.MUTED, reason, until=player.muted_until)


def rename(player: User, by: User, reason: str, name: str) -> None:
    Sanction.objects.create(player=player, by=by, kind=Kind.RENAME, reason=reason, old_name=player.username)
    _set_name(player, name)
    tell(player, Ruling.RENAMED, reason, name=name)


def suspend(player: User, by: User, reason: str, until: datetime) -> None:
    seats, was_suspended = list(playing_seats(player).values_list("pk", flat=True)), player.is_suspended
    # Tables are locked before their players' rows, as everywhere.
    leaving.leave_all_tables(player, until=_seats_kept_until(player, until))
    Sanction.objects.create(player=player, by=by, kind=Kind.SUSPENSION, reason=reason, until=until, seats=seats)
    longest = _sum_up(player, Kind.SUSPENSION)
    if not was_suspended:
        sessions.end_all(player)
    if longest and longest.for_good:
        tell(player, Ruling.SUSPENDED_FOR_GOOD, reason)
    else:
        tell(player, Ruling.SUSPENDED, reason, until=player.suspended_until)


def playing_seats(player: User) -> QuerySet[Seat]:
    return player.seats.filter(table__status=Status.RUNNING).exclude(control=Control.RESIGNED)


def lift(sanction: Sanction, by: User, reason: str) -> bool:
    """Undo a sanction as far as that can be done. False if it was already lifted."""
    if not Sanction.objects.filter(pk=sanction.pk, lifted_at=None).update(lifted_at=timezone.now()):
        return False
    player, ruling, name = sanction.player, Ruling.LIFTED, ""
    if sanction.kind == Kind.RENAME:
        with suppress(ValidationError):  # Somebody else has taken the name since.
            _set_name(player, names.checked(sanction.old_name, owner=player))
            ruling, name = Ruling.RENAMED, player.username
    elif sanction.kind == Kind.MUTE and not _sum_up(player, Kind.MUTE):
        ruling = Ruling.UNMUTED
    elif sanction.kind == Kind.SUSPENSION and not _sum_up(player, Kind.SUSPENSION):
        ruling = Ruling.REINSTATED
        handover.return_kept_seats(player, reason)
    tell(player, ruling, reason, name=name)
    return True


def expired_suspension_ids(most: int) -> list[int]:
    return list(_expired_suspensions().order_by("until").values_list("pk", flat=True)[:most])


@transaction.atomic
def end_expired_suspension(sanction_id: int) -> None:
    """End a suspension that has run out, as a lifted one ends."""
    player = Sanction.objects.get(pk=sanction_id).player
    if _expired_suspensions().filter(player=player).update(ended_at=timezone.now()) and not player.is_suspended:
        handover.return_kept_seats(player)
        tell(player, Ruling.SUSPENSION_OVER, "")


def _expired_suspensions() -> QuerySet[Sanction]:
    return Sanction.objects.filter(kind=Kind.SUSPENSION, lifted_at=None, ended_at=None, until__lte=timezone.now())


def _seats_kept_until(player: User, until: datetime) -> datetime:
    """The end of the longest suspension. For one with no end, a table waits only as long as any sleeping one."""
    longest = max(until, player.suspended_until or until)
    return timezone.now() if longest == FOR_GOOD else longest


def _set_name(player: User, name: str) -> None:
    player.username = name
    player.save(update_fields=["username"])


def _sum_up(player: User, kind: Sanction.Kind) -> Sanction | None:
    """Denormalize the longest active mute or suspension onto the user's row, and return it."""
    User.objects.select_for_update(no_key=True).get(pk=player.pk)
    longest = player.sanctions.filter(kind=kind, lifted_at=None, until__gt=timezone.now()).order_by("until").last()
    until = longest.until if longest else None
    if kind == Kind.MUTE:
        player.muted_until = until
        player.save(update_fields=["muted_until"])
    else:
        player.suspended_until, player.suspension_reason = until, longest.reason if longest else ""
        player.save(update_fields=["suspended_until", "suspension_reason"])
    return longest
