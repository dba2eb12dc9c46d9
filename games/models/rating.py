"""Ratings. All but a player's wish to stay off the leaderboards can be worked out again from the results."""

from django.conf import settings
from django.db import models

FIRST_RATING = 1500.0
GAMES_UNTIL_ESTABLISHED = 5
"""Rated games with other people."""


class Skill(models.Model):
    """The estimate of a player's strength at one game: mean `mu` and uncertainty `sigma`."""

    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+", db_index=False)
    game = models.CharField(max_length=16)
    mu = models.FloatField(help_text="The rating, before it is rounded.")
    sigma = models.FloatField(help_text="How far off it may be.")
    lost_to_bots = models.FloatField(help_text="The most that bots can give back.")
    games = models.PositiveIntegerField()
    games_with_people = models.PositiveIntegerField()

    class Meta:
        abstract = True

    @property
    def points(self) -> int:
        return round(self.mu)

    @property
    def is_provisional(self) -> bool:
        return self.games_with_people < GAMES_UNTIL_ESTABLISHED


class Rating(Skill):
    """A player's rating now: a copy of their last `RatingChange`, for leaderboards."""

    class Meta:
        constraints = [models.UniqueConstraint(fields=["user", "game"], name="one_rating_each")]
        indexes = [models.Index(fields=["game", "-mu", "user"], name="rating_order")]

    def __str__(self) -> str:
        return f"Rating {self.pk}"


class RatingChange(Skill):
    """A player's rating after one rated game."""

    table = models.ForeignKey("games.Table", models.CASCADE, related_name="rating_changes")
    ended_at = models.DateTimeField()
    mu_before = models.FloatField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["user", "table"], name="one_rating_change_each")]
        indexes = [
            models.Index(fields=["user", "game", "ended_at", "table"], name="rating_history"),
            models.Index(fields=["game", "ended_at", "table"], name="rating_change_order"),
        ]

    def __str__(self) -> str:
        return f"Rating change {self.pk}"

    @property
    def gain(self) -> int:
        return self.points - round(self.mu_before)


class RatingCursor(models.Model):
    """The last table, in order of ending, up to which a game's ratings are up to date. Empty means none."""

    game = models.CharField(max_length=16, unique=True)
    ended_at = models.DateTimeField(null=True, blank=True)
    table_id = models.PositiveBigIntegerField(default=0)

    due_at = models.DateTimeField(null=True, blank=True, help_text="Set while later tables remain to be rated.")
    attempts = models.PositiveIntegerField(default=0)
    last_error = models.CharField(max_length=200, blank=True)

    def __str__(self) -> str:
        return f"Ratings of {self.game}"


class Unranked(models.Model):
    """A player who has chosen to stay off the leaderboards."""

    user = models.OneToOneField(settings.AUTH_USER_MODEL, models.CASCADE, primary_key=True, related_name="unranked")

    def __str__(self) -> str:
        return f"Unranked {self.pk}"
