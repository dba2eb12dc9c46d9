"""Clubs and their members."""

from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import timezone

from games.models.secrets import HiddenFromTemplates
from games.models.table import new_code

LONGEST_CLUB_NAME = 40
LONGEST_DESCRIPTION = 500


class Club(HiddenFromTemplates, models.Model):
    """A group of players with tables and seasons of its own."""

    code = models.CharField(max_length=16, unique=True, default=new_code, editable=False)
    link = models.CharField(
        max_length=16, unique=True, default=new_code, help_text="The secret of the link to join by."
    )
    name = models.CharField(max_length=LONGEST_CLUB_NAME)
    description = models.TextField(blank=True)
    listed = models.BooleanField(default=False, help_text="Any player can find it, see its page and join.")
    created_at = models.DateTimeField(default=timezone.now)
    closed_at = models.DateTimeField(null=True, blank=True)

    secret_names = frozenset({"link"})

    class Meta:
        indexes = [models.Index(fields=["listed", "-id"], name="club_listed")]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("club", args=[self.code])


class Member(models.Model):
    """A player's membership of a club."""

    club = models.ForeignKey(Club, models.CASCADE, related_name="members", db_index=False)
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="memberships")
    is_organizer = models.BooleanField(default=False)
    may_be_seated = models.BooleanField(default=False, help_text="Has agreed that organizers seat them at tables.")
    joined_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["club", "user"], name="one_membership_each")]

    def __str__(self) -> str:
        return f"Member {self.pk}"


class ClubRemoval(models.Model):
    """A player whom an organizer removed from a club. They cannot join again until an organizer allows it."""

    club = models.ForeignKey(Club, models.CASCADE, related_name="removals", db_index=False)
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="club_removals")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["club", "user"], name="one_club_removal_each")]

    def __str__(self) -> str:
        return f"Club removal {self.pk}"
