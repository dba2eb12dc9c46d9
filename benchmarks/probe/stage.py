"""Sets a site up for a run. `Site.call` runs these in a process of their own, so they take and give plain JSON."""

from itertools import count
from random import Random
from typing import Any, NamedTuple

from django.core.management import call_command
from django.db import transaction
from msgspec.structs import asdict

from accounts.models import User
from benchmarks.probe import crowd
from benchmarks.probe.models import Counter
from benchmarks.visitors import sign_in
from games.boards.jaliz.forms import write_action
from games.bots.contract import Level
from games.bots.orders import follow_orders
from games.models import Notice, Table
from games.moderation import rights
from games.rules.codec import to_json
from games.rules.contract import Record, Refusal
from games.rules.jaliz import Options
from games.tables.locked_table import read_orders
from games.tables.middleware import poll_url
from tests.make import running
from tests.rules.jaliz.build import Game

HEAVY_SEATS = 6
HEAVY_MOVES = 150

_numbers = count(1)


def player() -> User:
    name = f"player{next(_numbers)}"
    return User.objects.create(username=name, email=f"{name}@example.org", verified_address=f"{name}@example.org")


def started(game: str, options: Record, people: list[User], seed: int, bots: int = 0) -> Table:
    table: Table = running(game, people, bots=bots, options=asdict(options), seed=seed, pace_hours=48)
    return table


class Step(NamedTuple):
    seat: int
    move: str
    offers: int
    """How many stand in the market afterwards."""


def script(table: Table, most: int, *, crowded: bool = False) -> list[Step]:
    """The moves of a game between people who decide as the normal bot does, trades and all.

    In a `crowded` one, every other seat also makes an offer for each turned-up card before the seller decides.
    """
    _key, rules, policies = table.played
    assert policies.standing_orders
    orders = {seat.number: read_orders(table, seat) for seat in table.seats.all()}
    state, rng, steps, last_market = table.read_state(), Random(0), list[Step](), None
    bids: list[tuple[int, str]] = []
    while len(steps) < most and (prompts := rules.waiting_for(state)):
        if crowded and state.market and state.market.id != last_market:
            last_market = state.market.id
            bids = [
                (seat, card) for seat in orders if seat != state.active for card in dict.fromkeys(state.market.cards)
            ]
        if bids:
            seat, card = bids.pop()
            try:
                action = Game(state).offer(seat, card, pay=" ".join(state.hands[seat][-1:])).last_action
            except Refusal:
                continue
        else:
            seat = prompts[0].actor
            action = policies.decide(Level.NORMAL, rules.view(state, seat), prompts[0], rng)
        state, happenings = rules.apply(state, seat, action)
        state = follow_orders(rules, policies.standing_orders, state, happenings, orders).state
        bids = bids if state.market and state.market.id == last_market else []
        steps.append(Step(seat, write_action(action), len(state.market.offers) if state.market else 0))
    return steps


def _with_orders_at_every_seat(table: Table) -> Table:
    _key, rules, policies = table.played
    assert policies.standing_orders
    for seat in table.seats.all():
        seat.orders = to_json(
            policies.standing_orders.of_bot(Level.NORMAL, rules.view(table.read_state(), seat.number))
        )
        seat.save()
    return table


def for_speed(games: int, moves: int, running_tables: int, heavy_games: int) -> dict[str, Any]:
    """Four-player games with that many moves worked out, among enough other tables to make up the number."""
    call_command("migrate", run_syncdb=True, verbosity=0)
    with transaction.atomic():
        Counter.objects.create(pk=1)
        tables = [started("jaliz", Options(), [player() for _ in range(4)], seed) for seed in range(games)]
        heavy = [
            started("jaliz", Options(), [player() for _ in range(HEAVY_SEATS)], seed) for seed in range(heavy_games)
        ]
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
            "heavy_games": [_staged(_with_orders_at_every_seat(table), HEAVY_MOVES, crowded=True) for table in heavy],
        }
    crowd.settle()
    return staged


def _staged(table: Table, moves: int, *, crowded: bool = False) -> dict[str, Any]:
    return {
        "path": table.get_absolute_url(),
        "poll": f"{poll_url(table, None)}?v={table.version}",
        "known": f"{table.epoch}.{table.last_move}.{table.chat_version}",
        "sessions": [sign_in(seat.user) for seat in table.seats.order_by("number") if seat.user],
        "script": script(table, moves, crowded=crowded),
    }
