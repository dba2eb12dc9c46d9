"""Celery settings. The sweep finds due work in the database, so a message may be lost but must never block."""

import re
from typing import Any

from jaliz_site import environment

from .base import DATA_DIR

_EXAMPLE = "redis://:password@host:6379/0"
_redis = environment.url("REDIS_URL", ("redis", "rediss"), _EXAMPLE)
if _redis and not (_redis.path.strip("/") or "0").isdecimal():
    raise environment.BadSetting("REDIS_URL", f"must end with the database's number, as in {_EXAMPLE}.")

CELERY_BROKER_TRANSPORT_OPTIONS: dict[str, Any]
if _redis:
    # Celery also takes CERT_REQUIRED and its like, which Redis's own client refuses. Both take the short spelling.
    CELERY_BROKER_URL = re.sub(
        r"(?i)(?<=ssl_cert_reqs=)(?:ssl\.)?(?:cert_)?(\w+)",
        lambda found: found[1].lower(),
        environment.text("REDIS_URL"),
    )
    if _redis.scheme == "rediss" and "ssl_cert_reqs" not in _redis.query:
        # Left to itself, kombu does not check the server's certificate.
        CELERY_BROKER_URL += ("&" if _redis.query else "?") + "ssl_cert_reqs=required"
    CELERY_BROKER_TRANSPORT_OPTIONS = {"max_retries": 0, "socket_connect_timeout": 0.25, "socket_timeout": 0.25}
    # An acknowledgement that finds Redis away is never made up, and its worker would take no task again.
    CELERY_BROKER_TRANSPORT_OPTIONS["ack_emulation"] = False
else:
    CELERY_BROKER_URL = "filesystem://localhost"
    CELERY_BROKER_TRANSPORT = "jaliz_site.ops.folder_broker:Transport"
    CELERY_BROKER_TRANSPORT_OPTIONS = {"folder": str(DATA_DIR / "queue"), "max_retries": 0}

CELERY_TASK_PUBLISH_RETRY = False
CELERY_TASK_IGNORE_RESULT = True
CELERY_BROKER_CONNECTION_RETRY_ON_STARTUP = True
CELERY_BROKER_CONNECTION_MAX_RETRIES = None
CELERY_WORKER_ENABLE_REMOTE_CONTROL = False
CELERY_WORKER_HIJACK_ROOT_LOGGER = False
CELERY_WORKER_REDIRECT_STDOUTS = False
# A worker holds only the tasks that it is running, so a slow or killed one keeps no other waiting.
CELERY_WORKER_PREFETCH_MULTIPLIER = 1
CELERY_DB_REUSE_MAX = 1000

CELERY_TASK_DEFAULT_QUEUE = "tables"

SWEEP_SECONDS = environment.number("JALIZ_SWEEP_SECONDS", 10, 1, 30)
