from django.conf import settings
from django.db import models
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts.models import FOR_GOOD

LONGEST_REASON = 300
"""A moderator's, and the site notice."""
LONGEST_STATEMENT = 1000
"""A player's report or appeal."""

User = settings.AUTH_USER_MODEL


class Outcome(models.TextChoices):
    OPEN = "open", _("Waiting for a moderator")
    UPHELD = "upheld", _("Upheld")
    DISMISSED = "dismissed", _("Not upheld")


class Case(models.Model):
    """A report or an appeal: something that a player puts to the moderators."""

    text = models.TextField(blank=True)
    at = models.DateTimeField(default=timezone.now)
    outcome = models.CharField(max_length=10, choices=Outcome, default=Outcome.OPEN)
    answer = models.TextField(blank=True)
    settled_at = models.DateTimeField(null=True, blank=True)
    settled_by = models.ForeignKey(User, models.PROTECT, null=True, blank=True, related_name="+")

    class Meta:
        abstract = True

    @property
    def is_open(self) -> bool:
        return self.outcome == Outcome.OPEN


class Report(Case):
    """A player's report of a message (which sets all three subjects), of a player, a table or a club."""

    class Ground(models.TextChoices):
        ABUSE = "abuse", _("Abuse or harassment")
        CHEATING = "cheating", _("Cheating or collusion")
        STALLING = "stalling", _("Holding up the game")
        NAME = "name", _("An offensive name or title")
        SPAM = "spam", _("Spam")
        MISTAKE = "mistake", _("Something went wrong in the game")
        OTHER = "other", _("Something else")

    by = models.ForeignKey(User, models.CASCADE, related_name="reports")
    ground = models.CharField(max_length=10, choices=Ground)
    player = models.ForeignKey(User, models.CASCADE, null=True, blank=True, related_name="reported")
    table = models.ForeignKey("games.Table", models.CASCADE, null=True, blank=True, related_name="reports")
    message = models.ForeignKey("games.Message", models.CASCADE, null=True, blank=True, related_name="reports")
    club = models.ForeignKey("games.Club", models.CASCADE, null=True, blank=True, related_name="reports")

    class Meta:
        default_permissions = ["view"]
        permissions = [("settle_cases", "Can settle reports and appeals")]
        indexes = [models.Index(fields=["outcome", "id"], name="report_queue")]

    def __str__(self) -> str:
        return f"Report {self.pk}"


class Sanction(models.Model):
    """A warning, mute, rename or suspension. Active ones are denormalized onto the user's row, for pages to check."""

    class Kind(models.TextChoices):
        WARNING = "warning", _("Warned")
        MUTE = "mute", _("Muted")
        RENAME = "rename", _("Renamed")
        SUSPENSION = "suspension", _("Suspended")

    player = models.ForeignKey(User, models.CASCADE, related_name="sanctions")
    kind = models.CharField(max_length=10, choices=Kind)
    reason = models.TextField()
    by = models.ForeignKey(User, models.PROTECT, related_name="+")
    at = models.DateTimeField(default=timezone.now)
    until = models.DateTimeField(null=True, blank=True)
    lifted_at = models.DateTimeField(null=True, blank=True)
    ended_at = models.DateTimeField(null=True, blank=True, help_text="When a suspension was found to have run out.")
    old_name = models.CharField(max_length=150, blank=True)
    seats = models.JSONField(default=list, blank=True, help_text="The ids of the seats that it handed to bots.")

    class Meta:
        default_permissions = []
        permissions = [("sanction_players", "Can warn, mute, rename and suspend players")]
        indexes = [
            models.Index(
                fields=["until"], condition=Q(kind="suspension", lifted_at=None, ended_at=None), name="suspension_due"
            )
        ]

    def __str__(self) -> str:
        return f"Sanction {self.pk}"

    @property
    def for_good(self) -> bool:
        return self.until == FOR_GOOD


class Appeal(Case):
    sanction = models.OneToOneField(Sanction, models.CASCADE, related_name="appeal")

    class Meta:
        default_permissions = ["view"]
        indexes = [models.Index(fields=["outcome", "id"], name="appeal_queue")]

    def __str__(self) -> str:
        return f"Appeal {self.pk}"


class AuditEntry(models.Model):
    """One thing that a moderator did. It is written in that action's transaction, and no page changes it."""

    at = models.DateTimeField(default=timezone.now)
    moderator = models.ForeignKey(User, models.PROTECT, null=True, related_name="+", help_text="None: the shell.")
    action = models.CharField(max_length=24)
    reason = models.TextField()
    player = models.ForeignKey(User, models.SET_NULL, null=True, blank=True, related_name="+")
    table = models.ForeignKey("games.Table", models.SET_NULL, null=True, blank=True, related_name="+")
    details = models.JSONField(default=dict, blank=True)
    once = models.CharField(max_length=64, blank=True, help_text="The one-time id of the form that sent it.")

    class Meta:
        default_permissions = ["view"]
        permissions = [
            ("oversee_tables", "Can act on tables"),
            ("see_hidden_cards", "Can look at a running game's hidden cards"),
        ]
        constraints = [models.UniqueConstraint(fields=["once"], condition=~Q(once=""), name="audit_once")]
        indexes = [models.Index(fields=["action", "id"], name="audit_of_action")]

    def __str__(self) -> str:
        return f"Audit entry {self.pk}"


class Banner(models.Model):
    """A moderator's announcement, shown above every page."""

    text = models.TextField()
    until = models.DateTimeField(db_index=True)
    time_added = models.DurationField(null=True, blank=True, help_text="Set where it explains time added to clocks.")

    class Meta:
        default_permissions = []
        permissions = [("address_site", "Can post a site notice and add time to every table")]

    def __str__(self) -> str:
        return self.text

    @classmethod
    def showing(cls) -> models.QuerySet["Banner"]:
        return cls.objects.filter(until__gt=timezone.now()).order_by("until")
