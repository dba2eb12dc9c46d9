"""Who may see a table, and who may take a seat at it."""

from collections.abc import Iterable, Sequence

from django.db.models import Q, Sum

from accounts import newcomers
from accounts.models import User
from games.boards.codes import RefusalCode
from games.models import Block, CardViewer, Control, Member, Seat, Status, Table
from games.rules.contract import Refusal
from games.tables.locked_table import LockedTable

MOST_TABLES = 50
"""Open or running, for one player."""
MOST_OPEN_TABLES = 10
"""Hosted by one player and not yet started."""
MOST_GUEST_TABLES = 3
DECISIONS_TO_JUDGE = 10


def reliability(user: User) -> int | None:
    """The per cent of timed decisions made on time; None for a player with too few to tell."""
    on_time = late = 0
    for record in (Seat.objects.filter(user=user), CardViewer.objects.filter(user=user)):
        sums = record.aggregate(in_time=Sum("on_time", default=0), missed=Sum("late", default=0))
        on_time, late = on_time + sums["in_time"], late + sums["missed"]
    if on_time + late < DECISIONS_TO_JUDGE and late < 2:
        return None
    return 100 * on_time // (on_time + late)


def blocked_between(user: User, others: Iterable[int | None]) -> bool:
    ids = [other for other in others if other]
    return Block.objects.filter(Q(by=user, user__in=ids) | Q(user=user, by__in=ids)).exists()


def is_member(club_id: int | None, user_id: int) -> bool:
    return club_id is not None and Member.objects.filter(club=club_id, user=user_id).exists()


def check_room_for_table(user: User) -> None:
    if user.is_suspended or not user.is_active:
        raise Refusal(RefusalCode.SUSPENDED)
    most = MOST_GUEST_TABLES if user.is_guest else MOST_TABLES
    playing = user.seats.filter(table__status__in=[Status.OPEN, Status.RUNNING]).exclude(control=Control.RESIGNED)
    if playing.filter(table__season=None).count() >= most:
        raise Refusal(RefusalCode.TOO_MANY_TABLES, most=most)


def check_may_sit(locked: LockedTable, user: User) -> None:
    """Refuse somebody who may not sit at this table, whoever invites or seats them."""
    _check_player(locked.table, locked.seats, user)


def check_may_join(table: Table, seats: Sequence[Seat], user: User, link: str = "") -> None:
    """Refuse somebody who may not take a seat now. Pages ask it too, so as to offer no button that would be refused."""
    if table.status != Status.OPEN:
        raise Refusal(RefusalCode.NOT_OPEN)
    invited = set(table.invitations.values_list("user_id", flat=True))
    if table.removals.filter(user=user).exists():
        raise Refusal(RefusalCode.REMOVED)
    is_stranger = user.pk not in invited and link != table.link and not is_member(table.club_id, user.pk)
    if is_stranger and not table.public:
        raise Refusal(RefusalCode.CANNOT_JOIN)
    _check_player(table, seats, user)
    if user.borrowed_name and user.pk not in invited:
        raise Refusal(RefusalCode.NEEDS_OWN_NAME)
    if len(seats) >= table.size:
        raise Refusal(RefusalCode.FULL)
    if is_stranger and len(seats) + len(invited) >= table.size:
        raise Refusal(RefusalCode.SEATS_KEPT)
    on_time = reliability(user) if is_stranger and table.min_reliability else None
    if on_time is not None and on_time < table.min_reliability:
        raise Refusal(RefusalCode.UNRELIABLE, least=table.min_reliability)


def _check_player(table: Table, seats: Sequence[Seat], user: User, *, any_club: bool = False) -> None:
    if user.is_guest:
        raise Refusal(RefusalCode.GUEST)
    if any(seat.user_id == user.pk for seat in seats):
        raise Refusal(RefusalCode.ALREADY_SEATED)
    if table.rated and not user.is_full_account:
        raise Refusal(RefusalCode.RATED_NEEDS_ACCOUNT)
    if table.members_only and not any_club and not is_member(table.club_id, user.pk):
        raise Refusal(RefusalCode.MEMBERS_ONLY)
    if table.card_viewers.filter(user=user).exists():
        raise Refusal(RefusalCode.HAS_SEEN_CARDS)
    owners = [seat.user.bot_owner_id for seat in seats if seat.user and seat.has_player]
    if blocked_between(user, [*owners, *(seat.user_id for seat in seats if seat.has_player)]):
        raise Refusal(RefusalCode.CANNOT_JOIN)
    if user.name_only and table.full_accounts_only:
        raise Refusal(RefusalCode.FULL_ACCOUNTS_ONLY)
    if user.bot_owner:
        _check_bot_account(table, seats, user.bot_owner)
    check_room_for_table(user)


def _check_bot_account(table: Table, seats: Sequence[Seat], owner: User) -> None:
    """Refuse a bot account if the table allows none, or if its owner is barred from the table."""
    if not table.bot_accounts_welcome:
        raise Refusal(RefusalCode.NO_BOT_ACCOUNTS)
    if table.card_viewers.filter(user=owner).exists():
        raise Refusal(RefusalCode.HAS_SEEN_CARDS)
    is_kept_out = owner.is_suspended or table.removals.filter(user=owner).exists()
    if is_kept_out or blocked_between(owner, (seat.user_id for seat in seats if seat.has_player)):
        raise Refusal(RefusalCode.CANNOT_JOIN)


def takes_newcomers(table: Table) -> bool:
    """Whether the table's link seats somebody who gives only a name."""
    return newcomers.are_welcome() and not (table.full_accounts_only or table.rated or table.members_only)


def could_have_sat(table: Table, seats: Sequence[Seat], user: User) -> bool:
    """Whether a user is eligible for the seat that they have been playing as a guest, given the other seats."""
    if table.removals.filter(user=user).exists():
        return False
    try:
        _check_player(table, seats, user, any_club=True)  # Their membership comes along with the seat.
    except Refusal as refusal:
        return refusal.code == RefusalCode.TOO_MANY_TABLES
    return True


def may_see(table: Table, user_id: int | None, seats: Iterable[Seat] | None = None) -> bool:
    """Whether the table's own address shows it to this player. Give `seats` if they have been read already."""
    if table.is_open_to_watch or user_id is None:
        return table.is_open_to_watch
    seated = table.seats.filter(user=user_id) if seats is None else any(seat.user_id == user_id for seat in seats)
    if seated or is_member(table.club_id, user_id):
        return True
    return table.status == Status.OPEN and table.invitations.filter(user=user_id).exists()
