from django.db import models


class DueResult(models.Model):
    """An outbox event: a game has ended or been voided, and one consumer (ratings or leagues) has yet to process it.

    It is written in the transaction that ends the game, and deleted in the one that processes it.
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
