"""Works out every rating again from the results."""

from typing import Any

from django.core.management.base import BaseCommand

from games.catalog import GAMES
from games.models import Rating
from games.ratings import updating


class Command(BaseCommand):
    help = "Work out every rating again from the results, and say how many came out differently. The site may be up."

    def handle(self, *args: Any, **options: Any) -> None:
        for game in GAMES:
            before = _ratings(game)
            updating.rebuild(game)
            after = _ratings(game)
            changed = sum(before.get(user) != after.get(user) for user in before.keys() | after.keys())
            self.stdout.write(f"{game}: {len(after)} ratings, {changed} changed")


def _ratings(game: str) -> dict[int, list[float]]:
    return {user: rest for user, *rest in Rating.objects.filter(game=game).values_list("user", "mu", "sigma", "games")}
