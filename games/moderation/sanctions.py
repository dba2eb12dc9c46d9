"""Measures against a player, and lifting them. Call these inside a transaction."""

from contextlib import suppress
from datetime import datetime

from django.core.exceptions import ValidationError
from django.db.models import QuerySet
from django.utils import timezone

from accounts import names, sessions
from accounts.models import User
from games.models import Control, Seat, Status
from games.moderation.models import Sanction
from games.notices.moderator import Ruling, tell
from games.operations import handover, moderating, resigning
from games.rules.contract import Refusal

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
    seats = list(playing_seats(player).values_list("pk", flat=True))
    # Tables are locked before their players' rows, as in every sitting.
    resigning.leave_all_tables(player)
    Sanction.objects.create(player=player, by=by, kind=Kind.SUSPENSION, reason=reason, until=until, seats=seats)
    longest = _sum_up(player, Kind.SUSPENSION)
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
        _give_seats_back(sanction, by, reason)
    tell(player, ruling, reason, name=name)
    return True


def _give_seats_back(sanction: Sanction, by: User, reason: str) -> None:
    player = sanction.player
    for seat in player.seats.filter(pk__in=sanction.seats, control=Control.RESIGNED).order_by("table_id"):
        # The game may be over, or the moderator's own: that seat stays with its bot.
        with suppress(Refusal), moderating.lock_as_moderator(seat.table_id, by) as locked:
            if (held := locked.seat(seat.number)).user_id == player.pk:
                handover.hand_over(locked, held, player, by, reason)


def _set_name(player: User, name: str) -> None:
    player.username = name
    player.save(update_fields=["username"])


def _sum_up(player: User, kind: Sanction.Kind) -> Sanction | None:
    """Copy the longest mute or suspension in force to the player's row, and return it."""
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
