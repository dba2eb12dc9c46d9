import secrets
from typing import TYPE_CHECKING, Any

import msgspec
from django.conf import settings
from django.db import models
from django.db.models import Q
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from games.catalog import GAMES, Game
from games.models.secrets import HiddenFromTemplates
from games.rules.chance import SEED_BYTES, fingerprint
from games.rules.codec import codec
from games.rules.contract import Result

if TYPE_CHECKING:
    from games.models.seat import Seat

FORMAT = 1
"""The version of the stored options, state, actions and happenings."""


def new_code() -> str:
    """A random code for a table or its link: 16 characters, 80 bits, none easily mistaken for another."""
    return "".join(secrets.choice("abcdefghijkmnpqrstuvwxyz23456789") for _place in range(16))


def new_seed() -> str:
    return secrets.token_hex(SEED_BYTES)


class Status(models.TextChoices):
    """Where a table is between its opening and its end."""

    OPEN = "open", _("Waiting for players")
    RUNNING = "running", _("In play")
    FINISHED = "finished", _("Finished")
    CLOSED = "closed", _("Closed without a result")


class Hold(models.TextChoices):
    """Why a running table is paused, which stops its clocks and bots."""

    AGREED = "agreed", _("Paused by its players")
    MODERATOR = "moderator", _("Paused by a moderator")
    ASLEEP = "asleep", _("Asleep until a player returns")
    SET_ASIDE = "set_aside", _("Set aside for a moderator to look at")


class Ending(models.TextChoices):
    """How a table came to be over."""

    PLAYED = "played", _("The game was played to its end.")
    AS_IT_STOOD = "as_it_stood", _("A moderator ended the game as it stood.")
    LAST_DAY = "last_day", _("The round’s last day is over, so the game ended as it stood.")
    VOID = "void", _("A moderator declared the game void.")
    CANCELLED = "cancelled", _("The table was cancelled.")
    UNFILLED = "unfilled", _("The table closed because it never filled.")
    ABANDONED = "abandoned", _("The table closed because every player had left.")


class Watchers(models.TextChoices):
    """Who may watch a table, whoever may sit at it."""

    PLAYERS = "players", _("Only its players")
    LINK = "link", _("Whoever has the table’s address")
    ANYBODY = "anybody", _("Anybody: the game is listed")


LISTED_TO_WATCH = Q(public=True, watchers="") | Q(watchers=Watchers.ANYBODY)
"""Selects the tables that anybody may find and watch."""


class TableQuerySet(models.QuerySet["Table"]):
    def listed(self) -> "TableQuerySet":
        """The tables without their bulky and secret columns, for lists."""
        return self.defer("state", "start_state", "seed", "result", "race")


