from django.db import models
from django.db.models import Q


class HintRequest(models.Model):
    """The last hint that a table's only person asked for, and its answer once a worker has found one."""

    table = models.OneToOneField("games.Table", models.CASCADE, primary_key=True, related_name="+")
    seat = models.PositiveSmallIntegerField()
    prompt = models.CharField(max_length=64)
    move = models.PositiveIntegerField(help_text="It holds only while this is the log's last entry.")
    answer = models.TextField(blank=True, editable=False, help_text="Private to its player.")
    due_at = models.DateTimeField(null=True, blank=True, help_text="Set while a worker owes the answer.")
    attempts = models.PositiveSmallIntegerField(default=0)

    class Meta:
        indexes = [models.Index(fields=["due_at"], condition=Q(due_at__isnull=False), name="hint_due")]

    def __str__(self) -> str:
        return f"Hint at table {self.pk}"
