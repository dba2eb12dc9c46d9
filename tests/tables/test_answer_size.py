import pytest

from tests import make
from tests.tables.test_table import known, signed_in

pytestmark = [pytest.mark.django_db, pytest.mark.slow, pytest.mark.one_database]
MOST_BYTES = 6000


@pytest.mark.parametrize(
    ("game", "players", "options", "moves"),
    [("golf", 6, {"board": 16, "rounds": 2}, 300), ("jaliz", 4, {"advanced": True}, 150)],
)
def test_what_a_page_is_sent_after_its_players_move_is_small(game, players, options, moves):
    table = make.running(game, players, options=options, pace_hours=24)
    clients, sizes = {user: signed_in(user) for user in make.users(table)}, []
    while len(sizes) < moves and not table.is_over:
        people, headers = make.waiting(table), {**known(table), "Accept-Encoding": "gzip"}
        make.step(table)
        if people:
            sizes.append(len(clients[people[0].user].get(table.get_absolute_url(), headers=headers).content))
    print(f"{game}: at most {max(sizes)} bytes in {len(sizes)} answers")
    assert table.read_state().round > 1
    assert 1000 < max(sizes) < MOST_BYTES
