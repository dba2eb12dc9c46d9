"""A throwaway Redis on loopback. It keeps nothing on disk, so a restart empties it."""

import shutil
import tempfile
from pathlib import Path

import redis

from tests.services.environment import free_port
from tests.services.process import Process


class RedisServer:
    def __init__(self, certificate=None):
        self.port = free_port()
        self.url = f"redis://127.0.0.1:{self.port}/0"
        self.client = redis.Redis.from_url(self.url)
        self.folder = Path(tempfile.mkdtemp(prefix="jaliz-redis-"))
        command = ["redis-server", "--bind", "127.0.0.1", "--port", self.port, "--save", "", "--dir", self.folder]
        if certificate:
            tls_port = free_port()
            self.tls_url = f"rediss://127.0.0.1:{tls_port}/0"
            command += ["--tls-port", tls_port, "--tls-auth-clients", "no"]
            command += ["--tls-cert-file", certificate.file, "--tls-key-file", certificate.key]
        self.process = Process(command, self.folder / "log")

    def _answers(self):
        try:
            return self.client.ping()
        except redis.ConnectionError:
            return False

    def start(self):
        self.process.start()
        self.process.wait_for(self._answers, "Redis to answer")

    def stop(self):
        self.process.kill()

    def restart(self):
        self.stop()
        self.start()

    def empty(self):
        self.client.flushall()

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *exception):
        self.client.close()
        self.stop()
        shutil.rmtree(self.folder)
