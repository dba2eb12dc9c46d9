"""The import check notices each kind of import that the layout forbids, and folders named in code exist."""

import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from jaliz_site.ops.processes.startup import PRELOADED_TEMPLATES
from tests.services.environment import ROOT

FORBIDDEN = {
    "accounts/text.py": "games.models",
    "jaliz_site/wording.py": "games.catalog",
    "games/models/chat.py": "jaliz_site.ops.cli",
    "games/tables/records/format.py": "games.lobby.views.home",
    "games/rules/golf/cards.py": "games.rules.jaliz.crops",
    "games/bots/jaliz/easy.py": "games.bots.golf.easy",
    "games/tables/chat.py": "games.rules.golf.cards",
}


@pytest.mark.slow
def test_forbidden_imports_and_a_package_without_a_place_fail_the_check(tmp_path):
    for package in ("accounts", "games", "jaliz_site"):
        shutil.copytree(ROOT / package, tmp_path / package, ignore=shutil.ignore_patterns("__pycache__", "static"))
    for file, module in FORBIDDEN.items():
        with (tmp_path / file).open("a") as source:
            source.write(f"import {module}\n")
    (tmp_path / "games/homeless").mkdir()
    (tmp_path / "games/homeless/__init__.py").touch()

    command = [Path(sys.executable).with_name("lint-imports"), "--config", ROOT / ".importlinter", "--no-cache"]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)

    said = " ".join(done.stdout.split())
    assert done.returncode == 1
    assert "games.homeless" in said
    for file, module in FORBIDDEN.items():
        assert f"{file.removesuffix('.py').replace('/', '.')} -> {module}" in said


def test_the_templates_that_are_loaded_before_forking_exist():
    assert [name for name in PRELOADED_TEMPLATES if not (ROOT / "templates" / name).exists()] == []
