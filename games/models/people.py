"""Who may sit where, and who is on holiday."""

from django.conf import settings
from django.db import models
from django.utils import timezone


class Invitation(models.Model):
    """An invitation by name. At a public table it keeps a seat from strangers."""

    table = models.ForeignKey("games.Table", models.CASCADE, related_name="invitations")
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="invitations")
    by = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["table", "user"], name="one_invitation_each")]

    def __str__(self) -> str:
        return f"Invitation {self.pk}"


class InvitationNote(models.Model):
    """For the host's list, until the game starts: an address that was mailed the link, or a player who declined."""

    table = models.ForeignKey("games.Table", models.CASCADE, related_name="invitation_notes")
    address = models.EmailField(blank=True)
    declined_by = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, null=True, related_name="+")

    def __str__(self) -> str:
        return f"Invitation note {self.pk}"


class Removal(models.Model):
    """A player whom the host removed from a waiting room. Only an invitation by name lets them back in."""

    table = models.ForeignKey("games.Table", models.CASCADE, related_name="removals")
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["table", "user"], name="one_removal_each")]

    def __str__(self) -> str:
        return f"Removal {self.pk}"


class Block(models.Model):
    """One player's block of another. The two then share no new table, invitation or chat."""

    by = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="blocks")
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="blocked_by")
    at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["by", "user"], name="one_block_each")]

    def __str__(self) -> str:
        return f"Block {self.pk}"


class CardViewer(models.Model):
    """Somebody who has seen hidden cards at a table, as a moderator or from a seat, and so may take no seat there."""

    table = models.ForeignKey("games.Table", models.CASCADE, related_name="card_viewers")
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    held_seat = models.BooleanField(default=False)
    # A replaced player's record goes with them, not to whoever takes the seat.
    on_time = models.PositiveIntegerField(default=0)
    late = models.PositiveIntegerField(default=0)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["table", "user"], name="one_insider_each")]

    def __str__(self) -> str:
        return f"CardViewer {self.pk}"


class Holiday(models.Model):
    """A stretch of time in which a player's clocks stop at every table."""

    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="holidays")
    start = models.DateTimeField()
    end = models.DateTimeField()
    automatic = models.BooleanField(default=False)

    def __str__(self) -> str:
        return f"Holiday {self.pk}"
