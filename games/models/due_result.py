from django.db import models


class DueResult(models.Model):
    """Word that a game has ended or been voided, which one part of the site has yet to take in.

    It is written in the transaction that ends the game, and deleted in the one that acts on it.
    """

    class Reader(models.TextChoices):
        RATINGS = "ratings"
        LEAGUES = "leagues"

    table = models.ForeignKey("games.Table", models.CASCADE, related_name="+")
    reader = models.CharField(max_length=10, choices=Reader)
    due_at = models.DateTimeField(db_index=True)
    attempts = models.PositiveIntegerField(default=0)
    last_error = models.CharField(max_length=200, blank=True)

    def __str__(self) -> str:
        return f"Result of table {self.table_id} for {self.reader}"
