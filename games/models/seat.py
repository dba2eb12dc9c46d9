from datetime import timedelta

from django.conf import settings
from django.db import models
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from accounts.faces import Face
from games.bots.contract import Level
from games.models.secrets import HiddenFromTemplates

LEVELS = [(Level.EASY.value, _("Easy")), (Level.NORMAL.value, _("Normal")), (Level.STRONG.value, _("Strong"))]
PRESENT_FOR = timedelta(seconds=90)
"""How long after an open page last reported that its player counts as being at the table."""
BOT_NAMES = [
    _("Hoopoe bot"),
    _("Fox bot"),
    _("Stork bot"),
    _("Hare bot"),
    _("Owl bot"),
    _("Hedgehog bot"),
    _("Tortoise bot"),
]
BOT_FACES = [
    Face("hoopoe", "teal", is_bot=True),
    Face("fox", "green", is_bot=True),
    Face("stork", "blue", is_bot=True),
    Face("hare", "pink", is_bot=True),
    Face("owl", "violet", is_bot=True),
    Face("hedgehog", "red", is_bot=True),
    Face("tortoise", "gold", is_bot=True),
]


class Control(models.TextChoices):
    """Who makes a seat's moves. Only `games.tables.seats.control` changes it."""

    PERSON = "person", _("Playing")
    AWAY = "away", _("Away: a bot plays for now")
    RESIGNED = "resigned", _("Left: a bot plays on")
    BOT = "bot", _("Bot")


class Departure(models.TextChoices):
    """Why a seat's player no longer plays. Others are not told of a suspension as such."""

    RESIGNED = "resigned", _("Left the game")
    SUSPENDED = "suspended", _("Taken out by a moderator")
    REMOVED = "removed", _("Replaced by a moderator")


class Vote(models.TextChoices):
    """What a player has asked the others to agree to."""

    PAUSE = "pause"
    CANCEL = "cancel"


class SeatQuerySet(models.QuerySet["Seat"]):
    def waiting_for(self, user_id: int) -> "SeatQuerySet":
        """A player's seats at which the game waits for them."""
        return self.filter(user_id=user_id, waiting_since__isnull=False)


class Seat(HiddenFromTemplates, models.Model):
    """A place at a table, with the question that it has open and that question's clock."""

    table = models.ForeignKey("games.Table", models.CASCADE, related_name="seats")
    number = models.PositiveSmallIntegerField(help_text="The order of play; before the start, of arrival.")
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, null=True, blank=True, related_name="seats")
    control = models.CharField(max_length=10, choices=Control, default=Control.PERSON)
    departure = models.CharField(max_length=10, choices=Departure, blank=True, default="")
    level = models.CharField(max_length=8, choices=LEVELS, default=Level.NORMAL.value)
    bot_name = models.PositiveSmallIntegerField(default=0)
    confirmed_at = models.DateTimeField(default=timezone.now, help_text="When its player last said that they are in.")

    prompt = models.CharField(max_length=64, blank=True, help_text="The id of its open prompt.")
    bot_actions = models.PositiveSmallIntegerField(default=0, help_text="Actions that a bot has spent on the prompt.")
    waiting_since = models.DateTimeField(null=True, blank=True, help_text="Set while the game waits for its person.")
    clock = models.TextField(blank=True, editable=False)
    deadline = models.DateTimeField(null=True, blank=True)

    orders = models.TextField(blank=True, editable=False, help_text="Private to its player.")
    checkpoints = models.TextField(blank=True, default="", editable=False, help_text="Moves that can be taken back.")
    vote = models.CharField(max_length=8, choices=Vote, blank=True)
    misses = models.PositiveSmallIntegerField(default=0, help_text="Deadlines missed in a row.")
    on_time = models.PositiveIntegerField(default=0)
    late = models.PositiveIntegerField(default=0)
    kept_until = models.DateTimeField(null=True, blank=True, help_text="It waits for a suspended player until then.")

    rank = models.PositiveSmallIntegerField(null=True, blank=True, help_text="By the rules alone.")
    place = models.PositiveSmallIntegerField(null=True, blank=True, help_text="The rank, but last for having resigned.")
    out_after = models.PositiveSmallIntegerField(null=True, blank=True, help_text="The round that knocked it out.")
    score = models.IntegerField(null=True, blank=True)

    # About its player and not the game: these may be written without the table's lock.
    seen_move = models.PositiveIntegerField(default=0)
    present_at = models.DateTimeField(null=True, blank=True, help_text="When its player last had the table open.")
    nudged_at = models.DateTimeField(null=True, blank=True)
    skipped_at = models.DateTimeField(null=True, blank=True)
    notices_off = models.BooleanField(default=False, help_text="No notices about this table.")
    mail_off = models.BooleanField(default=False, help_text="No mail about this table; other channels go on.")
    coached = models.BooleanField(default=False, help_text="Each phase is explained, as in a player's first game.")

    objects = SeatQuerySet.as_manager()
    secret_names = frozenset({"orders", "checkpoints"})

    class Meta:
        constraints = [models.UniqueConstraint(fields=["user", "table"], name="one_seat_each")]
        indexes = [
            models.Index(fields=["user", "waiting_since"], condition=Q(waiting_since__isnull=False), name="seat_waits")
        ]

    def __str__(self) -> str:
        return self.name

    @property
    def name(self) -> str:
        return self.user.name if self.user else str(BOT_NAMES[self.bot_name % len(BOT_NAMES)])

    @property
    def face(self) -> Face:
        return self.user.face if self.user else BOT_FACES[self.bot_name % len(BOT_FACES)]

    @property
    def has_table_open(self) -> bool:
        return self.present_at is not None and self.present_at > timezone.now() - PRESENT_FOR

    @property
    def is_deleted(self) -> bool:
        """Whether its player has deleted their account."""
        return self.user is not None and self.user.deleted_at is not None

    @property
    def has_profile(self) -> bool:
        return self.user is not None and not self.user.is_guest and not self.is_deleted

    @property
    def is_newcomer(self) -> bool:
        """Whether its player joined by a name alone, and has added no password."""
        return self.user is not None and self.user.name_only

    @property
    def bot_owner_id(self) -> int | None:
        """Whose program plays here, if its player is a bot account."""
        return self.user.bot_owner_id if self.user and not self.is_deleted else None

    @property
    def on_holiday(self) -> bool:
        return self.user is not None and self.user.on_holiday

    @property
    def bot_plays(self) -> bool:
        return self.control != Control.PERSON

    @property
    def has_player(self) -> bool:
        """Whether a person is in the game here, present or away."""
        return self.control in (Control.PERSON, Control.AWAY)

    @property
    def is_away(self) -> bool:
        """Whether a bot stands in for a player who may come back at any time."""
        return self.control == Control.AWAY

    @property
    def has_left(self) -> bool:
        """Whether its player is out of the game, for the reason in `departure`."""
        return self.control == Control.RESIGNED

    @property
    def is_bot(self) -> bool:
        return self.control == Control.BOT

    @property
    def absence(self) -> str:
        """Why a bot plays for its person, in a few words; empty if none does."""
        if self.has_left:
            return str(Departure(self.departure or Departure.RESIGNED).label)
        return gettext("Away") if self.is_away else ""
