"""Moving a seat to the new browser of a player who has no other way back in, and undoing that from the old one.

The new browser has an account of its own, which gets that one seat and borrows its name. The two are never joined.
"""

from django.utils import timezone

from accounts.models import User
from games.boards.codes import RefusalCode, Remark
from games.models import Notice, TableRequest
from games.rules.contract import TABLE, Refusal
from games.tables.locked_table import LockedTable
from games.tables.locking import lock_table
from games.tables.mending.requests import Ballot, Kind, State
from games.tables.seats import handover
from jaliz_site.wording import number


def check_number(request: TableRequest) -> str:
    """A four-digit verification code, shown to the claimant, so that the table can tell them from an impostor."""
    return "".join(number(int(letter, 36) % 10) for letter in request.token[:4])


def grant(locked: LockedTable, request: TableRequest) -> None:
    seat, claimant = locked.seat(request.seat), User.objects.select_for_update(no_key=True).get(pk=request.asker_id)
    former = seat.user
    assert former is not None
    if claimant.is_guest:
        claimant.is_guest, claimant.name_only, claimant.guest_seen_at = False, True, timezone.now()
        claimant.borrowed_name, claimant.quiet_hours = former.own_name, former.quiet_hours
        claimant.picture, claimant.colour = former.face.picture, former.face.colour
    if former.is_muted and not claimant.is_muted:
        claimant.muted_until = former.muted_until
    claimant.save()
    was_coached = seat.coached
    handover.give_seat(locked, seat, claimant, Remark.SEAT_MOVED)
    seat.coached = was_coached
    locked.notify(former, Notice.Kind.TABLE, remark=Remark.SEAT_LOST, seat=TABLE)


def undo(table: int | str, user: User, request_id: int) -> None:
    """Take the seat back from the browser that had it, whoever holds it by now."""
    with lock_table(table, by=user) as locked:
        request = _own_granted_claim(locked, user, request_id)
        # Or the impostor could undo a later claim, and have the seat again.
        locked.table.requests.filter(seat=request.seat, pk__gte=request.pk).update(state=State.CLOSED)
        locked.table.requests.filter(seat=request.seat, state=State.OPEN).update(state=State.CLOSED)
        locked.table.card_viewers.filter(user=user).delete()
        if former := handover.give_seat(locked, locked.seat(request.seat), user, Remark.SEAT_TAKEN_BACK):
            locked.notify(former, Notice.Kind.TABLE, remark=Remark.CLAIM_UNDONE, seat=TABLE)


def accept(table: int | str, user: User, request_id: int) -> None:
    """Say from the old browser that the claim was one's own, which ends the chance to undo it."""
    with lock_table(table) as locked:
        request = _own_granted_claim(locked, user, request_id)
        request.state = State.CLOSED
        request.save(update_fields=["state"])


def _own_granted_claim(locked: LockedTable, user: User, request_id: int) -> TableRequest:
    request = locked.table.requests.filter(pk=request_id, kind=Kind.CLAIM, state=State.GRANTED, holder=user).first()
    if request is None or not Ballot(request, locked.table, locked.seats).stands:
        raise Refusal(RefusalCode.NOT_WAITING)
    return request
