"""`jaliz doctor` against live sites, sound and faulty."""

import pytest

from jaliz_site.ops.doctor import address
from tests.services.environment import free_port
from tests.services.pgbouncer import pooled_database
from tests.services.site import ProductionSite, Site
from tests.site import scenes


def faults(site, *words):
    """Each fault's subject, with what was seen and the remedy."""
    done = site.run("doctor", *words, check=False)
    lines = done.stdout.splitlines()
    found = {
        line[7:].partition(":")[0]: f"{line} {lines[number + 1]}"
        for number, line in enumerate(lines)
        if line.startswith("FAULT")
    }
    assert bool(found) == bool(done.returncode) and "Traceback" not in done.stderr, done.stdout + done.stderr
    return found


@pytest.mark.slow
@pytest.mark.pgbouncer
def test_a_sound_site_behind_pgbouncer_passes_and_each_fault_is_then_named(tmp_path, postgres, redis, smtp):
    with pooled_database(postgres) as url:
        site = ProductionSite(tmp_path, senders=1, DATABASE_URL=url, REDIS_URL=redis.url, EMAIL_URL=smtp.url)
        with site:
            assert faults(site, "--mail", "mina@example.org", "--wait", 60) == {}
            assert "test mail" in smtp.to("mina@example.org")[0]["Subject"]
            site.call(scenes.seat_with_bots, "golf", "Narges")
            assert "1 of 1 games" in site.run("verify_games").stdout
            site.run("restore", site.run("backup").stdout.strip(), "--replace")

            site.processes["mail1"].kill()
            smtp.refuse_recipient("mina@example.org", "550 SMTP AUTH is required")
            site.environment["SECRET_KEY"] = "k" * 40
            found = faults(site, "--mail", "mina@example.org", "--wait", 4)
            assert "jaliz mail" in found["mail sender"]
            assert "password in EMAIL_URL" in found["mail"]
            assert "another secret key" in found["address"]


@pytest.mark.slow
def test_with_nothing_running_each_part_is_named_and_no_password_shown(tmp_path):
    dead = f"me:hunter2@127.0.0.1:{free_port()}"
    urls = {"DATABASE_URL": f"postgres://{dead}/jaliz", "REDIS_URL": f"redis://{dead}", "EMAIL_URL": f"smtp://{dead}"}
    found = faults(Site(tmp_path, SITE_URL=f"http://127.0.0.1:{free_port()}", **urls))
    assert set(found) == {"address", "database", "broker", "mail"}
    assert "hunter2" not in str(found)


@pytest.mark.parametrize(
    ("arrived", "remedy"),
    [
        ({"host": "127.0.0.1:8000"}, "pass on Host"),
        ({"is_secure": False}, "X-Forwarded-Proto"),
        ({"forwarded_for": []}, "add the client's address"),
        ({"forwarded_for": ["192.0.2.9", "10.0.0.2"]}, "JALIZ_PROXY_COUNT=2"),
        ({"counted_address": address.CLAIMED_ADDRESS, "proxy_count": 2}, "JALIZ_PROXY_COUNT=1"),
    ],
)
def test_each_mistake_of_a_proxy_has_its_remedy(settings, arrived, remedy):
    settings.SITE_URL = "https://cards.example"
    sound = {"host": "cards.example", "is_secure": True, "proxy_count": 1}
    sound |= {"forwarded_for": ["192.0.2.9"], "counted_address": "192.0.2.9"}
    assert list(address._proxy_faults(sound)) == []
    [found] = address._proxy_faults(sound | arrived)
    assert remedy in found.remedy


def test_only_the_doctor_is_told_how_a_request_arrived(client, db):
    assert "request" not in client.get("/healthz", headers={"X-Jaliz-Doctor": "guess"}).json()
