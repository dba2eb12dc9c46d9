"""A Celery transport for a site with no Redis: a folder for each queue, and a file for each message.

Kombu's own filesystem transport lets a worker read a half-written message, and polls. Here an idle worker blocks on a
named pipe in the queue's folder, to which each sender writes a byte.
"""

import os
import select
import time
import uuid
from contextlib import suppress
from pathlib import Path
from queue import Empty
from typing import Any

from kombu.transport import virtual
from kombu.utils.json import dumps, loads

from jaliz_site import disk

PIPE = "wake"
LONGEST_WAIT_SECONDS = 1
"""A worker notices that it should stop only between waits."""


class Channel(virtual.Channel):
    def folder(self, queue: str) -> Path:
        transport: Any = self.connection
        folder = Path(transport.client.transport_options["folder"]) / queue
        folder.mkdir(parents=True, exist_ok=True)
        return folder

    def _waiting(self, queue: str) -> list[Path]:
        return sorted(self.folder(queue).glob("*.json"))

    def _put(self, queue: str, message: Any, **kwargs: Any) -> None:
        folder = self.folder(queue)
        disk.write_atomically(folder / f"{time.time_ns()}-{uuid.uuid4().hex}.json", dumps(message).encode())
        # It fails if no worker is listening, or one has a pipeful of reasons to look already.
        with suppress(OSError), os.fdopen(os.open(folder / PIPE, os.O_WRONLY | os.O_NONBLOCK), "wb", 0) as pipe:
            pipe.write(b".")

    def _get(self, queue: str, timeout: float | None = None) -> Any:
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
    channels: Any
    cycle: Any
    connection_errors = (*virtual.Transport.connection_errors, OSError)

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self._pipes: dict[str, int] = {}

    def drain_events(self, connection: Any, timeout: float | None = None, **kwargs: Any) -> None:
        """Deliver one message, or wait for a sender and raise TimeoutError, after which the worker calls again."""
        pipes = [self._pipe(channel, queue) for channel in self.channels for queue in channel._active_queues]
        try:
            self.cycle.get(self._deliver, timeout=timeout)
        except Empty:
            # A worker whose threads are all busy takes no message, and no sender will say when one is free.
            is_busy = not all(channel.qos.can_consume() for channel in self.channels)
            for pipe in select.select(pipes, [], [], 0.05 if is_busy else LONGEST_WAIT_SECONDS)[0]:
                with suppress(BlockingIOError):
                    os.read(pipe, 65536)
            raise TimeoutError from None

    def _pipe(self, channel: Any, queue: str) -> int:
        if queue not in self._pipes:
            with suppress(FileExistsError):
                os.mkfifo(channel.folder(queue) / PIPE, 0o600)
            # Open for writing too, or it would read as closed whenever no sender has it open.
            self._pipes[queue] = os.open(channel.folder(queue) / PIPE, os.O_RDWR | os.O_NONBLOCK)
        return self._pipes[queue]

    def close_connection(self, connection: Any) -> None:
        super().close_connection(connection)
        while self._pipes:
            os.close(self._pipes.popitem()[1])
