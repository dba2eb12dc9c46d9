from celery.signals import task_prerun
from django.apps import AppConfig
from django.core.signals import request_started

from jaliz_site.ops import secret_key


class OpsConfig(AppConfig):
    name = "jaliz_site.ops"

    def ready(self) -> None:
        request_started.connect(secret_key.refresh)
        task_prerun.connect(secret_key.refresh)
