from datetime import datetime

from django.contrib.auth.models import AbstractUser
from django.db import models
from django.utils import timezone


def _in_force(until: datetime | None) -> bool:
    return until is not None and until > timezone.now()


class User(AbstractUser):
    """A player. All that a move needs to know of them is on this one row."""

    is_guest = models.BooleanField(default=False)
    deleted_at = models.DateTimeField(null=True, blank=True)

    language = models.CharField(max_length=8, blank=True)
    time_zone = models.CharField(max_length=64, default="UTC")
    keys_enabled = models.BooleanField(default=True)

    quiet_hours = models.JSONField(default=list, blank=True, help_text="Hours of the local day, 0 to 23.")
    holiday_until = models.DateTimeField(null=True, blank=True)
    auto_holiday = models.BooleanField(default=False)

    mail_off = models.JSONField(default=list, blank=True, help_text="Kinds of notice that are not mailed.")
    refused_address = models.EmailField(blank=True, help_text="An address that its mail server refused for good.")

    muted_until = models.DateTimeField(null=True, blank=True)
    suspended_until = models.DateTimeField(null=True, blank=True)

    @property
    def on_holiday(self) -> bool:
        return _in_force(self.holiday_until)

    @property
    def is_muted(self) -> bool:
        return _in_force(self.muted_until)

    @property
    def is_suspended(self) -> bool:
        return _in_force(self.suspended_until)
