"""Which tests `scripts/test` leaves out, and that it says so."""

import subprocess
import sys

import pytest

from tests.services.environment import ROOT, clean_environment

SAMPLE = """
import pytest

def test_plain(): pass

@pytest.mark.slow
def test_long(): pass

@pytest.fixture
def redis(): pass

def test_queue(redis): pass
"""


@pytest.fixture
def run_without_programs(tmp_path):
    (tmp_path / "test_sample.py").write_text(SAMPLE)
    bare = clean_environment(PATH=tmp_path, PYTHONPATH=ROOT, PYTEST_DISABLE_PLUGIN_AUTOLOAD=1)
    command = [sys.executable, "-m", "pytest", "-p", "tests.services.selection", "-o", "markers=slow\nredis"]
    return lambda option: subprocess.run([*command, option], env=bare, cwd=tmp_path, capture_output=True, text=True)


def test_a_quick_run_passes_and_sums_up_what_it_left_out(run_without_programs):
    done = run_without_programs("--quick")
    assert (done.returncode, "1 passed, 2 skipped" in done.stdout) == (0, True)
    assert "Left out for want of Redis: test_sample.py 1" in done.stdout
    assert "Left out as slow: test_sample.py 1" in done.stdout


def test_a_full_run_fails_rather_than_leave_anything_out(run_without_programs):
    done = run_without_programs("--all")
    assert (done.returncode != 0, "Redis" in done.stderr, "Chromium" in done.stderr) == (True, True, True)
