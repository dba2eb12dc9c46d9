import gzip
import stat
import threading
from datetime import UTC, datetime, timedelta
from io import StringIO

import pytest
from django.contrib.auth.models import Group, Permission
from django.core.management import CommandError, call_command
from django.db import connection

from accounts.models import User
from games.catalog import GAMES
from games.models import Ending, SiteStop, Table
from games.tables.history import replay
from jaliz_site.ops.backups import writing
from jaliz_site.ops.backups.format import Section
from tests import clubs, make
from tests.services.environment import wait_until
from tests.services.site import Site
from tests.services.visitor import Visitor
from tests.site import scenes


def jaliz(*words):
    output = StringIO()
    call_command(*map(str, words), stdout=output)
    return output.getvalue()


@pytest.fixture
def table(transactional_db):
    table = make.running(people=[make.player("نرگس"), make.player("Omid")])
    for _ in range(5):
        make.step(table)
    return table


@pytest.fixture
def backup(table, tmp_path):
    jaliz("backup", tmp_path / "site.gz")
    return tmp_path / "site.gz"


def test_a_restore_brings_back_every_row_as_it_was(table, tmp_path):
    moment = datetime(2030, 1, 2, 3, 4, 5, 678901, UTC)
    SiteStop.objects.create(start=moment, end=moment, extra=timedelta(days=1, microseconds=1))
    group = Group.objects.create(name="Referees")
    group.permissions.set(Permission.objects.all()[:2])
    table.host.groups.add(group)
    clubs.finish_round(clubs.started(3, rated=True))
    jaliz("backup", tmp_path / "site.gz")
    before = scenes.every_row()
    make.step(table)
    make.running()
    group.delete()

    jaliz("restore", tmp_path / "site.gz", "--replace")

    assert scenes.every_row() == before


def test_a_backup_is_of_one_instant_and_keeps_no_player_waiting(table, tmp_path, monkeypatch):
    """A move is made after the log has been written out, and before the snapshot is."""
    lines, moves_before = writing._lines, table.last_move

    def move_and_hang_up():
        make.step(table)
        connection.close()

    def with_a_move_midway():
        for line in lines():
            if isinstance(line, Section) and line.model == "games.table":
                player = threading.Thread(target=move_and_hang_up)
                player.start()
                player.join()
            yield line

    monkeypatch.setattr(writing, "_lines", with_a_move_midway)
    jaliz("backup", tmp_path / "site.gz")
    assert make.fresh(table).last_move > moves_before

    jaliz("restore", tmp_path / "site.gz", "--replace")
    assert make.fresh(table).last_move == moves_before
    assert replay.matches_snapshot(table)


def test_only_its_owner_can_read_a_backup(backup):
    assert stat.S_IMODE(backup.stat().st_mode) == 0o600


def test_a_site_with_players_is_not_replaced_unasked(backup):
    newcomer = make.player()
    with pytest.raises(CommandError, match="--replace"):
        jaliz("restore", backup)
    assert User.objects.filter(pk=newcomer.pk).exists()


def repacked(change):
    return lambda packed: gzip.compress(change(gzip.decompress(packed)))


@pytest.mark.parametrize(
    ("spoil", "complaint"),
    [
        (lambda packed: b"", "not a Jaliz backup"),
        (lambda packed: b"SQLite format 3", "not a Jaliz backup"),
        (gzip.decompress, "has been unzipped"),
        (lambda packed: packed[:-40], "cut short"),
        (lambda packed: packed[:-8] + bytes(8), "damaged"),
        (repacked(lambda text: text[: text.rindex(b'{"type":"end"')]), "cut short"),
        (repacked(lambda text: text.replace(b"0001_initial", b"0999_future", 1)), "later release"),
        (repacked(lambda text: text.replace(b'"last_move"', b'"last_mood"')), "games.table"),
    ],
)
@pytest.mark.slow
def test_a_spoilt_backup_is_refused_and_changes_nothing(table, backup, spoil, complaint):
    backup.write_bytes(spoil(backup.read_bytes()))
    make.step(table)
    before = scenes.every_row()
    with pytest.raises(CommandError, match=complaint):
        jaliz("restore", backup, "--replace")
    assert scenes.every_row() == before


def test_a_backup_never_overwrites_another_kind_of_file(table, tmp_path):
    (letter := tmp_path / "letter.txt").write_text("Dear Omid")
    with pytest.raises(CommandError, match="left alone"):
        jaliz("backup", letter)
    assert letter.read_text() == "Dear Omid"


def test_a_path_that_leads_nowhere_is_named(table, tmp_path):
    for command in ("backup", "restore"):
        with pytest.raises(CommandError, match=r"nowhere.*No such file"):
            jaliz(command, tmp_path / "nowhere" / "site.gz")


def test_verify_games_passes_sound_games_and_names_each_broken_one(table):
    changed, garbled = make.running(), make.running()
    assert "3 of 3 games replay" in jaliz("verify_games")
    Table.objects.filter(pk=changed.pk).update(state=table.state)
    Table.objects.filter(pk=garbled.pk).update(state="{")
    output = StringIO()
    with pytest.raises(CommandError, match="2 of 3 games do not"):
        call_command("verify_games", stdout=output)
    assert [line.split(":")[0] for line in output.getvalue().splitlines()] == [changed.code, garbled.code]


@pytest.mark.slow
def test_a_running_site_moves_from_sqlite_to_postgresql_and_its_games_go_on(site, postgres, tmp_path):
    codes = [site.call(scenes.start_game, game) for game in GAMES]
    file = site.run("backup").stdout.strip()
    moved = Site(tmp_path / "moved", DATABASE_URL=postgres.new_database())
    copy = Site(tmp_path / "copy")

    moved.run("restore", file)
    copy.run("restore", file)

    assert moved.call(scenes.every_row) == copy.call(scenes.every_row)
    assert (moved.data_dir / "secret_key").read_text() == (site.data_dir / "secret_key").read_text()
    codes.append(moved.call(scenes.start_game, "golf"))
    assert [moved.call(scenes.play_out, code) for code in codes] == [Ending.PLAYED] * len(codes)
    with moved:
        moved.run("restore", file, "--replace")
        assert moved.health()[0] == 200
        assert f"{len(GAMES)} of {len(GAMES)} games" in moved.run("verify_games").stdout


@pytest.mark.slow
def test_a_backup_from_an_earlier_release_restores_into_a_running_site(site, tmp_path):
    old = Site(tmp_path / "old").migrated()
    code = old.call(scenes.start_game, "golf")
    old.run("migrate", "admin", "0001")
    old.run("migrate", "sessions", "zero")

    site.run("restore", old.run("backup").stdout.strip())

    token = {"X-Jaliz-Doctor": old.call("jaliz_site.ops.health.doctor_token")}
    wait_until(lambda: '"request"' in Visitor(site.url).get("/healthz", token).text, "the restored key to be in use")

    site.run("migrate", "--check")
    assert site.call(scenes.play_out, code) == Ending.PLAYED
