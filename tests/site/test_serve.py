"""`jaliz serve` as its operator meets it."""

import email
import email.policy
import os
import re
import signal
import socket
import sys
import zoneinfo
from ipaddress import IPv4Address

import pytest

from jaliz_site.ops import cli
from jaliz_site.ops.processes.network import best_local_address
from tests.services.environment import ROOT, free_port, wait_until
from tests.services.site import Site
from tests.services.visitor import Visitor

pytestmark = pytest.mark.slow


def has_swept(site):
    return site.health()[1].get("status") == "ok"


@pytest.mark.parametrize("whole_group", [False, True], ids=["SIGTERM", "Ctrl-C"])
def test_it_says_where_it_is_and_stops_cleanly(site, whole_group):
    wait_until(lambda: has_swept(site) and "Ctrl-C" in site.output(), site.output)
    welcome = site.output()
    assert f"Jaliz is at {site.url}/" in welcome
    assert f"{site.url}/setup/" in welcome

    if whole_group:
        os.killpg(site.web.popen.pid, signal.SIGINT)
    else:
        site.web.popen.terminate()

    assert site.web.popen.wait(60) == 0
    assert site.web.pids() == []
    assert site.output() == welcome


def test_a_busy_port_gets_one_line(tmp_path):
    # Shareable, like the port of another Jaliz.
    with socket.create_server(("127.0.0.1", 0), reuse_port=True) as holder:
        port = holder.getsockname()[1]
        done = Site(tmp_path).run("serve", "--port", port, check=False)
    assert done.returncode == 1
    assert re.fullmatch(rf"jaliz: port {port} is already in use.*\n", done.stdout + done.stderr)


@pytest.mark.parametrize("words", [("--port", "eighty"), ("--port", "70000"), ("--host", "a..b"), ("--prot", "1")])
def test_a_wrong_argument_gets_one_line_that_names_it(tmp_path, words):
    done = Site(tmp_path).run("serve", *words, check=False)
    (line,) = (done.stdout + done.stderr).splitlines()
    assert done.returncode != 0
    assert words[0] in line


def test_any_process_that_is_killed_is_replaced_and_none_outlives_the_first(tmp_path):
    with Site(tmp_path, JALIZ_SWEEP_SECONDS=1).migrated() as site:
        first, *others = sorted(site.web.pids(), key=lambda pid: pid != site.web.popen.pid)
        for pid in others:
            os.kill(pid, signal.SIGKILL)
        wait_until(lambda: site.health() == (None, {}), "the site to go")
        wait_until(lambda: has_swept(site) and site.health()[1]["sweep"]["seconds_ago"] == 0, site.output)
        wait_until(lambda: len(site.web.pids()) == 1 + len(others), site.output)

        os.kill(first, signal.SIGKILL)
        wait_until(lambda: not site.web.pids(), "the orphans to go")


def test_a_phone_on_the_network_can_sign_up_and_gets_links_that_lead_back(tmp_path):
    with Site(tmp_path, host="0.0.0.0").migrated() as site:
        address = wait_until(lambda: re.search(r"Jaliz is at (http://\S+/)", site.output()), site.output)[1]
        assert "0.0.0.0" not in address
        phone = Visitor(site.url, headers={"Host": f"192.168.1.20:{site.port}"})
        form = phone.get("/accounts/signup/").form_with("password1")
        phone.submit(form, username="Narges", email="narges@example.org", password1="melons in the sun")
        assert "Narges" in phone.get("/accounts/settings/").text

        (file,) = wait_until(lambda: list(site.data_dir.glob("mail/*.eml")), site.output)
        message = email.message_from_bytes(file.read_bytes(), policy=email.policy.default)
        link = re.search(r"http://\S+", message.get_body(["plain"]).get_content())[0]
        assert link.startswith(address)
        wait_until(lambda: link in site.output(), "the mail to be printed")


@pytest.mark.parametrize(
    ("addresses", "default", "best"),
    [
        ({"lo": "127.0.0.1", "br0": "192.168.122.1", "wlan0": "10.0.0.7"}, "wlan0", "10.0.0.7"),
        ({"lo0": "127.0.0.1", "utun3": "10.8.0.2", "en0": "192.168.1.20"}, None, "192.168.1.20"),
        ({"lo": "127.0.0.1"}, None, "localhost"),
    ],
)
def test_links_use_the_address_that_neighbours_can_reach(addresses, default, best):
    assert best_local_address({name: IPv4Address(found) for name, found in addresses.items()}, default) == best


def test_a_second_serve_on_the_same_folder_is_refused_with_the_reason(site):
    done = site.run("serve", "--port", free_port(), check=False)
    (line,) = done.stderr.splitlines()
    assert done.returncode == 1
    assert all(part in line for part in ("another `serve`", str(site.data_dir), site.url))


def test_it_runs_with_processes_that_are_spawned_as_on_macos(tmp_path):
    code = (
        f"import sys; sys.path.insert(0, {str(ROOT)!r}); from jaliz_site.ops import cli; "
        "from jaliz_site.ops.processes import supervisor; supervisor.START_METHOD = 'spawn'; cli.main()"
    )
    with Site(tmp_path, jaliz=[sys.executable, "-c", code]) as site:
        site.environment["SITE_URL"] = site.url
        assert "No fault was found" in site.run("doctor", "--wait", 60).stdout


def test_windows_is_told_what_to_use_instead(monkeypatch):
    monkeypatch.setattr(sys, "platform", "win32")
    with pytest.raises(SystemExit, match="WSL"):
        cli.main()


def test_the_version_is_the_sites_own(monkeypatch, capsys):
    monkeypatch.setattr(sys, "argv", ["manage.py", "--version"])
    cli.main()
    name, version = capsys.readouterr().out.split()
    assert name == "Jaliz" and f'version = "{version}"' in (ROOT / "pyproject.toml").read_text()


def test_time_zones_come_from_the_pinned_package_alone():
    assert zoneinfo.TZPATH == ()
    assert "Asia/Tehran" in zoneinfo.available_timezones()
