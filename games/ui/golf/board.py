"""The table in play: the piles, the reader's board and the others'."""

from collections import defaultdict
from collections.abc import Iterable
from typing import Any

from django.template.loader import render_to_string
from django.utils.safestring import SafeString
from django.utils.translation import gettext, ngettext

from games.rules.contract import Happening
from games.rules.golf import Choices, Phase, View
from games.rules.golf.happenings import Discarded, Placed, RoundBegan, TurnedUp
from games.rules.golf.scoring import visible_score
from games.ui.contract import Scene
from games.ui.golf import advice, answers, names, pictures, record
from jaliz_site.wording import number


def draw(scene: Scene[View]) -> SafeString:
    view, reader = scene.view, scene.reader
    choices: Choices = scene.choices or Choices()
    context = {
        "scene": scene,
        "choices": choices,
        "answers": answers.answers(scene),
        "record": record.draw(view, reader),
    }
    if view.phase is not Phase.OVER:
        fresh = _changed_cells(scene.news, view)
        seats = [_seat(scene, choices, seat, fresh[seat]) for seat in answers.from_reader(view, reader)]
        context |= {
            "playing": True,
            "round": answers.round_line(view),
            "status": advice.due(view) if choices.prompt else answers.whose_turn(scene),
            "warning": advice.closing_warning(view) if choices.prompt else "",
            "coaching": advice.coaching(view) if choices.prompt and scene.coached else "",
            "recent": _recent(scene) if record.is_recent(view) else None,
            "piles": _piles(scene, choices),
            "mine": None if reader.seat is None else seats.pop(0),
            "others": seats,
            "in_play": [seat for seat in seats if seat["grid"]],
        }
    return render_to_string("golf/board.html", context)


def _changed_cells(news: Iterable[Happening], view: View) -> defaultdict[int, set[int]]:
    changed: defaultdict[int, set[int]] = defaultdict(set)
    for happening in news:
        if isinstance(happening, RoundBegan):
            changed.clear()
        elif isinstance(happening, Placed | TurnedUp):
            changed[happening.seat].add((happening.row - 1) * view.options.shape.columns + happening.column - 1)
    return changed


def _recent(scene: Scene[View]) -> dict[str, Any] | None:
    """The reader's own score, near the top, as the next round is dealt the moment that one ends."""
    view, seat = scene.view, scene.reader.seat
    score = None if seat is None else view.scorecard[-1].scores[seat]
    return None if score is None else {"round": view.round - 1, "score": score}


def _piles(scene: Scene[View], choices: Choices) -> dict[str, Any]:
    view, top = scene.view, scene.view.top_discard
    holding = view.phase in (Phase.DRAWN, Phase.TAKEN)
    idle = {"space": choices.draw, "shift+d": choices.take, "delete": choices.discard}
    return {
        "deck": pictures.card(None),
        "deck_size": view.deck_size,
        "top": pictures.card(top) if top else "",
        "top_rank": names.rank(top) if top else "",
        "top_is_fresh": any(isinstance(happening, Placed | Discarded) for happening in scene.news),
        "held": pictures.card(view.held) if holding else "",
        "held_rank": names.rank(view.held) if view.held else "",
        # A key that cannot act now says what is due instead of doing nothing.
        "idle_keys": " ".join(key for key, acts in idle.items() if not acts) if scene.choices else "",
    }


def _offered(choices: Choices) -> pictures.Offered:
    if choices.turn_up:
        return pictures.Offered("turn_up", choices.face_down, choices.closing_cell, choices.face_down[0])
    if choices.place:
        # The focus never lands where a second press of the same key would end the round.
        safe = [cell for cell in (*choices.face_down, *choices.cells) if cell != choices.closing_cell]
        return pictures.Offered("place", choices.cells, choices.closing_cell, safe[0])
    return pictures.Offered()


def _seat(scene: Scene[View], choices: Choices, seat: int, fresh: set[int]) -> dict[str, Any]:
    view, name = scene.view, scene.reader.names[seat]
    faces, mine = view.faces[seat], seat == scene.reader.seat
    shown = {
        "number": seat,
        "name": name,
        "mine": mine,
        "tag": scene.tags[seat] if scene.tags else "",
        "active": seat == view.active,
        "closer": seat == view.closer,
        "total": gettext("Total: %(total)s") % {"total": number(view.totals[seat])},
        "grid": "",
    }
    if not faces:
        return shown
    label = gettext("Your board") if mine else gettext("The board of %(name)s") % {"name": name}
    points = visible_score(faces)
    showing = ngettext("%(points)s point showing", "%(points)s points showing", abs(points))
    return shown | {
        "grid": pictures.grid(
            f"cards-{seat}",
            label,
            faces,
            beneath=view.boards[seat] if view.boards else (),
            offered=_offered(choices) if mine else pictures.Offered(),
            fresh=fresh,
        ),
        "showing": showing % {"points": number(points)},
        "lines": pictures.lines_note(faces),
    }
