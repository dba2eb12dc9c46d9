"""Starting this release on an earlier one's data, going back, and refusing a later one's."""

import signal
import subprocess
import sys
from io import StringIO

import pytest
from django.core.management import CommandError, call_command
from django.db import connection
from django.db.migrations.recorder import MigrationRecorder

from games.models import Ending, Status, Table
from jaliz_site import environment
from jaliz_site.ops.models import Release
from jaliz_site.settings.database import wal_is_safe
from tests import make
from tests.services.environment import ROOT, wait_until
from tests.services.site import Site
from tests.site.stored_site import FOLDER

# Dies between a migration's change of the schema and its record.
KILLED_MIDWAY = (
    f"import os, sys; sys.path.insert(0, {str(ROOT)!r}); from jaliz_site.ops import cli; "
    "from django.db.migrations.executor import MigrationExecutor as executor; record = executor.record_migration; "
    "executor.record_migration = lambda self, step: "
    "os.kill(os.getpid(), 9) if step.app_label == 'ops' else record(self, step); cli.main()"
)


def migrate():
    call_command("migrate", verbosity=0, stdout=StringIO())


@pytest.mark.parametrize(
    ("version", "is_safe"),
    [((3, 40, 1), False), ((3, 44, 6), True), ((3, 45, 0), False), ((3, 50, 7), True), ((3, 51, 2), False)],
)
def test_wal_is_used_only_with_a_sqlite_that_cannot_lose_a_commit(version, is_safe):
    assert wal_is_safe(version) == is_safe


def test_the_sqlite_that_django_uses_decides_the_journal(db):
    if connection.vendor != "sqlite":
        pytest.skip("it is about SQLite")
    with connection.cursor() as cursor:
        version = tuple(map(int, cursor.execute("SELECT sqlite_version()").fetchone()[0].split(".")))
        assert (cursor.execute("PRAGMA journal_mode").fetchone()[0] == "wal") == wal_is_safe(version)


def test_the_changelog_starts_with_this_version():
    assert (ROOT / "CHANGELOG.md").read_text().partition("\n## ")[2].split()[0] == environment.version()


def test_a_later_releases_database_is_refused_by_its_version_or_by_a_migration(db):
    Release.objects.create(version="10.0.0")
    with pytest.raises(SystemExit, match=r"later release \(Jaliz 10\.0\.0\).*before-"):
        migrate()
    Release.objects.all().delete()
    MigrationRecorder(connection).record_applied("games", "9999_future")
    with pytest.raises(SystemExit, match=r"games\.9999_future"):
        migrate()


def test_there_is_no_upgrade_without_its_backup(transactional_db, settings, tmp_path):
    settings.DATA_DIR = tmp_path
    Release.objects.all().delete()
    (tmp_path / "backups").touch()
    with pytest.raises(CommandError, match="Nothing was upgraded"):
        migrate()
    assert not Release.objects.exists()


def play_a_stored_game_out():
    return make.play_out(Table.objects.filter(status=Status.RUNNING, game="golf").earliest("pk")).ending


@pytest.mark.slow
@pytest.mark.parametrize(
    ("commit", "stored", "database"),
    [pytest.param("e4af9f1", "0.1.0", "postgres", marks=pytest.mark.postgres), ("ad6d8b6", "0.2.0", "sqlite")],
)
def test_a_release_is_upgraded_by_a_restart_even_after_a_kill_and_can_be_gone_back_to(
    tmp_path, request, commit, stored, database
):
    def empty_database():
        return {"DATABASE_URL": request.getfixturevalue("postgres").new_database()} if database == "postgres" else {}

    archive = subprocess.run(["git", "archive", commit], cwd=ROOT, capture_output=True)
    if archive.returncode:
        pytest.skip("for want of the repository's history")
    (tmp_path / "old").mkdir()
    subprocess.run(["tar", "-x", "-C", tmp_path / "old"], input=archive.stdout, check=True)
    earlier, where = (sys.executable, tmp_path / "old/manage.py"), empty_database()
    old = Site(tmp_path / "site", jaliz=earlier, **where)
    old.run("restore", FOLDER / f"{stored}.jsonl.gz")

    killed = Site(tmp_path / "site", jaliz=[sys.executable, "-c", KILLED_MIDWAY], **where).run("migrate", check=False)
    assert killed.returncode == -signal.SIGKILL

    with Site(tmp_path / "site", **where) as site:
        wait_until(lambda: site.health()[1]["sweep"]["ok"])
        assert site.web.stop() == 0 and "Traceback" not in site.output()
    assert site.call(play_a_stored_game_out) == Ending.PLAYED
    site.run("migrate")
    (backup,) = site.data_dir.glob("backups/before-*")
    assert str(backup) in site.output()

    back = Site(tmp_path / "back", jaliz=earlier, **empty_database())
    assert "Restored" in back.run("restore", backup).stdout
    assert "games replay" in back.run("verify_games").stdout
