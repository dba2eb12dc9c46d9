from enum import StrEnum

from django.conf import settings
from django.db import models
from django.db.models import Q
from django.utils import timezone


class Notice(models.Model):
    """Something to tell a player. It is checked and worded when it is sent or read."""

    class Kind(StrEnum):
        """`games.notices.kinds` declares each one's words, wait, staleness and switch."""

        # These four ask for an answer to `prompt`, and lapse with it.
        TURN = "turn"
        OFFERS = "offers"
        EVENT = "event"
        REMINDER = "reminder"

        MOVED = "moved"
        INVITED = "invited"  # details: by (a user's id)
        STARTED = "started"
        OVER = "over"
        MENTION = "mention"  # details: message (its id)
        NUDGE = "nudge"  # details: by (a user's id)
        REMATCH = "rematch"
        ORDER = "order"  # details: an OrderNote's code and details
        TABLE = "table"  # details: remark, seat, and the remark's details
        LEAGUE = "league"  # details: news, and what it is about
        ACCOUNT = "account"  # details: purpose
        CHANNEL = "channel"  # details: service, label, reason, page
        SITE = "site"  # details: trouble
        MODERATOR = "moderator"  # details: ruling, reason, until, name

    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="notices", db_index=False)
    table = models.ForeignKey("games.Table", models.CASCADE, null=True, blank=True, related_name="notices")
    kind = models.CharField(max_length=16)
    prompt = models.CharField(max_length=64, blank=True)
    epoch = models.PositiveSmallIntegerField(default=0)
    move = models.PositiveIntegerField(default=0, help_text="The log's last entry when it was made.")
    details = models.JSONField(default=dict, blank=True)
    created_at = models.DateTimeField(default=timezone.now)
    read_at = models.DateTimeField(null=True, blank=True)
    is_unrouted = models.BooleanField(default=True, db_default=False, help_text="Channels have yet to be given it.")

    due_at = models.DateTimeField(null=True, blank=True, help_text="When mail is next tried; empty once none is owed.")
    attempts = models.PositiveSmallIntegerField(default=0)
    message_id = models.CharField(max_length=200, blank=True)
    sent_at = models.DateTimeField(null=True, blank=True)
    last_error = models.CharField(max_length=200, blank=True)

    class Meta:
        indexes = [
            models.Index(fields=["due_at"], condition=Q(due_at__isnull=False), name="notice_due"),
            models.Index(fields=["id"], condition=Q(is_unrouted=True), name="notice_unrouted"),
            models.Index(fields=["user", "-id"], name="notice_of_user"),
        ]

    def __str__(self) -> str:
        return f"Notice {self.pk} ({self.kind})"
