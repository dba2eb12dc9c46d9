"""A program that calls the API with a token."""

import msgspec
from django.test import Client

from games.api import tokens
from tests import make


class Program:
    """`Program(None)` has no token."""

    def __init__(self, user, *, can_play=True):
        self.token = user and tokens.make(user, "Test", can_play=can_play)
        self.client = Client(headers={"Authorization": f"Bearer {self.token}"} if user else {})

    def get(self, path, etag=None, **query):
        return self.client.get(f"/api/v1{path}", query, headers={"If-None-Match": etag} if etag else {})

    def post(self, path, key=None, **body):
        headers = {"Idempotency-Key": key} if key else {}
        return self.client.post(f"/api/v1{path}", body, content_type="application/json", headers=headers)


def sensible_move(table):
    """The body of a move for the first person whom the table waits for."""
    action = make.sensible_action(table, make.waiting(table)[0])
    return {"epoch": table.epoch, "action": msgspec.json.decode(msgspec.json.encode(action))}
