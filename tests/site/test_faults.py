import pytest

from benchmarks import faults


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
