"""Real processes, killed with SIGKILL at the worst moment."""

from random import Random

import psycopg
import pytest
from celery import Celery

from games.boards import boards
from games.models import Origin
from tests import make
from tests.services.environment import wait_until
from tests.services.site import ProductionSite
from tests.services.visitor import Visitor
from tests.site import scenes

pytestmark = pytest.mark.slow


def make_moves(visitor, path, count, rng):
    """Press whatever the page offers until that many moves have been accepted."""

    page = visitor.get(path)

    def try_one():
        nonlocal page
        forms = [form for form in page.forms if form.buttons]
        moves = [form for form in forms if form.posts and form.action.endswith("/move/")]
        choosing = [form for form in forms if not form.posts and form.action.endswith(path)]
        if not (moves or choosing):
            page = visitor.get(path)
            return False
        form = rng.choice(moves * 3 + choosing)
        picked = {name: rng.choice(values) for name, values in form.radios.items()}
        page = visitor.submit(form, **picked | rng.choice(form.buttons))
        assert page.status in (200, 409)
        return form.posts and page.status == 200

    for _ in range(count):
        wait_until(try_one, "a move to be accepted")


@pytest.mark.parametrize("game", sorted(boards()))
def test_a_game_goes_on_after_the_server_is_killed(site, game):
    code = site.call(scenes.seat_with_bots, game, "Narges")
    narges, rng = Visitor(site.url), Random(1)
    narges.sign_in("Narges", make.PASSWORD)
    make_moves(narges, f"/t/{code}/", 6, rng)

    site.kill()
    before = site.call(scenes.origins, code)
    assert before.count(Origin.PERSON) == 6
    site.start()

    made, after = 6, before
    while made == 6 or after.count(Origin.BOT) == before.count(Origin.BOT):
        assert made < 60, "the bots have not moved since the restart"
        make_moves(narges, f"/t/{code}/", 6, rng)
        made, after = made + 6, site.call(scenes.origins, code)
    assert after[: len(before)] == before
    assert after.count(Origin.PERSON) == made
    assert "1 of 1 games" in site.run("verify_games").stdout
    assert "Traceback" not in site.output()


def test_an_event_sent_twice_at_once_to_workers_of_which_one_is_killed_turns_up_one_card(tmp_path, postgres, redis):
    url = postgres.new_database()
    site = ProductionSite(tmp_path, workers=2, bots=0, DATABASE_URL=url, REDIS_URL=redis.url, JALIZ_SWEEP_SECONDS=1)
    for name, process in site.processes.items():
        process.popen_options["env"] = site.environment | {"PGAPPNAME": name}
    site.run("migrate")
    table = site.call(scenes.stop_before_an_event)
    redis.empty()

    with psycopg.connect(url, autocommit=True) as watch, psycopg.connect(url) as row, psycopg.connect(url) as log:

        def blocked(statement):
            query = "SELECT application_name FROM pg_stat_activity WHERE wait_event_type = 'Lock' AND query LIKE %s"
            return sorted(name for (name,) in watch.execute(query, [f"{statement}%"]))

        def cards_turned():
            return watch.execute("SELECT count(*) FROM games_move WHERE happenings ~* 'event_?turned'").fetchone()[0]

        # One lock lines both workers up at the table. The other stops the winner with its card turned but not stored.
        row.execute("SELECT 1 FROM games_table FOR UPDATE")
        log.execute("LOCK games_move IN SHARE MODE")
        try:
            site.processes["worker1"].start()
            site.processes["worker2"].start()
            with Celery(broker=redis.url, set_as_current=False) as sender:
                for count in (1, 2):
                    sender.send_task("games.tables.tasks.advance_table", [table], queue="tables")
                    wait_until(lambda n=count: len(blocked('UPDATE "games_table"')) == n, site.output)
            row.rollback()
            (winner,) = wait_until(lambda: blocked('INSERT INTO "games_move"'), site.output)
            site.processes[winner].kill()
            log.rollback()
            assert cards_turned() == 0

            site.processes["beat"].start()
            wait_until(cards_turned, site.output, seconds=90)
            site.start()
            wait_until(lambda: site.health()[1]["sweep"]["seconds_ago"] == 0 == redis.client.llen("tables"))
            assert cards_turned() == 1
            assert "1 of 1 games" in site.run("verify_games").stdout
        finally:
            site.kill()


def test_a_worker_goes_on_after_redis_was_away_during_one_of_its_tasks(tmp_path, postgres, redis):
    url = postgres.new_database()
    site = ProductionSite(tmp_path, bots=0, DATABASE_URL=url, REDIS_URL=redis.url, JALIZ_SWEEP_SECONDS=1)
    site.run("migrate")
    table = site.call(scenes.stop_before_an_event)
    redis.empty()

    with psycopg.connect(url, autocommit=True) as watch, psycopg.connect(url) as row:

        def count(rows):
            return watch.execute(f"SELECT count(*) FROM {rows}").fetchone()[0]

        row.execute("SELECT 1 FROM games_table FOR UPDATE")
        worker = site.processes["worker1"]
        try:
            worker.start()
            with Celery(broker=redis.url, set_as_current=False) as sender:
                sender.send_task("games.tables.tasks.advance_table", [table], queue="tables")
            wait_until(lambda: count("pg_stat_activity WHERE wait_event_type = 'Lock'"), site.output)
            redis.stop()
            row.rollback()
            wait_until(lambda: "Connection refused" in worker.output(), site.output)
            redis.start()

            watch.execute("DELETE FROM games_heartbeat")
            site.processes["beat"].start()
            wait_until(lambda: count("games_heartbeat WHERE name = 'sweep'"), site.output)
        finally:
            site.kill()
