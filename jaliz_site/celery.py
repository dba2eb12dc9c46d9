"""The Celery app. Its settings are in settings/queue.py, and its tasks in each app's tasks.py."""

import os
from typing import Any

from celery import Celery, signals
from django.db import close_old_connections

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "jaliz_site.settings")

app = Celery("jaliz")
app.config_from_object("django.conf:settings", namespace="CELERY")
app.autodiscover_tasks()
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
