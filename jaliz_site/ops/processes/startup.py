"""Loads Django and proves that the settings lead somewhere, before any process starts to serve."""

import gc
import logging

import django
from django.conf import settings
from django.core.management import call_command
from django.db import DatabaseError, connection, connections
from django.db.migrations.executor import MigrationExecutor
from django.urls import get_resolver

from jaliz_site import environment

logger = logging.getLogger(__name__)


def load(*, migrate: bool) -> None:
    # Collecting among objects that will all live for ever is a tenth of the start-up time.
    gc.disable()
    django.setup()
    try:
        _prepare_database(migrate)
    except DatabaseError as error:
        raise environment.unusable_database(error) from None
    _try_redis()
    get_resolver().url_patterns  # noqa: B018 (imports every view)
    # A forked process must not inherit a connection; and the collector would copy every shared page by touching it.
    connections.close_all()
    gc.freeze()
    gc.enable()


def _prepare_database(migrate: bool) -> None:
    executor = MigrationExecutor(connection)
    if not executor.migration_plan(executor.loader.graph.leaf_nodes()):
        return
    if not migrate:
        raise SystemExit("jaliz: the database is not up to date. Run `jaliz migrate` first.")
    call_command("migrate", interactive=False, verbosity=0)


def _try_redis() -> None:
    """A wrong password stops the start. Silence may be an outage, which the site can ride out."""
    if not settings.CELERY_BROKER_URL.startswith("redis"):
        return
    import redis

    from jaliz_site.ops.health import ping_redis

    try:
        ping_redis()
    except (redis.AuthenticationError, redis.ResponseError, ValueError, TypeError) as error:
        raise environment.BadSetting("REDIS_URL", f"was refused: {str(error).splitlines()[0]}") from None
    except redis.RedisError as error:
        logger.warning("REDIS_URL does not answer, so bots, events and mail will wait until it does: %s", error)
