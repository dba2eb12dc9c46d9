"""Context for templates/boards/golf/board.html: the opponents, the question, the piles and the viewer's own cards."""

from collections import defaultdict
from collections.abc import Iterable
from typing import Any

from django.template.loader import render_to_string
from django.utils.safestring import SafeString
from django.utils.translation import gettext, ngettext

from games.boards.contract import Scene
from games.boards.golf import advice, answers, names, pictures, round_ending
from games.rules.contract import Happening
from games.rules.golf import Choices, Phase, View
from games.rules.golf.happenings import Discarded, Placed, RoundBegan, TurnedUp
from games.rules.golf.scoring import visible_score
from jaliz_site.wording import number

MOST_OPPONENTS_IN_FULL = 3


def draw(scene: Scene[View]) -> SafeString:
    view = scene.view
    choices: Choices = scene.choices or Choices()
    context = {
        "scene": scene,
        "shape": view.options.shape,
        "choices": choices,
        "answers": answers.answers(scene),
        "round_ending": round_ending.draw(scene),
    }
    if view.phase is not Phase.OVER:
        fresh = _changed_cells(scene.news, view)
        seats = [_seat(scene, choices, seat, fresh[seat]) for seat in answers.in_order(view)]
        own = None if view.viewer is None else seats.pop(0)
        context |= {
            "playing": True,
            "round": answers.round_line(view),
            "question": advice.question(view) if choices.prompt else answers.whose_turn(scene),
            "warning": advice.closing_warning(view) if choices.prompt else "",
            "coaching": advice.coaching(view) if scene.coached else "",
            "piles": _piles(scene, choices),
            "own": own,
            "others": seats,
            "is_crowded": own is not None and len(seats) > MOST_OPPONENTS_IN_FULL,
            "in_play": [seat for seat in seats if seat["grid"]],
        }
    return render_to_string("boards/golf/board.html", context)


def _changed_cells(news: Iterable[Happening], view: View) -> defaultdict[int, set[int]]:
    changed: defaultdict[int, set[int]] = defaultdict(set)
    for happening in news:
        if isinstance(happening, RoundBegan):
            changed.clear()
        elif isinstance(happening, Placed | TurnedUp):
            changed[happening.seat].add((happening.row - 1) * view.options.shape.columns + happening.column - 1)
    return changed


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
        "hinted": scene.hint.action.kind if scene.hint else "",
        # A key that cannot act now repeats the question instead of doing nothing.
        "idle_keys": " ".join(key for key, acts in idle.items() if not acts) if scene.choices else "",
    }


def _choosable(scene: Scene[View], choices: Choices) -> pictures.Choosable:
    hinted = getattr(scene.hint.action, "cell", None) if scene.hint else None
    choosable = pictures.Choosable(hinted=hinted, on_turn=choices.prompt is not None)
    if choices.turn_up:
        move, cells = "turn_up", choices.face_down
    elif choices.place:
        move, cells = "place", choices.cells
    else:
        return choosable
    # The focus lands where it would end the round only if there is no other card to choose.
    first = min((*choices.face_down, *cells), key=lambda cell: cell == choices.closing_cell)
    return choosable._replace(move=move, cells=cells, closing=choices.closing_cell, first=first)


def _seat(scene: Scene[View], choices: Choices, seat: int, fresh: set[int]) -> dict[str, Any]:
    view, name = scene.view, scene.reader.names[seat]
    faces, is_reader = view.faces[seat], seat == scene.reader.seat
    earlier = gettext("Earlier rounds: %(total)s") % {"total": number(view.totals[seat])}
    shown = {
        "number": seat,
        "title": gettext("Your board") if is_reader else name,
        "face": scene.reader.face(seat),
        "is_own": seat == view.viewer,
        "is_newcomer": seat in scene.newcomers,
        "tag": scene.tags[seat] if scene.tags else "",
        "profile": scene.profiles[seat] if scene.profiles and not is_reader else "",
        "active": seat == view.active and bool(scene.prompts),
        "closer": seat == view.closer,
        "earlier": earlier if view.scorecard else "",
        "grid": "",
    }
    if not faces:
        return shown
    points = visible_score(faces)
    showing = ngettext("%(points)s point showing", "%(points)s points showing", abs(points))
    return shown | {
        "grid": pictures.grid(
            f"cards-{seat}",
            gettext("Your board") if is_reader else gettext("The board of %(name)s") % {"name": name},
            faces,
            beneath=view.boards[seat] if view.boards else (),
            choosable=_choosable(scene, choices) if seat == view.viewer else pictures.Choosable(),
            fresh=fresh,
        ),
        "points": number(points),
        "showing": showing % {"points": number(points)},
        "lines": pictures.lines_note(faces),
    }
