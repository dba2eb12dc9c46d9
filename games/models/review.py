from django.db import models
from django.db.models import Q


class Review(models.Model):
    """The review of one seat's decisions in a finished game, which a worker works out a slice at a time."""

    seat = models.OneToOneField("games.Seat", models.CASCADE, primary_key=True, related_name="+")
    progress = models.TextField(blank=True, editable=False, help_text="The decisions, and their playouts so far.")
    percent = models.PositiveSmallIntegerField(default=0)
    verdict = models.TextField(blank=True, editable=False, help_text="What it found, once it is done.")
    due_at = models.DateTimeField(null=True, blank=True, help_text="Set while a worker owes the next slice.")
    attempts = models.PositiveSmallIntegerField(default=0, help_text="Slices in a row that did not end.")

    class Meta:
        indexes = [models.Index(fields=["due_at"], condition=Q(due_at__isnull=False), name="review_due")]

    def __str__(self) -> str:
        return f"Review of seat {self.pk}"
