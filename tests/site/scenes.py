"""What tests have a running site's own processes do, through `site.call`."""

import hashlib

from django.apps import apps

from games import tasks
from games.models import Heartbeat, Origin, Table
from games.notices import moderator
from games.rules.contract import TABLE
from jaliz_site import scheduling
from jaliz_site.ops.models import Release
from tests import make
from tests.services.environment import wait_until


def start_game(game, people=3, steps=6):
    table = make.running(game, [make.player(f"{game}{Table.objects.count()}x{n}") for n in range(people)])
    for _ in range(steps):
        make.step(table)
    return table.code


def play_out(code):
    return make.play_out(Table.objects.get(code=code)).ending


def every_row():
    """A digest of each model's rows, but for the heartbeats and releases, which a site adds to by itself."""
    models = set(apps.get_models(include_auto_created=True)) - {Heartbeat, Release}
    rows = {model._meta.label: list(model._base_manager.order_by("pk").values_list()) for model in models}
    return {label: hashlib.sha256(repr(_plain(found)).encode()).hexdigest() for label, found in rows.items()}


def _plain(value):
    """PostgreSQL keeps neither the order of a JSON object's keys nor the class of a time zone."""
    if isinstance(value, dict):
        return sorted((key, _plain(item)) for key, item in value.items())
    if isinstance(value, list | tuple):
        return [_plain(item) for item in value]
    return value.isoformat() if hasattr(value, "isoformat") else value


def seat_with_bots(game, name):
    return make.running(game, [make.player(name)], bots=2).code


def origins(code):
    return list(Table.objects.get(code=code).moves.order_by("number").values_list("origin", flat=True))


def stop_before_an_event():
    table = make.running("jaliz", 3, options={"advanced": True})
    return make.play_until(table, lambda table: TABLE in make.prompts(table)).pk


def stop_before_a_bot():
    return make.play_until(make.running(people=1, bots=1), lambda table: not make.waiting(table)).pk


def sweep(times, size):
    scheduling.MOST_WAITING = size
    for _ in range(times):
        tasks.sweep()


def owe_mail(count):
    for _ in range(count):
        moderator.tell(make.player(), moderator.Ruling.MESSAGE, "Hello")


def move_a_bot_and_turn_an_event():
    """Whether the site's workers do both. The limit only bounds a failure."""
    host, *others = (make.player(name, email=f"{name}@example.org") for name in ("Bahar", "Dara", "Lale"))
    at_bots = make.running(people=[host], bots=1)
    advanced = make.running("jaliz", [host, *others], options={"advanced": True})
    for table, is_done in ((at_bots, {"origin": Origin.BOT}), (advanced, {"happenings__contains": '"event_turned"'})):

        def done(table=table, is_done=is_done):
            if people := make.waiting(table):
                make.act(table, people[0].user, make.sensible_action(table, people[0]))
            return table.moves.filter(**is_done).exists()

        wait_until(done, "the worker")
    return True
