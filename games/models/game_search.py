from django.conf import settings
from django.db import models


class GameSearch(models.Model):
    """A player's matchmaking request."""

    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="searches", db_index=False)
    game = models.CharField(max_length=16)
    pace_hours = models.PositiveSmallIntegerField()
    size = models.PositiveSmallIntegerField(help_text="The game's usual number of seats.")
    rated = models.BooleanField(default=False)
    min_reliability = models.PositiveSmallIntegerField(default=0)
    created_at = models.DateTimeField()
    bots_at = models.DateTimeField(null=True, blank=True, help_text="From when bots are on offer.")
    bots_offered = models.BooleanField(default=False)

    due_at = models.DateTimeField()
    attempts = models.PositiveIntegerField(default=0)
    last_error = models.CharField(max_length=200, blank=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["user", "game"], name="one_seek_each")]
        indexes = [
            models.Index(fields=["game", "pace_hours"], name="seek_pool"),
            models.Index(fields=["due_at"], name="seek_due"),
        ]

    def __str__(self) -> str:
        return f"GameSearch {self.pk}"
