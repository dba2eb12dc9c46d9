"""What templates are given in place of a table and its seats: plain records that hold no secret and lead to none."""

from dataclasses import dataclass
from datetime import datetime
from functools import lru_cache

from django.urls import reverse

from accounts.faces import Face
from accounts.models import User
from games.models import Ending, Hold, Seat, Status, Table
from games.models.seat import LEVELS


@lru_cache(maxsize=4096)
def profile_address(user_id: int) -> str:
    """Cached, since every answer to a move has one for each seat."""
    return reverse("profile", args=[user_id])


@dataclass(frozen=True)
class TableSummary:
    """The facts of a table that anybody who may see it may know."""

    pk: int
    code: str
    game: str
    title: str
    size: int
    public: bool
    watched_by: str
    full_accounts_only: bool
    bot_accounts_welcome: bool
    host_id: int | None
    moves_on_request: bool
    rated: bool
    is_competitive: bool
    club_id: int | None
    season_id: int | None
    status: str
    hold: str
    ending: str
    is_over: bool
    is_paused: bool
    chat_locked: bool
    version: int
    epoch: int
    last_move: int
    chat_version: int
    started_at: datetime | None
    ended_at: datetime | None
    active_at: datetime
    roll_call_until: datetime | None
    last_error: str

    @classmethod
    def of(cls, table: Table) -> "TableSummary":
        return cls(*(getattr(table, name) for name in cls.__match_args__))

    @property
    def url(self) -> str:
        return reverse("table", args=[self.code])

    @property
    def status_label(self) -> str:
        return str(Status(self.status).label)

    @property
    def hold_label(self) -> str:
        return str(Hold(self.hold).label) if self.hold else ""

    @property
    def ending_label(self) -> str:
        return str(Ending(self.ending).label) if self.ending else ""


@dataclass(frozen=True)
class SeatSummary:
    """The facts of a seat and its player, without their orders."""

    pk: int
    number: int
    name: str
    face: Face
    user_id: int | None
    has_profile: bool
    is_deleted: bool
    is_newcomer: bool
    bot_owner_id: int | None
    on_holiday: bool
    control: str
    bot_plays: bool
    absence: str
    has_left: bool
    level: str
    prompt: str
    deadline: datetime | None
    vote: str
    late: int
    place: int | None
    out_after: int | None
    score: int | None
    notices_off: bool
    mail_off: bool
    coached: bool

    @classmethod
    def of(cls, seat: Seat) -> "SeatSummary":
        return cls(*(getattr(seat, name) for name in cls.__match_args__))

    @property
    def bot_owner_name(self) -> str:
        """The name of a bot account's owner. Loaded lazily, so that a move does not pay for the query."""
        return User.objects.name_of(self.bot_owner_id) if self.bot_owner_id else ""

    @property
    def level_label(self) -> str:
        return str(dict(LEVELS)[self.level])
