"""Fills an empty site with players and tables to look at."""

import re
import secrets
from argparse import ArgumentParser
from collections.abc import Iterator
from random import Random
from typing import Any

import msgspec
from django.core.management import call_command
from django.core.management.base import BaseCommand, CommandError
from django.db import transaction

from accounts.models import User
from games.boards import boards
from games.bots.contract import Level
from games.bots.simulation import scenes
from games.catalog import GAMES
from games.lobby import invitations, new_table, waiting_room
from games.lobby.terms import TableTerms
from games.management import demo_club
from games.models import Notice, Origin, Seat, Status, Table
from games.rules.contract import TABLE, Prompt
from games.tables import chat, starting
from games.tables.locked_table import LockedTable
from games.tables.locking import lock_table

NAMES = ("demo", "Shirin", "داریوش", "ليلى")
_EVENT_PHASES = ("event", "recycling", "shopping")


class Command(BaseCommand):
    help = "Fill an empty site with players, a club in mid-season, and a table in each phase of each game for `demo`."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--password", help="for every demo player (default: a random one, printed)")

    def handle(self, *args: Any, password: str | None, **options: Any) -> None:
        call_command("migrate", verbosity=0)
        if Table.objects.exists() or User.objects.filter(name_key__in=[name.lower() for name in NAMES]).exists():
            raise CommandError("This site is in use. Set JALIZ_DATA_DIR to an empty folder for the demo.")
        password = password or secrets.token_urlsafe(9)
        with transaction.atomic():
            players = [User.objects.create_user(name, password=password) for name in NAMES]
            for game in boards():
                _every_phase(game, players[: boards()[game].usual_seats])
                _unstarted(game, players)
            _jaliz_scenes(players)
            demo_club.fill(players, password)
            Notice.objects.all().delete()
        self.stdout.write(f"Made {Table.objects.count()} tables. Sign in as demo with the password {password}")


def _variants(game: str) -> Iterator[Any]:
    """The usual options, then each with one more thing switched on."""
    rules = GAMES[game].rules
    usual = rules.newest(rules.options_type())
    yield usual
    for option, value in msgspec.structs.asdict(usual).items():
        if value is False:
            yield msgspec.structs.replace(usual, **{option: True})


def _every_phase(game: str, players: list[User]) -> None:
    """Play a game through to learn its phases, then deal it again for each and stop there."""
    shown: set[str] = set()
    for options in _variants(game):
        phases = list(_play(_deal(game, options, players, "Played to the end"), players[0]))
        for phase in dict.fromkeys(phases):
            # Jaliz's event cards are among its scenes.
            if phase in shown or phase.startswith(_EVENT_PHASES):
                continue
            shown.add(phase)
            # The second time round, if there is one, the table has more on it.
            stop = [index for index, each in enumerate(phases) if each == phase][:2][-1]
            table = _deal(game, options, players, phase.replace("_", " ").capitalize())
            for index, _name in enumerate(_play(table, players[0])):
                if index == stop:
                    break
            chat.say(table.pk, players[1], "Good luck, everybody!")


def _jaliz_scenes(players: list[User]) -> None:
    """A table for each event card, and for each step of the market."""
    for scene in scenes.find(len(players), lambda seed: starting.seat_order(range(len(players)), seed).index(0)):
        table = _deal("jaliz", scene.options, players, scene.title, scene.seed)
        # One transaction is far quicker than many. Only the last move is left as news.
        for moves in (scene.moves[:-1], scene.moves[-1:]):
            with lock_table(table.pk) as locked:
                locked.seat_of(players[0]).seen_move = locked.table.last_move
                for actor, action in moves:
                    locked.act(actor, action, Origin.TABLE if actor == TABLE else Origin.PERSON)


def _deal(game: str, options: Any, players: list[User], title: str, seed: bytes = b"") -> Table:
    host, *others = players
    table = new_table.open_table(host, game, options, len(players), TableTerms(title, public=True, pace_hours=168))
    Table.objects.filter(pk=table.pk).update(seed=(seed or Random(game).randbytes(32)).hex())
    for other in others:
        waiting_room.join(table.pk, other)
    return table


def _play(table: Table, demo: User) -> Iterator[str]:
    """Play every seat as the normal bot would, naming the phase each time that `demo` is about to act."""
    own, asked = Seat.objects.get(table=table, user=demo).number, ""
    while True:
        table.refresh_from_db()
        if table.status != Status.RUNNING:
            return
        prompts = table.played.rules.waiting_for(table.read_state())
        prompt = next((each for each in prompts if each.actor == own), prompts[0])
        if prompt.actor == own:
            yield f"{_phase(prompt)}, half made" if prompt.id == asked else _phase(prompt)
            asked = prompt.id
        with lock_table(table.pk) as locked:
            _answer(locked, prompt)


def _phase(prompt: Prompt) -> str:
    """A prompt's kind, with any other word in its id, such as the event that asks it."""
    return ": ".join(dict.fromkeys([prompt.kind, *re.findall(r"[a-z_]{4,}", prompt.id)]))


def _answer(locked: LockedTable, prompt: Prompt) -> None:
    if prompt.actor == TABLE:
        locked.act(TABLE, locked.rules.table_action(locked.state, prompt), Origin.TABLE)
        return
    view = locked.view(locked.seat(prompt.actor))
    locked.act(
        prompt.actor,
        locked.game.policies.decide(Level.NORMAL, view, prompt, Random(locked.table.last_move)),
        Origin.PERSON,
    )


def _unstarted(game: str, players: list[User]) -> None:
    demo, second, third, *_rest = players
    options, size = GAMES[game].rules.options_type(), 5
    hosted = new_table.open_table(demo, game, options, size, TableTerms("Friday night", pace_hours=48), [Level.NORMAL])
    waiting_room.join(hosted.pk, second, link=hosted.link)
    invited = new_table.open_table(second, game, options, size, TableTerms(pace_hours=24))
    invitations.invite(invited.pk, second, demo)
    new_table.open_table(third, game, options, size, TableTerms("همه خوش آمدید", public=True, pace_hours=72))
