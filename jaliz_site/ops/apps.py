from celery.signals import task_prerun
from django.apps import AppConfig
from django.core.signals import request_started

from jaliz_site.ops import live_settings


class OpsConfig(AppConfig):
    name = "jaliz_site.ops"

    def ready(self) -> None:
        request_started.connect(live_settings.refresh)
        task_prerun.connect(live_settings.refresh)
