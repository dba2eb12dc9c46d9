from datetime import timedelta

from django.db import models


class Heartbeat(models.Model):
    """When a part of the site was last seen working."""

    SWEEP = "sweep"
    WEB = "web"
    BOTH = "both"

    name = models.CharField(max_length=16, primary_key=True)
    at = models.DateTimeField()

    def __str__(self) -> str:
        return self.name


class SiteStop(models.Model):
    """Time to credit to every running clock: an outage from `start` to `end`, or `extra` granted at `end`."""

    start = models.DateTimeField()
    end = models.DateTimeField()
    extra = models.DurationField(default=timedelta)

    def __str__(self) -> str:
        return f"Stop {self.pk}"
