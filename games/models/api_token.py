from django.conf import settings
from django.db import models
from django.utils import timezone

from games.models.secrets import HiddenFromTemplates


class ApiToken(HiddenFromTemplates, models.Model):
    """A key with which a program acts as a player, or as one of their bot accounts. Only its hash is kept."""

    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="api_tokens")
    digest = models.CharField(max_length=64, unique=True, editable=False)
    label = models.CharField(max_length=40, blank=True)
    can_play = models.BooleanField(default=False)
    created_at = models.DateTimeField(default=timezone.now)
    used_at = models.DateTimeField(null=True, blank=True, help_text="Kept to the day.")

    secret_names = frozenset({"digest"})

    def __str__(self) -> str:
        return f"Token {self.pk}"
