"""A Celery transport for a site with no Redis: a folder for each queue, and a file for each message.

Kombu's own filesystem transport lets a worker read a half-written message, and takes the queues in turns.
"""

import time
import uuid
from pathlib import Path
from queue import Empty
from typing import Any

from kombu.transport import virtual
from kombu.utils.json import dumps, loads

from jaliz_site import disk

# Bots think only while nothing waits here, so an event or a deadline waits for one bots' task at the most.
URGENT_QUEUE = "tables"


class Channel(virtual.Channel):
    def _folder(self, queue: str) -> Path:
        transport: Any = self.connection
        return Path(transport.client.transport_options["folder"]) / queue

    def _waiting(self, queue: str) -> list[Path]:
        return sorted(self._folder(queue).glob("*.json"))

    def _put(self, queue: str, message: Any, **kwargs: Any) -> None:
        file = self._folder(queue) / f"{time.time_ns()}-{uuid.uuid4().hex}.json"
        file.parent.mkdir(parents=True, exist_ok=True)
        disk.write_whole(file, dumps(message).encode())

    def _get(self, queue: str, timeout: float | None = None) -> Any:
        if queue != URGENT_QUEUE and URGENT_QUEUE in self._active_queues and self._size(URGENT_QUEUE):
            raise Empty
        for file in self._waiting(queue):
            try:
                content = file.read_bytes()
                file.unlink()
                return loads(content)
            except (FileNotFoundError, ValueError):
                # Another worker removed it first, or a power cut left it empty. The sweep makes up for the latter.
                continue
        raise Empty

    def _size(self, queue: str) -> int:
        return len(self._waiting(queue))

    def _purge(self, queue: str) -> int:
        files = self._waiting(queue)
        for file in files:
            file.unlink(missing_ok=True)
        return len(files)


class Transport(virtual.Transport):
    Channel = Channel
    driver_type = driver_name = "folder"
    polling_interval = 0.05
    connection_errors = (*virtual.Transport.connection_errors, OSError)

    def drain_events(self, connection: Any, timeout: float | None = None, **kwargs: Any) -> None:
        # A worker notices that it should stop only between waits, and by default each lasts two seconds.
        super().drain_events(connection, timeout=min(timeout or 0.25, 0.25))
