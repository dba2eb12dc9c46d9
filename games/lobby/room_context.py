"""What the waiting room shows: a table's seats, terms and invitations before its start."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Any

from django.conf import settings
from django.urls import reverse
from django.utils.translation import gettext

from accounts import newcomers, qr
from accounts.mail import availability
from accounts.models import User
from games.boards import boards
from games.boards.codes import RefusalCode
from games.lobby import invitations, rematch_answers
from games.lobby.terms import CHANGEABLE, RoomTermsForm
from games.models import Seat, Status, Table
from games.models.seat import LEVELS
from games.rules.contract import Refusal
from games.tables import admission, refusals, starting, terms
from games.tables.sharing import previews
from games.tables.summaries import SeatSummary, TableSummary
from jaliz_site.wording import listed, name


def address(table: Table, link: str = "") -> str:
    """The room's address: the invitation link's for somebody who came by it."""
    return reverse("invitation_link", args=[link]) if link else table.get_absolute_url()


def context(table: Table, user: User | None, link: str) -> dict[str, Any]:
    """The room for somebody who may see it. `link` is its secret, if that is what let them in."""
    seats, user_id = table.seats_in_order(), user.pk if user else None
    my_seat = next((SeatSummary.of(seat) for seat in seats if user_id and seat.user_id == user_id), None)
    invited = {each.user_id: each.user.name for each in table.invitations.select_related("user").order_by("pk")}
    unconfirmed, least = starting.unconfirmed(table, seats), table.played.rules.min_seats
    link = "" if my_seat else link
    shown = {
        "table": TableSummary.of(table),
        "board": boards()[table.game],
        "host": table.host.name if table.host else table.club.name if table.club else "",
        "seed_hash": table.seed_hash,
        "is_open": table.status == Status.OPEN,
        "status": _status(table, seats, unconfirmed, user_id),
        "terms": terms.describe(table, bots=sum(seat.user is None for seat in seats)),
        "changed_rules": terms.changed_rules(table.game, table.read_options()),
        "pace": terms.pace(table.pace_hours),
        "seats": [SeatSummary.of(seat) for seat in seats],
        "free_seats": range(table.size - len(seats)),
        "least_seats": least,
        "too_few": len(seats) < least,
        "unconfirmed": [SeatSummary.of(seat) for seat in unconfirmed],
        "my_seat": my_seat,
        "is_invited": user_id in invited,
        "cannot_join": "" if my_seat else _why_not_join(table, seats, user, link),
        "link": link,
        "address": address(table, link),
        "join_address": reverse("room_join", args=[table.code], query={"link": link} if link else None),
        "has_no_account": user is None or user.is_guest,
        "asks_for_name": bool(link) and admission.takes_newcomers(table),
        "needs_password": bool(user and user.name_only and (table.full_accounts_only or table.rated)),
        "preview": previews.of_room(table, seats, link),
    }
    if my_seat and table.host_id == user_id:
        invitation_link = settings.SITE_URL + address(table, table.link)
        shown |= {"is_host": True, "invited": invited, "levels": LEVELS, "invitation_link": invitation_link}
        shown["is_answered"] = not table.roll_call_until and rematch_answers.is_answered(table, len(seats))
        shown |= _ways_to_invite(table, [*invited, *(seat.user_id for seat in seats)], invitation_link)
    return shown


def _ways_to_invite(table: Table, asked: list[int | None], invitation_link: str) -> dict[str, Any]:
    assert table.host is not None
    notes = list(table.invitation_notes.select_related("declined_by").order_by("pk"))
    return {
        "mailed": [note.address for note in notes if note.address],
        "declined": [note.declined_by.name for note in notes if note.declined_by and note.declined_by_id not in asked],
        "takes_addresses": availability.is_sent(),
        "played_with": [(each.pk, each.name) for each in invitations.played_with(table.host, table, without=asked)],
        "qr": lambda: _qr_code(invitation_link),
        # The code is kept open while the room refreshes, but only until the link is replaced.
        "qr_id": f"qr-{table.link}",
        "takes_newcomers": admission.takes_newcomers(table),
        "takes_sign_ups": newcomers.are_welcome(),
        "watch_link": settings.SITE_URL + table.get_absolute_url(),
        "terms_form": RoomTermsForm(initial={term: getattr(table, term) for term in CHANGEABLE}),
    }


@lru_cache(maxsize=32)
def _qr_code(link: str) -> str:
    return qr.picture(link)


def _why_not_join(table: Table, seats: Sequence[Seat], user: User | None, link: str) -> str:
    """Why there is no button to join. A visitor or a guest may have an account to sign in to."""
    is_outsider = not (table.public or link or table.club_id or (user and table.invitations.filter(user=user).exists()))
    if is_outsider and table.status == Status.OPEN:
        return gettext("You can watch here once the game starts. A seat needs an invitation.")
    try:
        if user and not user.is_guest:
            admission.check_may_join(table, seats, user, link)
        elif len(seats) >= table.size:
            raise Refusal(RefusalCode.FULL)
    except Refusal as refusal:
        return refusals.explain(refusal)
    return ""


def _status(table: Table, seats: Sequence[Seat], unconfirmed: Sequence[Seat], reader_id: int | None) -> str:
    if table.is_over:
        return table.get_ending_display()
    if unconfirmed:
        players = listed(name(seat.name) for seat in unconfirmed)
        return gettext("The game starts after a word from %(players)s.") % {"players": players}
    if len(seats) < table.size:
        return terms.free_seats(table.size - len(seats))
    if table.host is None:
        return terms.free_seats(0)
    if table.host_id == reader_id:
        return gettext("Every seat is taken. You can start the game.")
    return gettext("Every seat is taken, and %(host)s can start the game.") % {"host": name(table.host)}
