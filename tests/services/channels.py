"""A server on loopback that stands in for a push service, Telegram, Bale, Discord, Slack or ntfy.

It takes every message, unless a test has scripted other answers.
"""

import json
import threading
import time
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from itertools import count
from typing import NamedTuple

from tests.services.environment import wait_until

TOKEN = "123456:s3cret-t0ken"
BOT_NAME = "melon_bot"


class Received(NamedTuple):
    path: str
    headers: dict
    body: bytes
    at: float

    @property
    def json(self):
        return json.loads(self.body)


class ChannelServer:
    def __init__(self, certificate=None):
        self.received, self.updates, self.polls = [], [], 0
        self.script = []
        """Answers for the next messages: (status, body, headers), or a function of the request's handler."""
        self.bot_answer = None
        """The answer to getMe and getUpdates, if not the usual one."""
        self.closing = threading.Event()
        self._ids = count(100)
        self._server = ThreadingHTTPServer(("127.0.0.1", 0), _Handler)
        self._server.owner = self
        if certificate:
            self._server.socket = certificate.server_context().wrap_socket(self._server.socket, server_side=True)
        self.host = f"127.0.0.1:{self._server.server_port}"
        self.url = f"{'https' if certificate else 'http'}://{self.host}"

    def __enter__(self):
        threading.Thread(target=self._server.serve_forever, args=(0.005,), daemon=True).start()
        return self

    def __exit__(self, *exception):
        self.closing.set()
        self._server.shutdown()
        self._server.server_close()

    def answer(self, status, body=b"", times=1, **headers):
        self.script += [(status, body, {name.replace("_", "-"): value for name, value in headers.items()})] * times

    def write_to_bot(self, text, chat=7, kind="private", language="en", **about):
        message = {"chat": {"id": chat, "type": kind, **about}, "from": {"language_code": language}, "text": text}
        self.updates.append({"update_id": next(self._ids), "message": message})

    def wait_for(self, messages):
        wait_until(lambda: len(self.received) >= messages, f"message {messages}")
        return self.received[messages - 1]

    def _reply_to(self, request):
        method = request.path.rpartition("/")[2]
        if request.path.startswith("/bot") and f"/bot{TOKEN}/" not in request.path:
            return 401, {"ok": False, "error_code": 401, "description": "Unauthorized"}, {}
        if method == "getMe":
            return self.bot_answer or (200, {"ok": True, "result": {"username": BOT_NAME}}, {})
        if method == "getUpdates":
            self.polls += 1
            self.updates[:] = [each for each in self.updates if each["update_id"] >= request.json["offset"]]
            give_up = time.monotonic() + request.json["timeout"]
            while not self.updates and time.monotonic() < give_up and not self.closing.wait(0.02):
                pass
            return self.bot_answer or (200, {"ok": True, "result": self.updates}, {})
        self.received.append(request)
        return self.script.pop(0) if self.script else (200, {"ok": True, "result": {}}, {})


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        body = self.rfile.read(int(self.headers["Content-Length"]))
        reply = self.server.owner._reply_to(Received(self.path, dict(self.headers), body, time.time()))
        with suppress(OSError):
            if callable(reply):
                return reply(self)
            status, body, headers = reply
            body = body if isinstance(body, bytes) else json.dumps(body).encode()
            self.send_response(status)
            for name, value in {"Content-Length": len(body), **headers}.items():
                self.send_header(name, str(value))
            self.end_headers()
            self.wfile.write(body)
        return None

    do_GET = do_POST

    def log_message(self, *words):
        pass