class Table(HiddenFromTemplates, models.Model):
    """One game, from its waiting room to its result."""

    code = models.CharField(max_length=16, unique=True, default=new_code, editable=False)
    game = models.CharField(max_length=16)
    title = models.CharField(max_length=60, blank=True)
    status = models.CharField(max_length=10, choices=Status, default=Status.OPEN)
    hold = models.CharField(max_length=10, choices=Hold, blank=True)
    ending = models.CharField(max_length=12, choices=Ending, blank=True)

    host = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="hosted_tables")
    public = models.BooleanField(default=False)
    watchers = models.CharField(
        max_length=8, choices=Watchers, blank=True, default="", help_text="If empty, those who may sit may watch."
    )
    full_accounts_only = models.BooleanField(default=False, help_text="Nobody may sit with a name alone.")
    link = models.CharField(max_length=16, unique=True, default=new_code, help_text="The invitation link's secret.")
    size = models.PositiveSmallIntegerField()
    min_reliability = models.PositiveSmallIntegerField(default=0, help_text="Per cent of decisions made on time.")
    pace_hours = models.PositiveSmallIntegerField(null=True, blank=True, help_text="Time per decision, if limited.")
    window_minutes = models.PositiveIntegerField(default=360, help_text="Time to answer a call for offers.")
    moves_on_request = models.BooleanField(default=False, help_text="An overdue move waits until somebody asks.")
    bot_accounts_welcome = models.BooleanField(default=False)
    rated = models.BooleanField(default=False)
    club = models.ForeignKey(
        "games.Club", models.SET_NULL, null=True, blank=True, related_name="tables", db_index=False
    )
    members_only = models.BooleanField(default=False)
    season = models.ForeignKey(
        "games.Season", models.SET_NULL, null=True, blank=True, related_name="tables", db_index=False
    )
    rematch = models.ForeignKey("self", models.SET_NULL, null=True, blank=True, related_name="+")

    format = models.PositiveSmallIntegerField(default=FORMAT)
    options = models.TextField()
    seed = models.CharField(max_length=2 * SEED_BYTES, default=new_seed, editable=False)
    start_state = models.TextField(
        blank=True, default="", editable=False, help_text="Only for a practice game, which has no fresh deal."
    )
    guided = models.BooleanField(default=False, help_text="A first game, whose guide has not been left.")
    state = models.TextField(blank=True, editable=False)
    result = models.TextField(blank=True, editable=False)
    race = models.TextField(blank=True, editable=False, help_text="The scores by round, stored by a worker.")

    handovers = models.TextField(blank=True, default="", editable=False, help_text="Who held a seat before, and when.")

    version = models.PositiveIntegerField(default=0, help_text="Rises with every change that a page can show.")
    last_move = models.PositiveIntegerField(default=0, help_text="The number of the log's last entry.")
    epoch = models.PositiveSmallIntegerField(default=0, help_text="Rises with a rollback, voiding older forms.")
    chat_version = models.PositiveIntegerField(default=0)
    has_requests = models.BooleanField(default=False, help_text="Spares most tables the search for their requests.")
    chat_locked = models.BooleanField(default=False)

    created_at = models.DateTimeField(default=timezone.now)
    started_at = models.DateTimeField(null=True, blank=True)
    ended_at = models.DateTimeField(null=True, blank=True)
    active_at = models.DateTimeField(default=timezone.now, help_text="The last move, or change of seats or of hold.")
    roll_call_until = models.DateTimeField(null=True, blank=True)

    due_at = models.DateTimeField(null=True, blank=True, help_text="When a worker next owes this table something.")
    bot_due_at = models.DateTimeField(null=True, blank=True)
    failures = models.PositiveSmallIntegerField(default=0, help_text="Background steps in a row that did not end.")
    last_error = models.CharField(max_length=200, blank=True)
    stop_seen = models.PositiveIntegerField(default=0, help_text="The last site stop that its clocks allow for.")

    objects = TableQuerySet.as_manager()
    secret_names = frozenset({"seed", "state", "start_state", "link", "read_state"})

    class Meta:
        indexes = [
            models.Index(fields=["due_at"], condition=Q(due_at__isnull=False), name="table_due"),
            models.Index(fields=["bot_due_at"], condition=Q(bot_due_at__isnull=False), name="table_bot_due"),
            models.Index(fields=["status", "public", "-id"], name="table_listed"),
            models.Index(fields=["watchers", "status", "-id"], condition=Q(watchers="anybody"), name="table_watchable"),
            models.Index(fields=["status", "active_at"], name="table_idle"),
            models.Index(fields=["status", "stop_seen"], name="table_stop_seen"),
            models.Index(fields=["failures"], condition=Q(failures__gt=0), name="table_failing"),
            models.Index(fields=["club", "status", "-ended_at"], condition=Q(club__isnull=False), name="table_of_club"),
            models.Index(fields=["season"], condition=Q(season__isnull=False), name="table_of_season"),
            models.Index(fields=["game", "ended_at", "id"], condition=Q(rated=True), name="table_rated"),
        ]

    def __str__(self) -> str:
        return self.title or f"{self.game} {self.code[:6]}"

    def get_absolute_url(self) -> str:
        return reverse("table", args=[self.code])

    def seats_in_order(self) -> list["Seat"]:
        """The seats in the order of play, each with its user."""
        return list(self.seats.select_related("user").order_by("number"))

    @property
    def played(self) -> Game:
        return GAMES[self.game]

    @property
    def is_over(self) -> bool:
        return self.status in (Status.FINISHED, Status.CLOSED)

    @property
    def is_competitive(self) -> bool:
        """Whether its result counts for ratings or for a season."""
        return self.rated or self.season_id is not None

    @property
    def watched_by(self) -> Watchers:
        return Watchers(self.watchers or (Watchers.ANYBODY if self.public else Watchers.PLAYERS))

    @property
    def is_open_to_watch(self) -> bool:
        """Whether the table's address shows it to anybody. Strangers must see a waiting room at which they may sit."""
        return self.watched_by != Watchers.PLAYERS or (self.public and self.started_at is None)

    @property
    def is_paused(self) -> bool:
        return self.hold in (Hold.AGREED, Hold.MODERATOR)

    @property
    def seed_hash(self) -> str:
        return fingerprint(bytes.fromhex(self.seed))

    def read_options(self) -> Any:
        return codec(self.played.rules).options(self.options)

    def read_state(self) -> Any:
        """The game's whole state, hidden cards too. Pages, mail and exports get only a view of it."""
        return codec(self.played.rules).state(self.state)

    def read_result(self) -> Result | None:
        return msgspec.json.decode(self.result, type=Result) if self.result else None
