from importlib import import_module

from django.apps import AppConfig
from django.contrib.admin import apps as admin_apps
from django.db.models.signals import post_migrate


class ModerationConfig(AppConfig):
    name = "games.moderation"

    def ready(self) -> None:
        from games.moderation import rights

        import_module("games.moderation.personal")
        post_migrate.connect(rights.make_group, sender=self)


class AdminConfig(admin_apps.AdminConfig):
    """Django's admin, with the moderators' first page."""

    default = False
    default_site = "games.moderation.site.ModerationSite"
