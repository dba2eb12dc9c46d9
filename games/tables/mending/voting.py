"""Making a request, answering it, and carrying it out once all have agreed. What cannot be done raises an error."""

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from accounts.models import User
from games.boards.codes import RefusalCode, Remark
from games.models import Notice, Seat, Table, TableRequest
from games.rules.contract import Refusal
from games.tables import admission
from games.tables.history import replay, rollback
from games.tables.history.replay import Replayed
from games.tables.locked_table import LockedTable
from games.tables.locking import lock_table
from games.tables.mending import claims, requests, turns
from games.tables.mending.requests import Ballot, Kind, State
from games.tables.seats import control

MOST_CLAIMS = 3
"""Open at once, for one seat. Its real player may have asked from a browser that they then lost too."""


def ask_to_go_back(table: int | str, user: User, move: int, cards_seen: int) -> Ballot:
    """`cards_seen` is the total that the page showed."""
    replayed = replay.ahead_of_lock(table, move)
    with lock_table(table, by=user) as locked:
        asker = _asker(locked, user)
        turn = next((turn for turn in turns.last_round(locked.table) if turn.move == move), None)
        if turn is None or sum(turn.cards_seen) != cards_seen or not may_go_back(locked.seats):
            raise _moved_on()
        _require_none(locked, Kind.GO_BACK)
        ballot = _open(locked, Kind.GO_BACK, user, locked.seat(turn.seat), move)
        return _put_to_the_vote(locked, ballot, Remark.ASKS_TO_GO_BACK, asker, by=asker, replayed=replayed)


def may_go_back(seats: list[Seat]) -> bool:
    """Everybody must agree, and a player's own program cannot."""
    return not any(seat.has_player and seat.bot_owner_id for seat in seats)


def ask_to_replace(table: int | str, user: User, number: int, kind: Kind) -> Ballot:
    """Ask to give a silent player's seat to a bot or to a friend."""
    with lock_table(table, by=user) as locked:
        asker, seat = _asker(locked, user), locked.seat(number)
        if kind not in ways_to_replace(locked.table, locked.seats, seat, asker):
            raise _moved_on()
        _require_none(locked, kind, number)
        ballot = _open(locked, kind, user, seat, locked.table.last_move)
        remark = Remark.ASKS_FOR_BOT if kind == Kind.TO_BOT else Remark.ASKS_FOR_FRIEND
        return _put_to_the_vote(locked, ballot, remark, seat, by=asker)


def ways_to_replace(table: Table, seats: list[Seat], seat: Seat, asker: Seat) -> list[Kind]:
    """A lone voter may choose only a bot: they could follow a friend's link themselves, and see the hand."""
    if seat is asker or not requests.is_silent(table, seat):
        return []
    has_second_voter = any(other is not asker for other in requests.present(table, seats))
    return [kind for kind, may in ((Kind.TO_BOT, not seat.is_away), (Kind.TO_FRIEND, has_second_voter)) if may]


def claim(table: int | str, user: User, number: int) -> Ballot:
    """Ask for a seat from a new browser. The caller has checked that they hold the table's invitation link."""
    with lock_table(table) as locked:
        locked.require_running()
        seat = locked.seat(number)
        if not requests.may_be_claimed(seat, locked.seats):
            raise _moved_on()
        others = [other for other in locked.seats if other is not seat]
        if not user.is_guest and not admission.could_have_sat(locked.table, others, user):
            raise Refusal(RefusalCode.CANNOT_JOIN)
        open_claims = [each for each in _standing(locked, Kind.CLAIM) if each.is_open]
        if own := next((each for each in open_claims if each.request.asker_id == user.pk), None):
            return own
        if sum(each.seat is seat for each in open_claims) >= MOST_CLAIMS:
            raise ValidationError(_("This seat has been asked for several times. The table must answer those first."))
        ballot = _open(locked, Kind.CLAIM, user, seat, locked.table.last_move)
        return _put_to_the_vote(locked, ballot, Remark.SEAT_CLAIMED, seat, by=None)


def agree(table: int | str, user: User, request_id: int, cards_seen: int = 0) -> Ballot:
    """Agree, or as the asker go ahead with a request that waits for nothing more."""
    going_back = TableRequest.objects.filter(pk=request_id, kind=Kind.GO_BACK, state=State.OPEN).first()
    replayed = replay.ahead_of_lock(table, going_back.move) if going_back else None
    with lock_table(table, by=user) as locked:
        ballot = _find(locked, request_id)
        seat = next((seat for seat in requests.people(locked.seats) if seat.user_id == user.pk), None)
        if not ballot.is_open or cards_seen != ballot.cards_seen:
            raise _moved_on()
        if seat and (seat is not ballot.seat or ballot.kind in (Kind.GO_BACK, Kind.CLAIM)):
            ballot.request.agreed[str(user.pk)] = cards_seen
            ballot.request.save(update_fields=["agreed"])
        elif user.pk != ballot.request.asker_id:
            raise Refusal(RefusalCode.NOT_SEATED)
        locked.mark_changed()
        return _settle(locked, Ballot(ballot.request, locked.table, locked.seats), replayed)


