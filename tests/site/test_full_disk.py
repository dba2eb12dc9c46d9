"""A disk that fills while the site runs."""

import shutil
import subprocess
from contextlib import suppress
from pathlib import Path
from random import Random

import psycopg
import pytest
from django.db import OperationalError, connection

from games.models import Table
from games.tables import bot_moves, steps
from jaliz_site import disk
from tests import make
from tests.services.environment import wait_until
from tests.services.site import Site
from tests.services.visitor import Visitor
from tests.site import scenes
from tests.site.test_crashes import make_moves

# The server gets a small disk over its data folder, which no other process sees and which goes when it does.
ON_A_SMALL_DISK = 'mount -t tmpfs -o size=64m none "$JALIZ_DATA_DIR" && cp -a "$0/." "$JALIZ_DATA_DIR" && exec "$@"'


@pytest.mark.slow
def test_tables_can_be_read_and_moves_are_refused_with_the_reason_until_there_is_room(tmp_path):
    site, unshare = Site(tmp_path, JALIZ_SWEEP_SECONDS=1), ["unshare", "--map-root-user", "--mount"]
    if not shutil.which("unshare") or subprocess.run([*unshare, "mount", "-t", "tmpfs", "none", tmp_path]).returncode:
        pytest.skip("for want of the right to mount a small disk")
    site.run("migrate")
    path = f"/t/{site.call(scenes.seat_with_bots, 'golf', 'Narges')}/"
    prepared = shutil.copytree(site.data_dir, tmp_path / "prepared")
    site.web.command = [*unshare, "sh", "-c", ON_A_SMALL_DISK, prepared, *site.web.command]
    with site:
        small_disk = Path(f"/proc/{site.web.popen.pid}/root{site.data_dir}")
        narges = Visitor(site.url)
        narges.sign_in("Narges", make.PASSWORD)
        make_moves(narges, path, 2, Random(1))
        with suppress(OSError):
            (small_disk / "filler").write_bytes(bytes(64 * 2**20))

        def save(_number):
            return narges.submit(narges.get("/accounts/settings/").form_with("time_zone"))

        # SQLite goes on for a little in the room that its log has already.
        refused = next(page for page in map(save, range(50)) if page.status != 200)
        assert (refused.status, "run out of disk space" in refused.text) == (507, True)
        assert [narges.get(page).status for page in (path, "/", "/notices/")] == [200] * 3
        status, health = site.health()
        assert (status, health["disk"]["problem"]) == (503, "The disk is full, so no move can be stored.")
        wait_until(lambda: "No space left" in site.output(), site.output)
        wait_until(lambda: not list(small_disk.rglob("*.part")), "no half-written file to be left", seconds=5)

        (small_disk / "filler").unlink()
        make_moves(narges, path, 4, Random(2))
        wait_until(lambda: site.health()[1]["status"] == "ok", site.output)


def test_a_table_is_not_set_aside_for_steps_that_the_database_had_no_room_for(db, monkeypatch, time_machine):
    table = scenes.stop_before_a_bot()

    def no_room(table):
        raise OperationalError("database or disk is full")

    monkeypatch.setattr(bot_moves, "move", no_room)
    with pytest.raises(OperationalError):
        steps.move_bot(table)
    assert Table.objects.get().failures == 0


def test_a_write_that_the_database_refuses_for_want_of_room_shows_in_health(client, db, monkeypatch):
    monkeypatch.setattr(disk, "_refused_until", 0.0)
    table = make.running()
    client.force_login(make.users(table)[0])

    def refuse_inserts(execute, sql, *rest):
        if sql.startswith('INSERT INTO "games_message"'):
            raise OperationalError from psycopg.errors.DiskFull()
        return execute(sql, *rest)

    with connection.execute_wrapper(refuse_inserts):
        refused = client.post(f"/t/{table.code}/say/", {"stamp": "0.a", "text": "Hi"}, headers={"HX-Request": "true"})
    assert (refused.status_code, refused["Content-Type"]) == (507, "text/plain; charset=utf-8")
    assert client.get("/healthz").json()["disk"]["full"]
