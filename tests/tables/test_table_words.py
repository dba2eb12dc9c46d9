import pytest

from games.boards.codes import RefusalCode, Remark
from games.boards.contract import Reader
from games.rules.contract import Refusal
from games.tables import refusals
from games.tables.history import remarks
from tests import make


@pytest.mark.parametrize("why", RefusalCode)
def test_every_refusal_of_the_table_has_a_sentence(why):
    sentence = refusals.explain(Refusal(why, least=3, most=7, days=2))
    assert sentence.endswith(".")
    assert "%(" not in sentence


@pytest.mark.django_db
@pytest.mark.one_database
@pytest.mark.parametrize("viewer", [0, 1, None])
@pytest.mark.parametrize("remark", Remark)
def test_every_remark_has_a_sentence_for_every_reader(remark, viewer):
    details = {
        "player": make.player().pk,
        "old_name": "Mina",
        "by": 1,
        "seconds": 7200,
        "move": 12,
        "ending": "void",
        "reason": "100% <b>fair</b>",
    }
    said, reason = remarks.sentences(remark, 0, details, Reader(viewer, ("Ali", "Sara")))
    assert said.endswith(".")
    assert "100% <b>fair</b>" in reason