def refuse(table: int | str, user: User, request_id: int) -> None:
    """End a request: as its asker, or as anybody at the table. Only those who made a friend's link can withdraw it."""
    with lock_table(table, by=user) as locked:
        ballot = _find(locked, request_id)
        request, is_asker = ballot.request, ballot.request.asker_id == user.pk
        seat = next((seat for seat in locked.people() if seat.user_id == user.pk), None)
        is_settled_for_them = not ballot.is_open and (ballot.kind == Kind.CLAIM or not is_asker)
        if is_settled_for_them or not (seat or is_asker):
            raise Refusal(RefusalCode.NOT_SEATED)
        if seat and not is_asker:
            locked.remark(Remark.REQUEST_REFUSED, seat, tell=True)
        if seat is ballot.seat and ballot.kind in (Kind.TO_BOT, Kind.TO_FRIEND):
            _mark_present(locked, ballot.seat)
        request.state = State.CLOSED
        request.save(update_fields=["state"])
        locked.mark_changed()


def _asker(locked: LockedTable, user: User) -> Seat:
    seat = locked.seat_of(user)
    locked.require_running()
    if not requests.can_be_mended(locked.table):
        raise ValidationError(_("At this table, only a moderator or an organizer can do that."))
    _mark_present(locked, seat)
    return seat


def _mark_present(locked: LockedTable, seat: Seat) -> None:
    seat.present_at = locked.now
    control.come_back(locked, seat)


def _standing(locked: LockedTable, kind: Kind) -> list[Ballot]:
    return [ballot for ballot in requests.standing(locked.table, locked.seats) if ballot.kind == kind]


def _require_none(locked: LockedTable, kind: Kind, seat: int | None = None) -> None:
    if any(seat in (None, ballot.seat.number) for ballot in _standing(locked, kind)):
        raise ValidationError(_("Somebody has asked for that already."))


def _find(locked: LockedTable, request_id: int) -> Ballot:
    for ballot in requests.standing(locked.table, locked.seats):
        if ballot.request.pk == request_id:
            return ballot
    raise _moved_on()


def _moved_on() -> ValidationError:
    return ValidationError(_("The game has moved on since you opened that page. Here is how things stand now."))


def _open(locked: LockedTable, kind: Kind, asker: User, seat: Seat, move: int) -> Ballot:
    return Ballot(requests.store(locked, kind, asker, seat, move), locked.table, locked.seats)


def _put_to_the_vote(
    locked: LockedTable,
    ballot: Ballot,
    remark: Remark,
    about: Seat,
    *,
    by: Seat | None,
    replayed: Replayed | None = None,
) -> Ballot:
    """Open the vote: record the asker's own, and notify the table unless that alone carries it."""
    details = {"request": ballot.request.pk}
    if by:
        details["by"] = by.number
        ballot.request.agreed = {str(by.user_id): ballot.cards_seen}
        ballot.request.save(update_fields=["agreed"])
    if not ballot.is_carried:
        locked.remark(remark, about, tell=True, **details)
    return _settle(locked, ballot, replayed)


def _settle(locked: LockedTable, ballot: Ballot, replayed: Replayed | None) -> Ballot:
    if not ballot.is_carried:
        return ballot
    request, seat = ballot.request, ballot.seat
    request.state = State.GRANTED if ballot.kind in (Kind.TO_FRIEND, Kind.CLAIM) else State.CLOSED
    request.save(update_fields=["state"])
    if ballot.kind == Kind.GO_BACK:
        rollback.go_back(locked, request.move, replayed)
        locked.remark(Remark.WENT_BACK, seat, tell=True)
    elif ballot.kind == Kind.CLAIM:
        claims.grant(locked, request)
    else:
        remark = Remark.GIVEN_TO_BOT if ballot.kind == Kind.TO_BOT else Remark.OFFERED_TO_FRIEND
        control.mark_away(locked, seat, remark)
        for voter in ballot.voters:
            locked.notify(voter, Notice.Kind.TABLE, remark=remark, seat=seat.number)
    return ballot
