from queue import Empty

import pytest
from django.conf import settings
from kombu import Connection, Consumer, Queue

from jaliz_site import queues
from jaliz_site.celery import app
from jaliz_site.ops.folder_broker import Transport
from tests.services.site import Site
from tests.site import scenes


@pytest.fixture
def broker(tmp_path):
    with Connection(transport=Transport, transport_options={"folder": tmp_path}) as connection:
        yield connection


def send(broker, queue, *bodies):
    for body in bodies:
        broker.Producer().publish(body, routing_key=queue)


def test_messages_arrive_in_order_and_bots_wait_for_everything_else(broker):
    heard = []
    send(broker, "bots", "bot 1", "bot 2")
    send(broker, "tables", "event", "deadline")
    with Consumer(
        broker, [Queue("bots"), Queue("tables")], no_ack=True, callbacks=[lambda body, _: heard.append(body)]
    ):
        for _ in range(3):
            broker.drain_events(timeout=1)
        send(broker, "tables", "mail")
        for _ in range(2):
            broker.drain_events(timeout=1)
    assert heard == ["event", "deadline", "bot 1", "mail", "bot 2"]


def test_a_half_written_or_ruined_message_is_passed_over(broker, tmp_path):
    send(broker, "tables", "whole")
    (tmp_path / "tables/0.part").write_text('{"bo')
    (tmp_path / "tables/0.json").write_text("")
    queue = broker.SimpleQueue("tables", no_ack=True)
    assert queue.get_nowait().payload == "whole"
    with pytest.raises(Empty):
        queue.get_nowait()


def test_every_scheduled_or_routed_task_exists():
    app.loader.import_default_modules()
    named = {entry["task"] for entry in settings.CELERY_BEAT_SCHEDULE.values()} | set(settings.CELERY_TASK_ROUTES)
    assert named - set(app.tasks) == set()


def test_a_broker_that_fails_is_left_alone_for_a_while(monkeypatch, db, django_capture_on_commit_callbacks):
    attempts = []

    def hang(*arguments, **options):
        attempts.append(arguments)
        raise TimeoutError

    monkeypatch.setattr(app, "send_task", hang)
    monkeypatch.setattr(queues, "_resting_until", 0.0)
    with django_capture_on_commit_callbacks(execute=True):
        queues.enqueue("games.tasks.attend_table", 1)
        queues.enqueue("games.tasks.attend_table", 2)
    assert attempts == [("games.tasks.attend_table", (1,))]


@pytest.mark.slow
def test_the_folder_stops_filling_while_nobody_moves_the_bots(tmp_path):
    site = Site(tmp_path)
    site.run("migrate")
    site.call(scenes.stop_before_a_bot)
    site.call(scenes.sweep, 30, 10)
    assert len(list(tmp_path.glob("**/queue/bots/*.json"))) == 10


@pytest.mark.slow
def test_redis_stops_filling_while_nobody_moves_the_bots_and_an_emptied_queue_is_rung_again(tmp_path, redis):
    site = Site(tmp_path, REDIS_URL=redis.url)
    site.run("migrate")
    site.call(scenes.stop_before_a_bot)
    site.call(scenes.sweep, 30, 10)
    assert redis.client.llen("bots") == 10
    redis.empty()
    site.call(scenes.sweep, 1, 10)
    assert redis.client.llen("bots") == 1
    redis.stop()
    site.call(scenes.sweep, 1, 10)
