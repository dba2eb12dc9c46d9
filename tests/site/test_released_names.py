"""A program written against a release keeps working. released_names.txt has each name, then its arguments."""

import inspect
import re
import subprocess
import sys
from pathlib import Path
from pkgutil import resolve_name

import pytest

from games import aliases
from tests import tables
from tests.services.environment import ROOT

RELEASED = [line.split() for line in Path(__file__).with_name("released_names.txt").read_text().splitlines()]


def fault(name, arguments):
    try:
        found = resolve_name(name)
    except (ImportError, AttributeError):
        return "is gone"
    if not arguments:
        return None
    takes = [each for each in inspect.signature(found).parameters.values() if each.name != "self"]
    names = [each.name for each in takes]
    if getattr(found, "__code__", None) and found.__code__.co_filename == aliases.__file__:
        arguments = [new if (new := aliases.RENAMED_ARGUMENTS.get(old)) in names else old for old in arguments]
    positional = [each.name for each in takes if each.kind == each.POSITIONAL_OR_KEYWORD and each.name in arguments]
    required = {each.name for each in takes if each.default is each.empty and "VAR" not in each.kind.name}
    if not required <= set(arguments) <= set(names) or positional != [each for each in arguments if each in positional]:
        return f"takes {names}"
    return None


def test_every_released_name_imports_and_takes_its_arguments():
    assert {name: found for name, *arguments in RELEASED if (found := fault(name, arguments))} == {}


@pytest.mark.django_db
def test_a_program_written_with_the_old_names_and_keywords_still_changes_a_table():
    from games.play.sitting import Sitting, sitting

    from games.play import oversight, schedule

    table = tables.running()
    with sitting(table.pk) as at:
        assert isinstance(at, Sitting)
        oversight.lock_chat(at=at, locked=True, reason="Hush")
        schedule.update(sitting=at)
        at.restore(at.state)
        at.show()
    assert tables.fresh(table).chat_locked


def test_an_old_module_imports_first_in_a_new_process_and_lists_its_names():
    program = "from games.boards.contract import *; import games.ui.contract as new; assert Board is new.Board"
    subprocess.run([sys.executable, "-c", program], cwd=ROOT, check=True)


def test_the_project_itself_uses_no_old_name():
    sources = [file for app in ("accounts", "games", "jaliz_site") for file in (ROOT / app).rglob("*.py")]
    old = {*aliases.MOVED, *(name.replace(":", ".") for name in aliases.RENAMED)}
    old -= {name for name in aliases.MOVED if resolve_name(name).__spec__.origin}
    used = {
        f"{module}.{name}"
        for file in sources
        for module, names in re.findall(r"(?m)^\s*from (\S+) import (\([^)]*\)|.*)", file.read_text())
        for name in re.findall(r"\w+", names)
    }
    assert [name for name in used if name in old or name.rpartition(".")[0] in old] == []
