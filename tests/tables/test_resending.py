import pytest

from games.tables import resending
from tests import make
from tests.tables.test_table import known, signed_in

pytestmark = pytest.mark.django_db


def resend(table, user, form, *, account=None, turn=None, seconds=5):
    turn = turn or resending.turn_of(table.played.rules.view(table.read_state(), None))
    headers = {**known(table), resending.HEADER: f"{account or user.pk} {turn} {seconds}"}
    return signed_in(user).post(f"{table.get_absolute_url()}move/", form, headers=headers)


def taking(table):
    return {"stamp": f"{table.epoch}.abc", "prompt": make.prompts(table)[0].id, "take": ""}


@pytest.mark.parametrize("wrong", [{"account": 99999}, {"turn": "1.7"}, {"seconds": 13 * 3600}, {"seconds": "x"}])
def test_a_resent_move_of_another_account_or_turn_or_day_is_not_made(wrong):
    table = make.running()
    before, answer = table.last_move, resend(table, make.users(table)[0], taking(table), **wrong)
    assert (answer.status_code, make.fresh(table).last_move) == (409, before)
    assert "Your move was not made." in answer.text


def test_a_resent_move_is_made_once_and_never_called_unmade_if_it_was_stored():
    table = make.running()
    me, form, before = make.users(table)[0], taking(table), table.last_move
    assert resend(table, me, form).status_code == 200
    assert resend(table, me, form, turn="1.7").status_code == 200
    assert make.fresh(table).last_move == before + 1


@pytest.mark.parametrize("game", ["golf", "jaliz"])
def test_no_two_turns_have_the_same_id(game):
    table, turns = make.running(game, 3), []

    def note(table):
        view = table.played.rules.view(table.read_state(), None)
        turns.append((resending.turn_of(view), view.active))
        return len({turn for turn, _ in turns}) > 4

    make.play_until(table, note)
    assert len(set(turns)) == len(dict(turns))
