"""Following a Jaliz hint's marks makes the move that its words name."""

from random import Random

from games.boards.jaliz import BOARD
from games.bots.contract import Hint
from games.bots.jaliz import POLICIES, strong
from games.rules.contract import TABLE
from games.rules.jaliz import RULES, Options
from games.rules.jaliz.actions import CallForOffers, MakeAsk, MakeOffer, Pass, Plant, RankPicks
from games.rules.jaliz.fields import Placement
from tests.boards.jaliz.scenes import Page, drawn, query
from tests.rules.jaliz.build import SEED, Game, playing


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


def followed(game, seat, hint):
    """The move that pressing the first marked control, again and again, leads to."""
    draft = query()
    for _ in range(14):
        page = Page(drawn(game.state, seat, draft, hint=hint))
        marked = [each.attributes for each in page.buttons if "hinted" in each.attributes.get("class", "")]
        assert marked, f"nothing is marked for {hint.action} at {page.draft}"
        if marked[0]["name"] == "move":
            return BOARD.read_action(query(move=marked[0]["value"]), game.view(seat))
        draft = query(d=page.draft, tap=marked[0]["value"])
    raise AssertionError(f"the marks for {hint.action} go round in circles")


def gist(action):
    """The page adds a fallback to a wait, and ranks no more crops than can matter."""
    match action:
        case CallForOffers(asks=asks):
            return [(each.cards, each.price, each.to, each.tokens) for each in asks]
        case MakeAsk(terms=each):
            return [(each.cards, each.price, each.to, each.tokens)]
        case MakeOffer():
            return action.cards, action.plan, action.payment, action.tokens
        case RankPicks(crops=crops):
            return crops[0]
    return action


def test_the_marks_lead_through_every_step_of_the_hints_of_a_whole_game():
    game, rng, kinds = Game(RULES.start(RULES.newest(Options(advanced=True)), 3, SEED).state), Random(1), set()
    while game.prompts and game.state.round < 9:
        seat = next(iter(game.prompts))
        if seat == TABLE:
            game.turn_event()
            continue
        hint = POLICIES.hint(game.view(seat), game.view(seat).prompt, rng)
        made = followed(game, seat, hint)
        assert gist(made) == gist(hint.action) or (isinstance(hint.action, Pass) and not made.plan)
        kinds.add(game.do(seat, made).last_action.kind)
    assert {"plant", "sell", "keep", "call_for_offers", "make_offer", "choose", "buy"} <= kinds
