"""The files in deploy/ start what the tests start."""

import json
import re
import shlex

import pytest

from tests.services.environment import ROOT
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
