"""Players and tables for tests, made through the same calls as on the site."""

from itertools import count
from random import Random
from unittest.mock import patch

from django.utils import timezone
from django.utils.module_loading import import_string

from accounts.models import User
from games import tasks
from games.bots.contract import Level
from games.catalog import GAMES
from games.lobby import new_table, waiting_room
from games.lobby.terms import TableTerms
from games.management import due_work
from games.models import Heartbeat, Status, Table
from games.rules.contract import TABLE
from games.tables import moves, starting, steps
from games.tables.locking import lock_table
from jaliz_site import queues

PASSWORD = "melons in the sun"
_numbers = count(1)


def player(name=None, **fields):
    """A player whose address is verified."""
    number = next(_numbers)
    address = fields.pop("email", f"player{number}@example.com")
    fields.setdefault("verified_address", address)
    return User.objects.create_user(name or f"player{number}", address, PASSWORD, **fields)


def open_table(game="golf", host=None, size=3, *, options=None, bots=(), **terms):
    options = GAMES[game].rules.options_type(**options or {})
    return new_table.open_table(host or player(), game, options, size, TableTerms(**terms), bots)


def running(game="golf", people=2, *, bots=0, options=None, seed=1, **terms):
    """A started table. `people` is a number or a list of users; `users(table)` gives them in seat order."""
    host, *guests = [player() for _ in range(people)] if isinstance(people, int) else people
    public = terms.pop("public", False)
    table = open_table(game, host, 1 + len(guests) + bots, options=options, **terms)
    Table.objects.filter(pk=table.pk).update(seed=Random(seed).randbytes(32).hex())
    for guest in guests:
        waiting_room.join(table.pk, guest, link=table.link)
    for _ in range(bots):
        waiting_room.seat_bot(table.pk, host, Level.NORMAL)
    starting.start(table.pk, host)
    Table.objects.filter(pk=table.pk).update(public=public)
    return fresh(table)


def fresh(table):
    table.refresh_from_db()
    return table


def seats(table):
    return table.seats_in_order()


def users(table):
    return [seat.user for seat in seats(table)]


def prompts(table):
    """The open prompts, by actor."""
    if fresh(table).status != Status.RUNNING:
        return {}
    return {prompt.actor: prompt for prompt in table.played.rules.waiting_for(table.read_state())}


def waiting(table):
    """The seats of the people whom the game waits for."""
    asked = prompts(table)
    return [seat for seat in seats(table) if seat.number in asked and not seat.bot_plays]


def put(table, state):
    """Put a table into a built state. It no longer replays from its seed."""
    with lock_table(table.pk) as locked:
        locked.set_state(state)
        locked.mark_changed()
    return fresh(table)


def seated(state, people=None):
    """A Jaliz table in a built state, with these people in this order or with new ones."""
    table = running("jaliz", people or state.seats, options={"advanced": state.options.advanced})
    if people:
        table.seats.update(user=None)
        for number, user in enumerate(people):
            table.seats.filter(number=number).update(user=user)
    return put(table, state)


def act(table, user, action):
    moves.move(table.pk, user, lambda game, view: action, epoch=fresh(table).epoch)
    return fresh(table)


def sensible_action(table, seat):
    _key, rules, policies = table.played
    prompt = prompts(table)[seat.number]
    return policies.decide(Level.NORMAL, rules.view(table.read_state(), seat.number), prompt, Random(table.last_move))


def step(table):
    """One action, by a person who plays like the normal bot if one is asked, and otherwise by the worker."""
    if people := waiting(table):
        return act(table, people[0].user, sensible_action(table, people[0]))
    before = table.last_move
    Table.objects.filter(pk=table.pk, bot_due_at__isnull=False).update(bot_due_at=timezone.now())  # Ends any pause.
    (steps.process_due if TABLE in prompts(table) else steps.move_bot)(table.pk)
    assert fresh(table).last_move > before, "nobody can move"
    return table


def play_until(table, done, most=5000):
    for _ in range(most):
        if done(fresh(table)):
            return table
        step(table)
    raise AssertionError("the game never got there")


def play_out(table):
    return play_until(table, lambda table: table.is_over)


def pass_time(time_machine, length):
    """Let time pass with the site up, doing each table's work when it falls due."""
    end = timezone.now() + length
    while True:
        Heartbeat.objects.update(at=timezone.now())
        due_work.process_all_due()
        if timezone.now() >= end:
            return
        due = Table.objects.filter(due_at__lt=end).order_by("due_at").values_list("due_at", flat=True).first()
        time_machine.move_to(max(due or end, timezone.now()), tick=False)


def sweep():
    """Run the sweep, and then one slice of what it queues for the workers of tables and bots."""
    with patch.object(queues, "enqueue") as enqueue:
        tasks.sweep()
    for call in enqueue.call_args_list:
        if call.kwargs.get("queue") in (queues.TABLES, queues.BOTS):
            import_string(call.args[0])(*call.args[1:])
