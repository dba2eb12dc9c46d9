from importlib import import_module

from django.apps import AppConfig


class SiteConfig(AppConfig):
    name = "jaliz_site"

    def ready(self) -> None:
        # Not in the package's __init__, as is usual: the launcher imports the package and has no use for Celery.
        import_module("jaliz_site.celery")
