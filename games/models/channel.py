"""Notification channels other than mail, and their queue of deliveries."""

from django.conf import settings
from django.db import models
from django.db.models import Q
from django.utils import timezone

from games.models.secrets import HiddenFromTemplates


class Channel(HiddenFromTemplates, models.Model):
    """A push subscription, chat or webhook that receives a player's or a group's notices."""

    service = models.CharField(max_length=12)
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="channels", help_text="Its owner.")
    group = models.CharField(
        max_length=32, blank=True, db_index=True, help_text='Such as "table-7"; empty if personal.'
    )
    address = models.TextField(editable=False, help_text="A chat's id or a URL. Whoever has it can write there.")
    keys = models.JSONField(
        default=dict, blank=True, editable=False, help_text="A push subscription's, or a forum's topic."
    )
    label = models.CharField(max_length=64, blank=True)
    kinds_off = models.JSONField(default=list, blank=True, help_text="Kinds of notice that it does not get.")
    created_at = models.DateTimeField(default=timezone.now)

    free_at = models.DateTimeField(default=timezone.now, help_text="The end of a sender's lease, or of a pause.")
    sent_at = models.DateTimeField(null=True, blank=True)
    failing_since = models.DateTimeField(null=True, blank=True)
    last_error = models.CharField(max_length=200, blank=True)
    is_failure_told = models.BooleanField(default=False, help_text="Its owner knows of the present failure.")
    off_reason = models.CharField(max_length=16, blank=True, help_text="Why it was switched off, if it was.")

    secret_names = frozenset({"address", "keys"})

    def __str__(self) -> str:
        return f"Channel {self.pk} ({self.service})"

    @staticmethod
    def group_key(kind: str, pk: int) -> str:
        return f"{kind}-{pk}"


class Delivery(models.Model):
    """A queued send to one channel: a notice, or a ready-made message. Deleted once it is sent or dropped."""

    channel = models.ForeignKey(Channel, models.CASCADE, related_name="deliveries")
    notice = models.ForeignKey("games.Notice", models.CASCADE, null=True, blank=True, related_name="+")
    message = models.JSONField(null=True, blank=True)
    while_open = models.ForeignKey("games.Table", models.CASCADE, null=True, blank=True, related_name="+")
    is_asked_for = models.BooleanField(default=False, help_text="A test or a greeting, which ignores quiet hours.")
    created_at = models.DateTimeField(default=timezone.now)
    due_at = models.DateTimeField(default=timezone.now, db_index=True)
    attempts = models.PositiveSmallIntegerField(default=0)

    class Meta:
        constraints = [
            models.CheckConstraint(condition=Q(notice__isnull=False) | Q(message__isnull=False), name="delivery_says")
        ]

    def __str__(self) -> str:
        return f"Delivery {self.pk}"


class ServiceState(HiddenFromTemplates, models.Model):
    """Per-service state: the Web Push keys, or a chat bot's name, update offset and polling lease."""

    service = models.CharField(max_length=12, primary_key=True)
    public_name = models.CharField(max_length=100, blank=True, help_text="The public key, or the bot's user name.")
    private_key = models.CharField(max_length=100, blank=True, editable=False)
    next_update = models.BigIntegerField(default=0)
    poller = models.CharField(max_length=16, blank=True, help_text="Which process polls, until `free_at`.")
    free_at = models.DateTimeField(default=timezone.now)
    polled_at = models.DateTimeField(null=True, blank=True)
    problem = models.CharField(max_length=200, blank=True, help_text="What is the operator's to mend.")

    secret_names = frozenset({"private_key"})

    def __str__(self) -> str:
        return self.service
