"""Sets a site up for a run. `Site.call` runs these in a process of their own, so they take and give plain JSON."""

from importlib import import_module
from itertools import count
from random import Random
from typing import Any

from django.conf import settings
from django.contrib import auth
from django.core.management import call_command
from django.db import transaction
from msgspec.structs import asdict

from accounts.models import User
from benchmarks.probe import crowd
from benchmarks.probe.models import Counter
from games.middleware import poll_url
from games.models import Notice, Table
from games.moderation import rights
from games.play.locked_table import read_orders
from games.policies.contract import Level
from games.policies.orders import follow_orders
from games.rules.contract import Record
from games.rules.jaliz import Options
from games.ui.jaliz.forms import write_action
from tests.tables import running

_numbers = count(1)


def player() -> User:
    name = f"player{next(_numbers)}"
    return User.objects.create(username=name, email=f"{name}@example.org", verified_address=f"{name}@example.org")


def sign_in(user: User) -> str:
    """The key of a new session."""
    session = import_module(settings.SESSION_ENGINE).SessionStore()
    session[auth.SESSION_KEY] = str(user.pk)
    session[auth.BACKEND_SESSION_KEY] = settings.AUTHENTICATION_BACKENDS[0]
    session[auth.HASH_SESSION_KEY] = user.get_session_auth_hash()
    session.create()
    return str(session.session_key)


def started(game: str, options: Record, people: list[User], seed: int, bots: int = 0) -> Table:
    table: Table = running(game, people, bots=bots, options=asdict(options), seed=seed, pace_hours=48)
    return table


def script(table: Table, most: int) -> list[tuple[int, str]]:
    """The seats and moves of a game between people who decide as the normal bot does, trades and all."""
    _key, rules, policies = table.played
    assert policies.standing_orders
    orders = {seat.number: read_orders(table, seat) for seat in table.seats.all()}
    state, rng, moves = table.read_state(), Random(0), list[tuple[int, str]]()
    while len(moves) < most and (prompts := rules.waiting_for(state)):
        seat = prompts[0].actor
        action = policies.decide(Level.NORMAL, rules.view(state, seat), prompts[0], rng)
        state, happenings = rules.apply(state, seat, action)
        state = follow_orders(rules, policies.standing_orders, state, happenings, orders).state
        moves.append((seat, write_action(action)))
    return moves


def for_speed(games: int, moves: int, running_tables: int) -> dict[str, Any]:
    """Four-player games with that many moves worked out, among enough other tables to make up the number."""
    call_command("migrate", run_syncdb=True, verbosity=0)
    with transaction.atomic():
        Counter.objects.create(pk=1)
        tables = [started("jaliz", Options(), [player() for _ in range(4)], seed) for seed in range(games)]
        regular, moderator = player(), player()
        rights.appoint(moderator, rights.Role.MODERATOR)
        for seed in range(5):
            started("jaliz", Options(), [regular, player(), player()], seed)
        if (missing := running_tables - Table.objects.count()) > 0:
            crowd.gather(started("jaliz", Options(), [player() for _ in range(4)], 0), missing - 1)
        Notice.objects.filter(due_at__isnull=False).update(due_at=None)
        staged = {
            "regular": sign_in(regular),
            "moderator": sign_in(moderator),
            "games": [_staged(table, moves) for table in tables],
        }
    crowd.settle()
    return staged


def _staged(table: Table, moves: int) -> dict[str, Any]:
    return {
        "path": table.get_absolute_url(),
        "poll": f"{poll_url(table, None)}?v={table.version}",
        "known": f"{table.epoch}.{table.last_move}.{table.chat_version}",
        "sessions": [sign_in(seat.user) for seat in table.seats.order_by("number") if seat.user],
        "script": script(table, moves),
    }
