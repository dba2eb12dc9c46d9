"""Makes one HTTP request with a deadline and SSRF protection: a player's URL never reaches a private network."""

import socket
import threading
from contextlib import suppress
from typing import Any

import requests
import urllib3
from requests_hardened import Config, HTTPSession
from requests_hardened.ip_filter import InvalidIPAddress

from games.notices.channels import addresses
from games.notices.channels.contract import Request, Response, TryLater

PRIVATE = "The address leads into a private network."
SECONDS = 15
MOST_BYTES = 4096
MOST_BYTES_FROM_A_BOT = 8 * 1024 * 1024


def post(request: Request, seconds: float | None = None) -> Response:
    """Send a POST with an overall deadline. Raises `TryLater` on a timeout, a network error or a forbidden address."""
    seconds = seconds or SECONDS
    is_guarded = not (request.is_operators or addresses.is_allowed_by_name(request.url))
    if is_guarded and addresses.fault(request.url):
        raise TryLater(PRIVATE)
    session = _Session(Config(is_guarded, False, True, (seconds, seconds), user_agent_override="Jaliz"))
    # A proxy would look the name up again, and .netrc would lend a player the operator's passwords.
    session.trust_env = request.is_operators
    deadline = threading.Timer(seconds, session.hang_up)
    deadline.daemon = True
    deadline.start()
    try:
        with session, session.post(request.url, request.body, headers=request.headers, stream=True) as response:
            body = response.raw.read(MOST_BYTES_FROM_A_BOT if request.is_operators else MOST_BYTES)
            return Response(response.status_code, body, response.headers.get("Retry-After", ""))
    except InvalidIPAddress:
        # A filtered network answers DNS with a private address, which says nothing of the recipient.
        raise TryLater(PRIVATE) from None
    except (OSError, ValueError, urllib3.exceptions.HTTPError) as error:
        # Only the class is kept, since the error's text quotes the address.
        raise TryLater(f"No answer ({type(error).__name__})") from None
    finally:
        deadline.cancel()


class _Session(HTTPSession):
    """An HTTP session that can be aborted. A timeout bounds only each read, so a server could drip bytes for ever."""

    def __init__(self, config: Config) -> None:
        super().__init__(config)
        self.headers["Accept-Encoding"] = "identity"
        self._sockets: list[socket.socket] = []
        for adapter in self.adapters.values():
            self._watch(adapter)

    def _watch(self, adapter: Any) -> None:
        find_pool, sockets = adapter.get_connection_with_tls_context, self._sockets

        def watched_pool(*args: Any, **kwargs: Any) -> Any:
            pool = find_pool(*args, **kwargs)

            class Connection(pool.ConnectionCls):  # type: ignore[name-defined]
                def connect(self) -> None:
                    super().connect()
                    sockets.append(self.sock)

            pool.ConnectionCls = Connection
            return pool

        adapter.get_connection_with_tls_context = watched_pool

    def hang_up(self) -> None:
        for each in self._sockets:
            with suppress(OSError, AttributeError):
                each.shutdown(socket.SHUT_RDWR)

    def get_redirect_target(self, resp: requests.Response) -> None:
        """Disable redirects. Even for one that it does not follow, requests would read a body of any size."""
