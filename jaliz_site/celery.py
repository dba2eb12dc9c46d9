"""The Celery app. Its settings are in settings/queue.py, and its tasks in each app's and each feature's tasks.py."""

import os
from pathlib import Path
from typing import Any

from celery import Celery, signals
from django.apps import apps
from django.db import close_old_connections

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "jaliz_site.settings")


def _packages_with_tasks() -> list[str]:
    """Each app, and those of its folders that have a tasks.py."""
    configs = list(apps.get_app_configs())
    features = (
        f"{config.name}.{file.parent.name}" for config in configs for file in Path(config.path).glob("*/tasks.py")
    )
    return [*(config.name for config in configs), *sorted(features)]


app = Celery("jaliz")
app.config_from_object("django.conf:settings", namespace="CELERY")
app.autodiscover_tasks(_packages_with_tasks)
# Without this, a task sent from any thread but the first would go to an app with no settings.
app.set_default()


@signals.setup_logging.connect
def keep_djangos_logging(**kwargs: Any) -> None:
    """Do nothing: Celery leaves logging alone when this signal has a receiver."""


@signals.task_prerun.connect
def replace_broken_connection(task: Any, **kwargs: Any) -> None:
    """A worker keeps its database connection between tasks, and checks it as a request would."""
    if not task.request.is_eager:
        close_old_connections()
