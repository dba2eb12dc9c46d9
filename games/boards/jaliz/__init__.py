"""Jaliz in words and pictures. `board.py` puts the board together from the other modules."""

from collections.abc import Sequence
from typing import Any, Final

from django.http import QueryDict
from django.utils.safestring import SafeString
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from games.boards.contract import Board, Contest, Key, Motion, Reader, Scene
from games.boards.jaliz import awards, board, forms, hints, lesson, log, names, news, prompts, refusals, review
from games.boards.jaliz.cards import Card
from games.boards.jaliz.drawers import lookups
from games.boards.jaliz.motions import motions
from games.boards.jaliz.options import JalizOptionsForm, describe, usual_turns
from games.boards.jaliz.order_change import OrderChange, changed
from games.boards.jaliz.order_form import read_orders
from games.boards.jaliz.order_words import note_in_words
from games.boards.pieces import piece, render
from games.bots.contract import Hint, OrderNote
from games.bots.reviewing import Line
from games.rules.contract import Action, Happening, Prompt, Refusal
from games.rules.jaliz import Options, View
from games.rules.jaliz.scoring import Points


class JalizBoard(Board[View]):
    key = "jaliz"
    name = _("Jaliz")
    blurb = _("Plant a Persian melon patch, haggle at the market, and harvest at the right moment.")
    usual_seats = 4
    options_form = JalizOptionsForm
    order_change = OrderChange
    lesson = lesson.STEPS
    keys = (
        Key("C", _("Hear your hand")),
        Key("F", _("Hear your fields")),
        Key("Shift+F", _("Hear the other players' fields")),
        Key("M", _("Hear the market and its offers")),
        Key("T", _("Hear whose turn it is, and how near the end")),
        Key("S", _("Hear everybody's coins and belongings")),
        Key("E", _("Hear this round's event")),
        Key("D", _("Go to the decision")),
        Key("A", _("Go to the buttons that answer")),
        Key("Shift+C", _("Go to your cards")),
        Key("V", _("Open or close your first field")),
        Key("B", _("Open or close the shop")),
        Key("O", _("Open or close your standing orders")),
    )

    def describe_options(self, options: Options) -> list[str]:
        return describe(options)

    def usual_turns(self, options: Options, seats: int) -> int:
        return usual_turns(options, seats)

    def draw(self, scene: Scene[View]) -> SafeString:
        return board.draw(scene)

    def read_action(self, form: QueryDict, view: View) -> Action:
        return forms.read_action(form)

    def read_orders(self, form: QueryDict, orders: Any, view: View) -> Any:
        return read_orders(form, orders, view)

    def change_orders(self, change: Any, orders: Any, view: View) -> Any:
        return changed(change, orders, view)

    def say(self, happening: Happening, reader: Reader) -> Sequence[str]:
        return log.say(happening, reader)

    def worth_telling(self, happenings: list[Happening]) -> list[Happening]:
        return log.worth_telling(happenings)

    def pictures(self, happening: Happening, reader: Reader) -> str:
        shown = news.pictured(happening, reader.seat)
        return piece("jaliz/parts/pictured", shown=shown) if shown else ""

    def is_minor(self, happening: Happening) -> bool:
        return isinstance(happening, log.MINOR)

    def contests(self, happenings: Sequence[Happening]) -> Sequence[Contest]:
        return awards.contests(happenings)

    def phrase_for(self, happening: Happening) -> tuple[int, str] | None:
        return awards.phrase_for(happening)

    def concerns(self, happening: Happening, seat: int) -> bool:
        return log.concerns(happening, seat)

    def motions(self, happening: Happening, reader: Reader) -> Sequence[Motion]:
        return motions(happening)

    def ask(self, prompt: Prompt, view: View, reader: Reader) -> str:
        return prompts.ask(prompt, view, reader)

    def explain(self, refusal: Refusal) -> str:
        return refusals.explain(refusal)

    def score_item(self, code: str) -> str:
        return str(names.SCORE_ITEMS[Points(code)])

    def hint(self, hint: Hint, view: View, reader: Reader) -> Sequence[str]:
        return hints.hint_in_words(hint, view, reader)

    def goal(self, view: View) -> str:
        return lookups.round_in_brief(view)

    def move_in_words(self, action: Action, view: View, reader: Reader) -> Sequence[str]:
        return hints.advice(action, view, reader)

    def compare(self, better: Line, worse: Line, view: View, reader: Reader) -> Sequence[str]:
        return review.compare(better, worse, view, reader)

    def example_card(self) -> SafeString:
        """For the how-to-play."""
        return piece("jaliz/parts/card", card=Card("melon"))

    def order_note(self, note: OrderNote) -> str:
        return note_in_words(note)

    def goods(self, code: str) -> str:
        return gettext("Credit token") if code == "token" else str(names.CROP_NAMES[code])

    def crop_table(self) -> SafeString:
        """The table of what each crop pays, for the rules page."""
        return render("jaliz/crop_table", **lookups.crop_table())

    def event_cards(self) -> list[tuple[str, SafeString, object, object]]:
        """For the rules page: each card's key, picture, name and text."""
        return [
            (key, piece("jaliz/parts/event_card", key=key), name, names.EVENT_TEXTS[key])
            for key, name in names.EVENT_NAMES.items()
        ]


BOARD: Final = JalizBoard()
