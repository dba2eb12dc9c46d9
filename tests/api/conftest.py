import pytest

from accounts import limits
from tests.people import member


@pytest.fixture(autouse=True)
def _fresh_limits(monkeypatch):
    monkeypatch.setattr(limits, "_in_memory", {})


@pytest.fixture
def mina(db):
    return member("Mina")
