"""Golf's user interface: its board, its forms and its sentences."""

from collections.abc import Sequence

from django.http import QueryDict
from django.utils.safestring import SafeString
from django.utils.translation import gettext, pgettext_lazy
from django.utils.translation import gettext_lazy as _

from games.boards.codes import RefusalCode
from games.boards.contract import Board, Contest, Key, Motion, Reader, Scene
from games.boards.golf import advice, awards, layout, lesson, motions, pictures, review, round_ending, sentences
from games.boards.golf.options import GolfOptionsForm, describe, usual_turns
from games.bots.contract import Hint
from games.bots.reviewing import Line
from games.rules.contract import Action, Happening, Prompt, Refusal
from games.rules.golf import Options, View
from games.rules.golf.actions import Discard, Draw, Place, Take, TurnUp
from games.rules.golf.cards import JOKER, POINTS
from games.rules.golf.happenings import Closed, GameEnded, KnockedOut, LineCompleted, Placed, Scored, TurnedUp
from jaliz_site.integers import whole_number

_STEPS = {"draw": Draw, "take": Take, "discard": Discard}
_CARD_STEPS = {"place": Place, "turn_up": TurnUp}
_EXAMPLES = ("4 9 K 4 2 A", "* 2 K 5 5 5", "Q 5 9 Q")
_SCORE_ITEMS = {"boards": _("Boards"), "closer_bonus": _("Bonuses"), "closer_penalty": _("Penalties")}


class GolfBoard(Board[View]):
    key = "golf"
    name = pgettext_lazy("the card game", "Golf")
    blurb = _("Turn up your hidden cards, swap the high ones and line up matches. The lowest score wins.")
    usual_seats = 2
    options_form = GolfOptionsForm
    lesson = lesson.STEPS
    keys = (
        Key("Space", _("Draw from the deck")),
        Key("D", _("Say the top discard")),
        Key("Shift+D", _("Take the top discard")),
        Key("Delete", _("Discard the drawn card")),
        Key("V", _("Go to your board")),
        Key("Shift+V", _("Choose another player's board")),
        Key("← ↑ → ↓", _("Move over a board")),
        Key("Enter", _("Replace or turn up the card")),
        Key("E", _("Say how many cards each player has face up, and the size of the deck")),
        Key("T", _("Say whose turn it is")),
        Key("S", _("Say the scores")),
    )

    def describe_options(self, options: Options) -> list[str]:
        return describe(options)

    def usual_turns(self, options: Options, seats: int) -> int:
        return usual_turns(options, seats)

    def draw(self, scene: Scene[View]) -> SafeString:
        return layout.draw(scene)

    def read_action(self, form: QueryDict, view: View) -> Action:
        prompt = form.get("prompt", "")
        pressed = [name for name in (*_STEPS, *_CARD_STEPS) if name in form]
        if not prompt or len(pressed) != 1:
            raise Refusal(RefusalCode.BAD_FORM)
        step = pressed[0]
        if step in _STEPS:
            return _STEPS[step](prompt)
        cell = whole_number(form.get(step, ""))
        if cell is None:
            raise Refusal(RefusalCode.BAD_FORM)
        return _CARD_STEPS[step](prompt, cell)

    def say(self, happening: Happening, reader: Reader) -> Sequence[str]:
        return sentences.say(happening, reader)

    def worth_telling(self, happenings: list[Happening]) -> list[Happening]:
        """When all who are left reach the limit together, the best of them wins and is not told that they are out."""
        winners = [seat for each in happenings if isinstance(each, GameEnded) for seat in each.winners]
        return [each for each in happenings if not (isinstance(each, KnockedOut) and each.seat in winners)]

    def concerns(self, happening: Happening, seat: int) -> bool:
        return isinstance(happening, Scored | KnockedOut) and happening.seat == seat

    def ask(self, prompt: Prompt, view: View, reader: Reader) -> str:
        return " ".join(filter(None, (advice.question(view), advice.closing_warning(view))))

    def explain(self, refusal: Refusal) -> str:
        return advice.explain(refusal)

    def score_item(self, code: str) -> str:
        return str(_SCORE_ITEMS[code])

    def hint(self, hint: Hint, view: View, reader: Reader) -> Sequence[str]:
        return advice.suggest(hint, view)

    def goal(self, view: View) -> str:
        return advice.goal(view)

    def finale(self, scene: Scene[View]) -> SafeString:
        return round_ending.finale(scene)

    def contests(self, happenings: Sequence[Happening]) -> Sequence[Contest]:
        return awards.contests(happenings)

    def phrase_for(self, happening: Happening) -> tuple[int, str] | None:
        match happening:
            case Closed(seat=seat):
                return seat, "hurry"
            case LineCompleted(seat=seat):
                return seat, "lovely"
            case Placed(seat=seat, card=card) if card == JOKER:
                return seat, "lovely"
            case Placed(seat=seat, replaced=lost) if lost == JOKER:
                return seat, "oh_no"
            case TurnedUp(seat=seat, card="Q" | "J"):
                return seat, "oh_no"
        return None

    def move_in_words(self, action: Action, view: View, reader: Reader) -> Sequence[str]:
        return [advice.move_in_words(action, view)]

    def compare(self, better: Line, worse: Line, view: View, reader: Reader) -> Sequence[str]:
        return review.compare(better[0], worse[0], view)

    def hint_holds(self, hint: Hint, view: View) -> bool:
        return advice.is_half_followed(hint, view)

    def motions(self, happening: Happening, reader: Reader) -> Sequence[Motion]:
        return motions.motions(happening)

    def how_to_pictures(self) -> dict[str, list[SafeString]]:
        """For the how-to-play: a few cards for each of its points."""
        rows = {"low": ("*", "K", "A"), "piles": (None, "3"), "line": ("9",) * 3, "closing": ("2", "A", None)}
        return {name: [pictures.card(face, in_line=name == "line") for face in faces] for name, faces in rows.items()}

    def rank_pictures(self) -> list[SafeString]:
        """For the rules page: one card of each rank, from the lowest."""
        return [pictures.card(rank) for rank in sorted(POINTS, key=POINTS.__getitem__)]

    def examples(self) -> list[dict[str, str]]:
        """For the rules page: some boards, and what they score."""
        return [
            {
                "grid": pictures.grid(f"example-{number}", gettext("An example of a board"), cards),
                "lines": pictures.lines_note(cards),
                "points": pictures.points_note(cards),
            }
            for number, cards in enumerate(tuple(example.split()) for example in _EXAMPLES)
        ]


BOARD = GolfBoard()
