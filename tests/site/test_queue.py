import re
from contextlib import suppress
from queue import Empty
from threading import Timer

import pytest
from kombu import Connection, Consumer, Queue

from jaliz_site import queues, scheduling
from jaliz_site.celery import app
from jaliz_site.ops import folder_broker
from jaliz_site.ops.folder_broker import Transport
from tests.services.environment import ROOT
from tests.services.site import Site
from tests.site import scenes


@pytest.fixture
def broker(tmp_path):
    with Connection(transport=Transport, transport_options={"folder": tmp_path}) as connection:
        yield connection


def send(broker, queue, *bodies):
    for body in bodies:
        broker.Producer().publish(body, routing_key=queue)


def test_messages_arrive_in_order_and_no_queue_waits_for_another(broker):
    heard = []
    send(broker, "bots", "bot 1", "bot 2")
    send(broker, "tables", "event", "deadline", "result")
    with Consumer(
        broker, [Queue("bots"), Queue("tables")], no_ack=True, callbacks=[lambda body, _: heard.append(body)]
    ):
        for _ in range(5):
            broker.drain_events(timeout=1)
    assert heard == ["bot 1", "event", "bot 2", "deadline", "result"]


def test_a_sender_wakes_an_idle_worker(broker, monkeypatch, tmp_path):
    monkeypatch.setattr(folder_broker, "LONGEST_WAIT_SECONDS", 10_000)
    heard = []
    with (
        Consumer(broker, [Queue("bots")], no_ack=True, callbacks=[lambda body, _: heard.append(body)]),
        broker.clone() as other,
    ):
        Timer(0.1, send, [other, "bots", "bot"]).start()
        while not heard:
            with suppress(TimeoutError):
                broker.drain_events()
    assert heard == ["bot"]


def test_a_half_written_or_ruined_message_is_passed_over(broker, tmp_path):
    send(broker, "tables", "whole")
    (tmp_path / "tables/0.part").write_text('{"bo')
    (tmp_path / "tables/0.json").write_text("")
    queue = broker.SimpleQueue("tables", no_ack=True)
    assert queue.get_nowait().payload == "whole"
    with pytest.raises(Empty):
        queue.get_nowait()


def test_every_task_that_the_code_names_exists():
    scheduling.periodic_tasks()
    sources = [file.read_text() for package in ("accounts", "games") for file in (ROOT / package).rglob("*.py")]
    named = {name for source in sources for name in re.findall(r'"([\w.]+\.tasks\.\w+)"', source)}
    assert len(named) > 8 and named - set(app.tasks) == set()


@pytest.fixture
def backlog(db, monkeypatch):
    """Three hundred rows of one kind are due, and one of another. Gives what was done, and the messages sent."""
    done, sent = [], []

    def kind(name, rows):
        def task(row):
            done.append(row)
            rows.remove(row)

        task.name = name
        return scheduling.DueTask(task, lambda most: rows[:most])

    monkeypatch.setitem(scheduling._due_tasks, "tables", [kind("many", list(range(300))), kind("one", ["deadline"])])
    monkeypatch.setattr(queues, "enqueue", lambda _task, *args, **_options: sent.append(args))
    return done, sent


def test_a_backlog_is_one_message_at_a_time_and_keeps_no_other_kind_waiting(backlog):
    done, sent = backlog
    scheduling.queue_due_work("tables")
    while sent:
        assert len(sent) == 1
        scheduling.catch_up(*sent.pop())
    assert done == [0, "deadline", *range(1, 300)]


def test_a_backlog_is_left_to_the_next_sweep_once_that_is_due(backlog):
    done, sent = backlog
    scheduling.catch_up("tables", until=0)
    assert done and not sent


def test_a_broker_that_fails_is_left_alone_for_a_while(monkeypatch, db, django_capture_on_commit_callbacks):
    attempts = []

    def hang(*arguments, **options):
        attempts.append(arguments)
        raise TimeoutError

    monkeypatch.setattr(app, "send_task", hang)
    monkeypatch.setattr(queues, "_resting_until", 0.0)
    with django_capture_on_commit_callbacks(execute=True):
        queues.enqueue("games.tables.tasks.advance_table", 1)
        queues.enqueue("games.tables.tasks.advance_table", 2)
    assert attempts == [("games.tables.tasks.advance_table", (1,))]


@pytest.mark.slow
def test_the_folder_stops_filling_while_nobody_moves_the_bots(tmp_path):
    site = Site(tmp_path).migrated()
    site.call(scenes.stop_before_a_bot)
    site.call(scenes.sweep, 30, 10)
    assert len(list(tmp_path.glob("**/queue/bots/*.json"))) == 10


@pytest.mark.slow
def test_redis_stops_filling_while_nobody_moves_the_bots_and_an_emptied_queue_is_rung_again(tmp_path, redis):
    site = Site(tmp_path, REDIS_URL=redis.url).migrated()
    site.call(scenes.stop_before_a_bot)
    site.call(scenes.sweep, 30, 10)
    assert redis.client.llen("bots") == 10
    redis.empty()
    site.call(scenes.sweep, 1, 10)
    assert redis.client.llen("bots") == 1
    redis.stop()
    site.call(scenes.sweep, 1, 10)
