from django.db import models


class Release(models.Model):
    """A version of Jaliz that has run on this database."""

    version = models.CharField(max_length=32, primary_key=True)
    installed_at = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return self.version
