import re
from datetime import timedelta

import pytest
from django.utils import timezone

from games import health
from games.leagues import progress, seasons
from games.models import Heartbeat, Notice, Season, Table
from games.tables.clocks import outages
from jaliz_site import queues
from jaliz_site.ops.doctor import workers
from tests import clubs, make
from tests.services.certificates import Certificate
from tests.services.environment import wait_until
from tests.services.redis import RedisServer
from tests.services.site import Site


@pytest.fixture
def swept(db):
    outages.beat(Heartbeat.SWEEP)


def owe_mail(minutes_from_now, attempts=0):
    due = timezone.now() + timedelta(minutes=minutes_from_now)
    Notice.objects.create(user=make.player(), kind=Notice.Kind.OVER, due_at=due, attempts=attempts)


def test_a_probe_needs_no_host_name_or_https(client, swept, settings):
    settings.SECURE_SSL_REDIRECT = True
    response = client.get("/healthz?strict", headers={"Host": "container.invalid"})
    assert (response.status_code, response.json()["status"]) == (200, "ok")


def test_a_site_whose_sweep_has_stopped_still_serves_but_fails_a_strict_probe(client, swept):
    Heartbeat.objects.update(at=timezone.now() - timedelta(minutes=5))
    response = client.get("/healthz")
    assert (response.status_code, response.json()["status"]) == (200, "degraded")
    assert response.json()["sweep"]["seconds_ago"] >= 300
    assert client.get("/healthz?strict").status_code == 503


@pytest.mark.parametrize(
    ("minutes_from_now", "attempts", "backlog", "ok"),
    [(60, 0, 0, True), (-1, 0, 1, True), (-60, 0, 1, False), (5, 1, 1, True), (5, 3, 1, False)],
)
def test_the_backlog_is_mail_that_should_have_gone(client, swept, minutes_from_now, attempts, backlog, ok):
    owe_mail(minutes_from_now, attempts)
    mail = client.get("/healthz").json()["mail"]
    assert (mail["backlog"], mail["ok"]) == (backlog, ok)


@pytest.mark.parametrize(("minutes_ago", "ok"), [(-1, True), (0.5, True), (2, False)])
def test_bots_that_have_stopped_show_while_the_sweep_goes_on(client, admin_client, swept, minutes_ago, ok):
    make.running("golf", [make.player()], bots=1)
    Table.objects.update(bot_due_at=timezone.now() - timedelta(minutes=minutes_ago))
    assert client.get("/healthz").json()["bots"]["ok"] == ok
    assert ("Bots are not making their moves." not in admin_client.get("/admin/").text) == ok


def test_a_deadline_or_event_card_that_has_waited_for_minutes_shows(client, swept):
    make.running()
    Table.objects.update(due_at=timezone.now() - timedelta(minutes=2))
    report = client.get("/healthz").json()
    assert (report["status"], report["tables"]["ok"]) == ("degraded", False)


def test_a_season_whose_step_fails_shows_until_the_step_works(client, admin_client, swept):
    season = clubs.announced()
    seasons.start(season)
    Season.objects.update(game="no such game")
    progress.advance(season.pk)
    assert client.get("/healthz").json()["leagues"] == {"ok": False, "failing": 1}
    assert "held up by an error" in admin_client.get("/admin/").text
    assert "attend_season: KeyError" in workers.check_leagues().seen

    Season.objects.update(game="golf", due_at=timezone.now())
    progress.advance(season.pk)
    assert client.get("/healthz?strict").status_code == 200 and not workers.check_leagues().remedy


@pytest.mark.slow
def test_health_follows_redis_and_postgresql_down_and_up_again(tmp_path, postgres, redis):
    with Site(tmp_path, DATABASE_URL=postgres.new_database(), REDIS_URL=redis.url, JALIZ_SWEEP_SECONDS=1) as site:
        wait_until(lambda: site.health()[1]["status"] == "ok", site.output)

        redis.stop()
        status, report = site.health()
        assert (status, report["broker"]) == (200, {"ok": False, "kind": "redis"})
        postgres.stop()
        try:
            status, report = site.health()
            assert (status, report["database"]) == (503, {"ok": False})
            wait_until(
                lambda: re.search("scheduled task|beat: Connection", site.output()), "the scheduler to miss Redis"
            )
        finally:
            postgres.start()
        assert site.health()[0] == 200
        wait_until(lambda: site.health()[1]["sweep"]["seconds_ago"] > 2, site.output)
        redis.start()
        wait_until(lambda: site.health()[1]["sweep"]["seconds_ago"] < 2, site.output)


@pytest.mark.slow
@pytest.mark.parametrize("spelling", ["CERT_REQUIRED", "none"])
def test_redis_over_tls_is_well_however_its_certificate_check_is_spelt(tmp_path, redis, spelling):
    certificate = Certificate(tmp_path)
    with RedisServer(certificate) as server:
        url = f"{server.tls_url}?ssl_cert_reqs={spelling}&ssl_ca_certs={certificate.file}"
        site = Site(tmp_path, REDIS_URL=url)
        assert site.call(ping_and_enqueue) == {"ok": True, "kind": "redis"}
        assert server.client.llen("tables") == 1


def ping_and_enqueue():
    queues.enqueue("games.tasks.sweep")
    return health.report()["broker"]
