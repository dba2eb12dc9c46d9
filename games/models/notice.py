from django.conf import settings
from django.db import models
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext_lazy as _


class Notice(models.Model):
    """Something to tell a player. It is checked and worded when it is sent or read."""

    class Kind(models.TextChoices):
        # These four ask for an answer to `prompt`, and lapse with it.
        TURN = "turn", _("It is my turn")
        OFFERS = "offers", _("Offers are wanted")
        EVENT = "event", _("An event card needs me")
        REMINDER = "reminder", _("A deadline is near")

        MOVED = "moved", _("A move was made for me")
        INVITED = "invited", _("I am invited to a table")  # details: by (a user's id)
        STARTED = "started", _("A game has started")
        OVER = "over", _("A game is over")
        MENTION = "mention", _("Somebody names me in a chat")  # details: message (its id)
        ORDER = "order", _("A standing order fires or stops")  # details: an OrderNote's code and details
        TABLE = "table", _("News of a table, such as a pause")  # details: remark, seat, and the remark's details
        LEAGUE = "league", _("News of a season, or of my search for a game")  # details: news, and what it is about
        ACCOUNT = "account", _("A sign-in link is made for my account")  # details: purpose
        CHANNEL = "channel", _("A way of reaching me stops working")  # details: service, label, reason, page
        MODERATOR = "moderator", _("A moderator writes to me")

    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="notices", db_index=False)
    table = models.ForeignKey("games.Table", models.CASCADE, null=True, blank=True, related_name="notices")
    kind = models.CharField(max_length=10, choices=Kind)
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
