"""Following a Jaliz hint's marks makes the move that its words name."""

from random import Random

from games.boards.jaliz import BOARD
from games.bots.contract import Hint
from games.bots.jaliz import POLICIES, strong
from games.rules.jaliz.actions import Plant
from games.rules.jaliz.fields import Placement
from tests.boards.jaliz.scenes import Page, drawn, query
from tests.rules.jaliz.build import playing


def with_an_empty_field():
    """A position, and a planting that harvests its four melons all the same."""
    game = playing(3, hands={0: "watermelon pea"}, fields={0: ["4 melon"]})
    view = game.view(0)
    return game, Plant(view.prompt.id, (Placement("watermelon", 0, view.fields[0].contents),))


def test_the_marks_lead_to_the_hint_s_own_fields_and_a_chosen_card_loses_its_mark():
    game, action = with_an_empty_field()
    draft, hint = query(), Hint(action, "gains_most", {})
    for expected in ("hand-watermelon", "plant"):
        page = Page(drawn(game.state, 0, draft, hint=hint))
        (marked,) = (each.attributes for each in page.buttons if "hinted" in each.attributes.get("class", ""))
        assert marked["id"] == expected
        draft = query(d=page.draft, tap=marked["value"])
    assert BOARD.read_action(query(move=marked["value"]), game.view(0)) == action


def test_no_hint_harvests_a_growing_field_while_another_has_room(monkeypatch):
    game, action = with_an_empty_field()
    monkeypatch.setattr(strong, "decide", lambda *_arguments: action)
    hint = POLICIES.hint(game.view(0), game.view(0).prompt, Random(0))
    assert (hint.action.plan, hint.reason) == ((Placement("watermelon", 1),), "starts_field")
