import pytest

from accounts import limits
from tests.players import member


@pytest.fixture(autouse=True)
def _fresh_limits(monkeypatch):
    monkeypatch.setattr(limits, "_in_memory", {})


@pytest.fixture
def mina(db):
    return member("Mina")
