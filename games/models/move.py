from django.db import models

from games.models.secrets import HiddenFromTemplates


class Origin(models.TextChoices):
    """How a move came to be made."""

    PERSON = "person"
    ORDER = "order"
    BOT = "bot"
    DEADLINE = "deadline"
    MODERATOR = "moderator"
    TABLE = "table"


class Move(HiddenFromTemplates, models.Model):
    """An entry of a table's log: an action and what came of it, or a remark on the table itself, such as a pause."""

    table = models.ForeignKey("games.Table", models.CASCADE, related_name="moves", db_index=False)
    number = models.PositiveIntegerField()
    batch = models.PositiveIntegerField(help_text="The number of the first entry committed together with this one.")
    epoch = models.PositiveSmallIntegerField()
    at = models.DateTimeField()
    actor = models.SmallIntegerField(help_text="A seat's number, or -1 for the table.")
    origin = models.CharField(max_length=10, choices=Origin)

    # Both may hold hidden cards: they are read through the rules' `told`.
    action = models.TextField(blank=True, editable=False)
    happenings = models.TextField(blank=True, editable=False)

    remark = models.CharField(max_length=24, blank=True)
    details = models.JSONField(null=True, blank=True, help_text="Of the remark.")

    # The one-time id of the form that sent it. Null rather than blank, so that it can be unique.
    once = models.CharField(max_length=32, null=True, blank=True)  # noqa: DJ001
    undone = models.BooleanField(default=False)

    secret_names = frozenset({"action", "happenings"})

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["table", "number"], name="move_number"),
            models.UniqueConstraint(fields=["table", "once"], name="move_once"),
        ]

    def __str__(self) -> str:
        return f"Move {self.number}"
