from importlib import import_module

from django.apps import AppConfig
from django.db.models.signals import post_migrate


class GamesConfig(AppConfig):
    name = "games"

    def ready(self) -> None:
        import_module("games.players.personal")
        import_module("games.api.bot_accounts")
        import_module("games.api.tokens")
        import_module("games.notices.receivers")
        for module in ("leagues.personal", "ratings.personal", "notices.club_groups"):
            import_module(f"games.{module}")
        post_migrate.connect(import_module("games.notices.channels.push").make_keys, sender=self)
        import_module("games.players.sign_ins")
