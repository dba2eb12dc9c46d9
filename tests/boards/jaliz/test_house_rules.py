import pytest
from django.test import Client

from games.models import Table
from games.rules.jaliz import Numbers
from tests.make import player

pytestmark = [pytest.mark.django_db, pytest.mark.one_database]
NEW = "/new/jaliz/"
USUAL = {"company": "friends", "size": "4", "pace_hours": "48", "tokens": "on"}
CHANGED = {
    "short": "on",
    "rarest_crop": "8",
    "commonest_crop": "18",
    "cards_drawn": " ۴ ",
    "third_field_price": "5",
    "third_field_points": "0",
    "final_cards": "1",
    "token_points": "٢",
    "own_turn_harvests": "on",
}
UNFOLDED = '<details id="house-rules" open'


@pytest.fixture
def host(client):
    client.force_login(player())
    return client


def opened(host, **fields):
    assert host.post(NEW, USUAL | fields).status_code == 302
    return Table.objects.latest("pk")


def test_the_house_rules_are_folded_away_and_a_form_without_them_means_the_usual_ones(host):
    assert UNFOLDED not in host.get(NEW).text
    assert opened(host).read_options().numbers == Numbers()


def test_changed_rules_are_shown_before_anybody_sits_and_on_the_table_s_rules_page(host):
    table = opened(host, **CHANGED)
    room = Client().get(f"/join/{table.link}/").text
    for phrase in ("Short game", "Rarest crop: Eggplant", "Draw 4 cards", "costs 5 coins", "No harvesting out of turn"):
        assert phrase in room
    address = f"/rules/jaliz/?table={table.code}&link={table.link}"
    assert address.replace("&", "&amp;") in room
    rules = Client().get(address).text
    for sentence in (
        "With 3 or 4 players, the crops in play run from Eggplant to Cucumber.",
        "you draw 4 cards.",
        "A third field costs 5 coins and is worth 0 points at the end.",
        "When the deck runs out, the round is played to its end.",
        "plant up to 1 card, or 3 cards with a tractor",
        "moves 2 points from its owner",
        "harvest only in your own",
    ):
        assert sentence in rules
    assert "for the second time" not in rules and "at any time" not in rules
    assert "A third field costs 3 coins and is worth 2 points" in Client().get("/rules/jaliz/").text


def test_a_private_table_s_rules_are_not_for_strangers(host):
    code = opened(host).code
    assert host.get(f"/rules/jaliz/?table={code}").status_code == 200
    assert Client().get(f"/rules/jaliz/?table={code}").status_code == 404
    assert [host.get(f"/rules/{rest}").status_code for rest in (f"golf/?table={code}", "jaliz/?table=%27")] == [404] * 2


@pytest.mark.parametrize(
    ("fault", "reason"),
    [
        ({"rarest_crop": "6", "commonest_crop": "6"}, "too few crops"),
        ({"rarest_crop": "12", "commonest_crop": "9"}, "cannot be rarer"),
        ({"rarest_crop": "13", "cards_drawn": "1", "size": "5"}, "A game of 3 players would have too few crops"),
        ({"commonest_crop": "10"}, "would have 40 cards, and needs at least 52"),
        ({"cards_drawn": "0"}, "Enter 1 or more."),
        ({"final_cards": "4"}, "fewer cards with a tractor"),
        ({"short": "on", "run_outs": "3"}, "only once"),
    ],
)
def test_rules_that_cannot_be_played_are_refused_with_the_reason(host, fault, reason):
    answer = host.post(NEW, USUAL | fault)
    assert (answer.status_code, Table.objects.count()) == (400, 0)
    assert reason in answer.text and UNFOLDED in answer.text


def test_the_rules_of_one_s_own_earlier_table_can_be_reused(host):
    earlier = opened(host, **CHANGED)
    like = f"{NEW}?like={earlier.code}"
    assert like in host.get(NEW).text
    page = host.get(like)
    assert UNFOLDED in page.text
    again = opened(host, **page.context["form"].as_first_shown().data.dict() | {"title": "Again"})
    assert again != earlier and again.read_options() == earlier.read_options()
    host.force_login(player())
    assert UNFOLDED not in host.get(like).text
