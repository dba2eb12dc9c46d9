"""A club's seasons: their rounds, their entrants, and what each entrant made of each round."""

from typing import Any

from django.conf import settings
from django.db import models
from django.db.models import Q
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from games.catalog import GAMES
from games.models.table import new_code
from games.rules.codec import codec

LONGEST_SEASON_NAME = 40


class Season(models.Model):
    """A league of several rounds of one game."""

    class Stage(models.TextChoices):
        ENTERING = "entering", _("Open for entries")
        RUNNING = "running", _("Under way")
        FINISHED = "finished", _("Finished")
        CANCELLED = "cancelled", _("Called off")

    club = models.ForeignKey("games.Club", models.CASCADE, related_name="seasons")
    code = models.CharField(max_length=16, unique=True, default=new_code, editable=False)
    name = models.CharField(max_length=LONGEST_SEASON_NAME)
    stage = models.CharField(max_length=10, choices=Stage, default=Stage.ENTERING)

    game = models.CharField(max_length=16)
    options = models.TextField()
    rated = models.BooleanField(default=False)
    pace_hours = models.PositiveSmallIntegerField()
    table_size = models.PositiveSmallIntegerField()
    round_count = models.PositiveSmallIntegerField(help_text="Without the final.")
    round_days = models.PositiveSmallIntegerField()
    all_at_once = models.BooleanField(default=False)
    has_final = models.BooleanField(default=False)
    time_zone = models.CharField(max_length=64, default="UTC", help_text="Where a round's last day ends at midnight.")

    plan = models.JSONField(default=list, blank=True, help_text="The rounds still to open: tables of users' ids.")
    created_at = models.DateTimeField(default=timezone.now)
    starts_at = models.DateTimeField(null=True, blank=True, help_text="When it starts by itself, if it does.")

    due_at = models.DateTimeField(null=True, blank=True, help_text="When a worker next owes it something.")
    attempts = models.PositiveIntegerField(default=0)
    last_error = models.CharField(max_length=200, blank=True)

    class Meta:
        indexes = [models.Index(fields=["due_at"], condition=Q(due_at__isnull=False), name="season_due")]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("season", args=[self.code])

    @property
    def is_over(self) -> bool:
        return self.stage in (self.Stage.FINISHED, self.Stage.CANCELLED)

    def read_options(self) -> Any:
        return codec(GAMES[self.game].rules).options(self.options)


class Round(models.Model):
    """A round of a season that has been opened."""

    season = models.ForeignKey(Season, models.CASCADE, related_name="rounds", db_index=False)
    number = models.PositiveSmallIntegerField()
    is_final = models.BooleanField(default=False)
    ends_at = models.DateTimeField(help_text="When its unfinished games end as they stand.")
    stop_seen = models.PositiveIntegerField(default=0, help_text="The last site stop that its end allows for.")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["season", "number"], name="one_round_each")]

    def __str__(self) -> str:
        return f"Round {self.number}"


class Entrant(models.Model):
    """A member who has entered a season."""

    season = models.ForeignKey(Season, models.CASCADE, related_name="entrants", db_index=False)
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="entries")
    entered_at = models.DateTimeField(default=timezone.now)
    dropped_at = models.DateTimeField(null=True, blank=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["season", "user"], name="one_entry_each")]

    def __str__(self) -> str:
        return f"Entrant {self.pk}"


class Pairing(models.Model):
    """An entrant's part in one round: their table or a bye, and what came of it."""

    class Outcome(models.TextChoices):
        WAITING = "waiting"
        PLAYING = "playing"
        PLACED = "placed"
        FORFEIT = "forfeit"
        NO_RESULT = "no_result"
        BYE = "bye"

    round = models.ForeignKey(Round, models.CASCADE, related_name="pairings", db_index=False)
    entrant = models.ForeignKey(Entrant, models.CASCADE, related_name="pairings")
    group = models.PositiveSmallIntegerField(help_text="The number of its table within the round.")
    order = models.PositiveSmallIntegerField(help_text="The order of play at that table.")
    table = models.ForeignKey("games.Table", models.SET_NULL, null=True, blank=True, related_name="pairings")
    outcome = models.CharField(max_length=10, choices=Outcome, help_text="`waiting` until its table has been opened.")
    place = models.PositiveSmallIntegerField(null=True, blank=True, help_text="Among the entrants at its table.")
    points = models.PositiveSmallIntegerField(default=0)
    is_warned = models.BooleanField(default=False, help_text="Its table has been told of the round's last day.")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["round", "entrant"], name="one_pairing_each")]

    def __str__(self) -> str:
        return f"Pairing {self.pk}"
