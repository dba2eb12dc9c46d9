from django.conf import settings
from django.db import models
from django.utils import timezone

LONGEST_MESSAGE = 500


class Message(models.Model):
    """A line of a table's chat."""

    table = models.ForeignKey("games.Table", models.CASCADE, related_name="messages", db_index=False)
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="chat_messages")
    text = models.CharField(max_length=LONGEST_MESSAGE)
    phrase = models.CharField(max_length=16, blank=True, default="", help_text="The key of a ready phrase.")
    at = models.DateTimeField(default=timezone.now)
    once = models.CharField(max_length=32, blank=True)
    hidden = models.BooleanField(default=False)

    class Meta:
        indexes = [models.Index(fields=["table", "-id"], name="message_of_table")]

    def __str__(self) -> str:
        return f"Message {self.pk}"
