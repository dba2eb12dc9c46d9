"""Each reason is checked against what really happens when its move is made."""

from collections import Counter
from random import Random

import pytest

from games.boards import boards
from games.boards.contract import Reader, Scene
from games.bots.contract import Level
from games.bots.simulation.runner import BotTable, Plan
from games.catalog import GAMES
from games.rules.contract import TABLE
from games.rules.golf.cards import POINTS
from games.rules.golf.scoring import visible_score

pytestmark = pytest.mark.slow


def hints_in(key, bots, games, **options):
    """Every hint of some games, and a review's reason for a plain move: each with what its move leads to."""
    _key, rules, policies = GAMES[key]
    for number in range(games):
        table = BotTable(Plan(key, rules.options_type(**options), bots, 11), number)
        while prompts := rules.waiting_for(table.state):
            if (seat := prompts[0].actor) != TABLE:
                view = rules.view(table.state, seat)
                hint = policies.hint(view, prompts[0], Random(0))
                yield view, hint, *rules.apply(table.state, seat, hint.action)
                if key == "jaliz":
                    hint = policies.explain(view, policies.cautious(view, prompts[0]))
                    yield view, hint, *rules.apply(table.state, seat, hint.action)
            table.step()


def shown(key, view, hint, seat):
    """The hint's words, and whether the board marks anything."""
    rules, reader = GAMES[key].rules, Reader(seat, tuple("ABCD"[: view.seats]))
    prompts = view.prompts if key == "jaliz" else ()
    scene = Scene(view, reader, prompts, rules.choices(view), url="/t/", hint=hint)
    return " ".join(boards()[key].hint(hint, view, reader)), "hinted" in boards()[key].draw(scene)


def jaliz_claims(view, hint, after, happenings):
    said, fields, farm = hint.details, view.fields, after.farms[view.seat]
    crop, plan = said.get("crop"), getattr(getattr(hint.action, "sale", None) or hint.action, "plan", ())
    harvested = [each for each in happenings if each.kind == "harvested" and each.seat == view.seat and not each.final]
    planted = [each for each in happenings if each.kind == "planted" and (each.seat, each.crop) == (view.seat, crop)]
    old = next((field for field in fields if field.crop == crop), None)
    return {
        "raises_pay": lambda: any(
            fields[each.field].worth.coins < fields[each.field].sown(crop).pays(each.total) <= said["coins"]
            for each in planted
        ),
        "builds_field": lambda: any(
            field.crop == crop and field.pays(field.cards + said["missing"]) == said["coins"] > field.worth.coins
            for field in farm.fields
        ),
        "starts_field": lambda: not harvested and said["unseen"] == view.unseen()[crop] and planted,
        "cheapest_harvest": lambda: all(field.crop or field.frozen for field in fields) and harvested[0].crop == crop,
        "makes_room": lambda: harvested[0].crop == crop and said["other"] in [each.crop for each in plan],
        "field_is_full": lambda: (
            any(f.crop == crop and f.pays(20) == f.pays(f.cards) for f in (*fields, *farm.fields))
            or harvested[0].coins == old.pays(20)
        ),
        "saves_for_field": lambda: view.me.coins < 3 <= farm.coins,
        "good_payment": lambda: old and planted,
        "not_grown": lambda: old is None,
        "spares_a_harvest": lambda: old and not harvested,
        "worth_asking": lambda: crop in view.market.cards and crop in [f.crop for f in view.farms[said["seat"]].fields],
        "nothing_fits": lambda: not any(field.takes(card) for field in fields for card in view.market.cards),
    }


def test_a_jaliz_hint_gives_a_true_reason_marks_the_table_and_warns_of_the_end():
    checked, bots = Counter(), (Level.EASY, Level.NORMAL, Level.STRONG)
    for view, hint, after, happenings in hints_in("jaliz", bots, 1, advanced=True):
        claim = jaliz_claims(view, hint, after, happenings).get(hint.reason)
        # An offer, or a sealed answer to an event, has done nothing yet.
        if claim and hint.action.kind not in ("make_offer", "choose"):
            assert claim(), (hint, view)
            checked[hint.reason] += 1
        words, is_marked = shown("jaliz", view, hint, view.seat)
        # What a waiting seller has chosen to do is hidden, so no hint can warn of it.
        is_own = not any(each.kind == "planted" and each.source == "fallback" for each in happenings)
        ends = is_own and any(each.kind in ("last_round", "final_planting") for each in happenings)
        assert (is_marked, "Take care" in words, len(getattr(hint.action, "asks", ())) < 2) == (True, ends, True), hint
        checked["ends"] += ends
    assert len(+checked) > 8
    assert checked["ends"]


def test_a_golf_hint_gives_a_true_reason_marks_the_table_and_warns_of_closing():
    checked = Counter()
    for view, hint, after, happenings in hints_in("golf", (Level.EASY, Level.STRONG), 4):
        kinds, faces, card = [each.kind for each in happenings], view.faces[view.active], view.held or view.top_discard
        cell, unseen = getattr(hint.action, "cell", None), list(view.unseen().elements())
        placed = faces if cell is None else (*faces[:cell], card, *faces[cell + 1 :])
        mean = sum(map(POINTS.get, unseen)) / len(unseen)
        claims = {
            "completes_line": "line_completed" in kinds,
            "saves_points": visible_score(faces) - visible_score(placed) == hint.details.get("points"),
            "beats_face_down": cell is not None and faces[cell] is None and POINTS[card] < mean,
            "builds_line": card in faces,
            "keeps_round_open": "closed" not in kinds and after.closer is None,
            "closes_ahead": "closed" in kinds,
            "no_use": POINTS[card] > mean,
        }
        assert claims.get(hint.reason, True), (hint, view)
        words, is_marked = shown("golf", view, hint, view.viewer)
        assert (is_marked, "that ends the round" in words) == (True, "closed" in kinds), hint
        checked.update([hint.reason] * (hint.reason in claims) + ["closed"] * ("closed" in kinds))
    assert len(checked) == len(claims) + 1
