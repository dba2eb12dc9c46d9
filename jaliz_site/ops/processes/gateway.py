"""Stands between Granian and the WSGI application, so that no slow client can hold a web thread.

Granian's own WSGI mode gives a request a thread before its body has arrived, and waits for that body for ever. It also
lets a header spelt X_Forwarded_For pass for X-Forwarded-For. Here the event loop does all the waiting, also
for the long polls.
"""

import asyncio
import io
import sys
from collections.abc import Awaitable, Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import Any, NamedTuple
from urllib.parse import unquote_to_bytes

from django.conf import settings
from django.core.handlers.wsgi import WSGIRequest
from django.db import connection

from accounts import limits
from games.tables.middleware import NoNews
from jaliz_site.ops.processes.long_polls import LongPolls
from jaliz_site.ops.processes.page_threads import PageThreads

BODY_SECONDS = 30
"""How long a request's body may take to arrive."""
UNFINISHED_BYTES = 64 * 1024 * 1024
"""The memory limit for all partly received request bodies together."""
SMALL_BODY_BYTES = 16 * 1024
"""A body up to this size, such as an ordinary form, is accepted even when `UNFINISHED_BYTES` is used up."""
DOWNLOAD_PAUSE_SECONDS = 0.25
"""The longest that each chunk of a download is delayed to give priority to pages."""
SQLITE_HEAD_START = 0.1
"""Pages that overlap take turns at the GIL after each query, and so hold SQLite's one write lock twice as long."""

Event = dict[str, Any]
Receive = Callable[[], Awaitable[Event]]
Send = Callable[[Event], Awaitable[None]]


class Refused(Exception):
    """The request is answered with this status, and never reaches the application."""


class Response(NamedTuple):
    status: int
    headers: list[tuple[bytes, bytes]]
    body: bytes
    download: Any = None
    """The WSGI response, if it is streamed and its chunks have yet to be generated."""
    poll: NoNews | None = None


