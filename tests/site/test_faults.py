import pytest

from benchmarks import faults, held_up


@pytest.mark.slow
@pytest.mark.parametrize(
    "database", [pytest.param("postgres", marks=[pytest.mark.postgres, pytest.mark.redis]), "sqlite"]
)
def test_nothing_is_lost_in_a_short_fault_run(database):
    report = faults.run(database, faults.SHORT_TABLES, short=True)
    assert report["problems"] == []
    assert all(report["faults"].values())
    assert all([report["events"], report["mails"], report["met"]["duplicates"], report["met"]["conflicts"]])
    assert report["met"]["called by mail"] and report["tables_with_a_time_out"]


@pytest.mark.slow
def test_a_bystander_plays_on_through_each_load():
    """How long they wait is for the full run to say."""
    report = held_up.run("sqlite", faults.SHORT_LOADS)
    assert report["problems"] == [] and len(report["loads"]) == 10
