"""The files in deploy/ start what the tests start."""

import json
import re
import shlex
import shutil
import subprocess

import pytest
import yaml

from tests.services.environment import ROOT, clean_environment
from tests.services.site import ProductionSite, Site

DEPLOY = ROOT / "deploy"


def shape(words):
    """A command without the values of its options."""
    return (words[0], *(word for word in words[1:] if str(word).startswith("--")))


@pytest.fixture
def tested(tmp_path):
    return {shape(words) for words in ProductionSite(tmp_path, senders=1).commands().values()}


def commands(pattern, files):
    found = (line for file in files for line in re.findall(pattern, file.read_text(), re.MULTILINE))
    return {shape(shlex.split(line)) for line in found}


def test_compose_starts_the_tested_processes(tested):
    assert commands(r"command: jaliz (.*)", [DEPLOY / "compose.yaml"]) == tested | {("migrate",)}


def test_systemd_starts_the_tested_processes(tested):
    wanted = re.findall(r"jaliz-[\w@]+\.service", (DEPLOY / "systemd/jaliz.target").read_text())
    units = [DEPLOY / "systemd" / re.sub(r"@\d+", "@", name) for name in wanted]
    assert commands(r"^ExecStart=/opt/jaliz/bin/jaliz (.*)", units) == tested


def test_the_container_starts_the_one_command_site(tmp_path):
    program, *words = json.loads(re.search(r"^CMD (.*)", (DEPLOY / "Containerfile").read_text(), re.MULTILINE)[1])
    assert (program, shape(words)) == ("jaliz", shape(Site(tmp_path).commands()["serve"]))


def test_the_example_settings_pass_the_deployment_check(tmp_path):
    example = dict(word.split("=", 1) for word in shlex.split((DEPLOY / "example.env").read_text(), comments=True))
    assert "no issues" in Site(tmp_path, **example).run("check", "--deploy", "--fail-level", "WARNING").stdout


def test_the_one_unit_serves_its_name_and_may_bind_the_ports():
    unit = (DEPLOY / "jaliz@.service").read_text()
    assert commands(r"^ExecStart=/opt/jaliz/bin/jaliz (.*)", [DEPLOY / "jaliz@.service"]) == {("serve", "--domain")}
    assert "\nAmbientCapabilities=CAP_NET_BIND_SERVICE\n" in unit


@pytest.mark.skipif(not shutil.which("systemd-analyze"), reason="for want of systemd")
def test_systemd_finds_no_fault_in_the_one_unit(tmp_path):
    unit = tmp_path / "jaliz@games.example.service"
    unit.write_text((DEPLOY / "jaliz@.service").read_text().replace("/opt/jaliz/bin/jaliz", "/bin/true"))
    done = subprocess.run(["systemd-analyze", "verify", unit], capture_output=True, text=True)
    assert done.returncode == 0 and unit.name not in done.stderr


def test_the_command_for_root_keeps_the_folder_and_what_is_exported(tmp_path):
    (tmp_path / "jaliz.env").write_text("DATABASE_URL='postgres:///old'\nEMAIL_FROM='Jaliz <a$b@example.org>'\n")
    script = (DEPLOY / "jaliz").read_text().replace("/etc/jaliz.env", str(tmp_path / "jaliz.env"))
    shows = """sh -c 'echo "$(pwd)|$DATABASE_URL|$EMAIL_FROM|$JALIZ_DATA_DIR"'"""
    script = re.sub(r"setpriv .*", shows, script)
    given = clean_environment(DATABASE_URL="postgres:///new")
    said = subprocess.run(["sh", "-c", script], env=given, cwd=tmp_path, capture_output=True, text=True).stdout
    assert said == f"{tmp_path}|postgres:///new|Jaliz <a$b@example.org>|/var/lib/jaliz\n"


def test_compose_rotates_every_log_and_has_ipv6():
    compose = yaml.safe_load((DEPLOY / "compose.yaml").read_text())
    assert all(service["logging"]["options"]["max-size"] for service in compose["services"].values())
    assert compose["networks"]["default"]["enable_ipv6"]