class Gateway:
    """An ASGI application. Pages run on a pool of threads, and downloads take turns on one thread of their own."""

    def __init__(self, application: Callable[..., Iterable[bytes]]) -> None:
        self.application = application
        self.pages = PageThreads(settings.WEB_THREADS, SQLITE_HEAD_START if connection.vendor == "sqlite" else 0)
        self.download_thread = ThreadPoolExecutor(1, "download")
        self.unfinished_bytes = 0
        self.long_polls = LongPolls()

    async def __call__(self, scope: Event, receive: Receive, send: Send) -> None:
        try:
            answer = await self._run(scope, receive)
        except Refused as refusal:
            answer = Response(refusal.args[0], [(b"connection", b"close")], b"")
        await send({"type": "http.response.start", "status": answer.status, "headers": answer.headers})
        if answer.download is not None:
            await self._send_download(answer.download, receive, send)
        await send({"type": "http.response.body", "body": answer.body})

    async def _run(self, scope: Event, receive: Receive) -> Response:
        environ = _environ(scope)
        await self._read_body(environ, receive)
        asked = WSGIRequest(dict(environ))
        visitor = limits.network_address(asked), asked.COOKIES.get(settings.SESSION_COOKIE_NAME, "")
        answer = await self.pages.run(partial(self._answer, environ), *visitor)
        return answer if answer.poll is None else await self._hold(answer, answer.poll, receive)

    async def _hold(self, no_news: Response, poll: NoNews, receive: Receive) -> Response:
        client_left = asyncio.create_task(_until_disconnected(receive))
        try:
            version = await self.long_polls.next_version(poll, client_left)
        finally:
            client_left.cancel()
        if version == poll.version:
            return no_news
        headers = dict(no_news.headers) | {b"X-Version": str(version).encode(), b"Content-Length": b"0"}
        return Response(404 if version is None else 200, list(headers.items()), b"")

    async def _read_body(self, environ: dict[str, Any], receive: Receive) -> None:
        declared = int(environ.setdefault("CONTENT_LENGTH", "0"))
        is_chunked = environ.pop("HTTP_TRANSFER_ENCODING", None) is not None
        # A body that is too large is left unread, and the application says why it is refused.
        if not (is_chunked or 0 < declared <= settings.MAX_REQUEST_BYTES):
            return
        body, size, has_more = environ["wsgi.input"], 0, True
        try:
            async with asyncio.timeout(BODY_SECONDS):
                while has_more and size <= settings.MAX_REQUEST_BYTES:
                    event = await receive()
                    if event["type"] != "http.request":
                        raise Refused(400)
                    has_more, added = event.get("more_body", False), body.write(event["body"])
                    size += added
                    self.unfinished_bytes += added
                    if size > SMALL_BODY_BYTES and self.unfinished_bytes > UNFINISHED_BYTES:
                        raise Refused(503)
        except TimeoutError:
            raise Refused(408) from None
        finally:
            self.unfinished_bytes -= size
        # Half of a form must never be taken for the whole.
        if not is_chunked and size < declared:
            raise Refused(400)
        environ["CONTENT_LENGTH"] = str(size)
        body.seek(0)

    def _answer(self, environ: dict[str, Any]) -> Response:
        started: list[Any] = []
        response: Any = self.application(environ, lambda *status_and_headers: started.extend(status_and_headers))
        status = int(started[0][:3])
        headers = [(name.encode(), value.strip().encode("latin-1")) for name, value in started[1]]
        if response.streaming and not hasattr(response, "file_to_stream"):
            return Response(status, headers, b"", response)
        try:
            return Response(
                status, headers, b"".join(response), poll=response if isinstance(response, NoNews) else None
            )
        finally:
            response.close()

    async def _send_download(self, response: Any, receive: Receive, send: Send) -> None:
        loop, parts = asyncio.get_running_loop(), iter(response)
        client_left = asyncio.create_task(_until_disconnected(receive))
        try:
            while not client_left.done():
                if (part := await loop.run_in_executor(self.download_thread, next, parts, None)) is None:
                    break
                await send({"type": "http.response.body", "body": part, "more_body": True})
                # Threads share one interpreter, so a download at work would slow every page.
                resume_at = loop.time() + DOWNLOAD_PAUSE_SECONDS
                while self.pages.unfinished and loop.time() < resume_at:
                    await asyncio.sleep(0.01)
        finally:
            client_left.cancel()
            await loop.run_in_executor(self.download_thread, response.close)


async def _until_disconnected(receive: Receive) -> None:
    while (await receive())["type"] != "http.disconnect":
        pass


def _environ(scope: Event) -> dict[str, Any]:
    environ = {
        "REQUEST_METHOD": scope["method"],
        "SCRIPT_NAME": "",
        # WSGI carries bytes as Latin-1 text.
        "PATH_INFO": unquote_to_bytes(scope["raw_path"]).decode("latin-1"),
        "QUERY_STRING": scope["query_string"].decode("latin-1"),
        "SERVER_NAME": scope["server"][0],
        "SERVER_PORT": str(scope["server"][1]),
        "SERVER_PROTOCOL": f"HTTP/{scope['http_version']}",
        "REMOTE_ADDR": scope["client"][0],
        "wsgi.url_scheme": scope["scheme"],
        "wsgi.input": io.BytesIO(),
        "wsgi.errors": sys.stderr,
    }
    for name, raw in scope["headers"]:
        # WSGI spells a hyphen as an underscore, so such a header could pose as one that the proxy sets.
        if b"_" in name:
            continue
        key, value = name.decode().upper().replace("-", "_"), raw.decode("latin-1")
        if key not in ("CONTENT_TYPE", "CONTENT_LENGTH"):
            key = f"HTTP_{key}"
            if key in environ:
                value = environ[key] + ("; " if key == "HTTP_COOKIE" else ",") + value
        environ[key] = value
    return environ
