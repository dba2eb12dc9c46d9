from django.conf import settings
from django.db import models
from django.utils import timezone

from games.models.secrets import HiddenFromTemplates
from games.models.table import new_code


class TableRequest(HiddenFromTemplates, models.Model):
    """A proposal that a table's players vote on, such as replacing a player. See `games.tables.mending`."""

    class Kind(models.TextChoices):
        GO_BACK = "go_back"
        TO_BOT = "to_bot"
        TO_FRIEND = "to_friend"
        HAND_ON = "hand_on"
        CLAIM = "claim"

    class State(models.TextChoices):
        OPEN = "open"
        GRANTED = "granted"
        """Approved and still active: its link can be followed, or its claim undone."""
        CLOSED = "closed"

    table = models.ForeignKey("games.Table", models.CASCADE, related_name="requests")
    kind = models.CharField(max_length=10, choices=Kind)
    state = models.CharField(max_length=8, choices=State, default=State.OPEN)
    asker = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="table_requests")
    seat = models.PositiveSmallIntegerField(help_text="The seat that it is about, or whose turn to go back to.")
    holder = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, null=True, related_name="+", help_text="Who had that seat."
    )
    move = models.PositiveIntegerField(help_text="The entry to go back to, or else the log's last when it was made.")
    agreed = models.JSONField(default=dict, help_text="By user id, how many cards had been seen when they agreed.")
    token = models.CharField(max_length=16, unique=True, default=new_code, help_text="The secret of its link.")
    created_at = models.DateTimeField(default=timezone.now)

    secret_names = frozenset({"token"})

    def __str__(self) -> str:
        return f"Request {self.pk} ({self.kind})"
