"""The sentences that the keys D, E, T and S read aloud."""

from typing import NamedTuple

from django.utils.translation import gettext, ngettext

from games.boards.contract import Reader, Scene
from games.boards.golf.names import a_card
from games.boards.golf.sentences import about
from games.rules.golf import Phase, View
from games.rules.golf.scoring import visible_score
from jaliz_site.wording import number


class KeyReply(NamedTuple):
    key: str
    question: str
    words: str


def answers(scene: Scene[View]) -> list[KeyReply]:
    view, reader = scene.view, scene.reader
    return [
        KeyReply("d", gettext("Top discard"), top_discard(view)),
        KeyReply("e", gettext("Face-up cards"), face_up(view, reader)),
        KeyReply("t", gettext("Whose turn"), whose_turn(scene)),
        KeyReply("s", gettext("Scores"), scores(view, reader)),
    ]


def in_order(view: View) -> list[int]:
    """The seats in order of play, starting with the viewer's."""
    return [((view.viewer or 0) + step) % view.seats for step in range(view.seats)]


def top_discard(view: View) -> str:
    if view.top_discard is None:
        return gettext("The discard pile is empty.")
    return gettext("The top discard is %(card)s.") % {"card": a_card(view.top_discard)}


def face_up(view: View, reader: Reader) -> str:
    said = []
    for seat in in_order(view):
        if faces := view.faces[seat]:
            count = len(faces) - faces.count(None)
            mine = ngettext("You have %(count)s card face up.", "You have %(count)s cards face up.", count)
            theirs = ngettext("%(name)s has %(count)s card face up.", "%(name)s has %(count)s cards face up.", count)
            said.append(about(seat, reader, mine, theirs, count=number(count)))
    deck = ngettext("The deck has %(count)s card.", "The deck has %(count)s cards.", view.deck_size)
    return " ".join([*said, deck % {"count": number(view.deck_size)}])


def whose_turn(scene: Scene[View]) -> str:
    view, reader = scene.view, scene.reader
    if not scene.prompts:
        return gettext("This game is over.")
    if view.active == reader.seat and not scene.choices:
        mine, theirs = gettext("You are next to play."), gettext("%(name)s is next to play.")
        return about(view.active, reader, mine, theirs)
    if view.closer is None:
        return about(view.active, reader, gettext("It is your turn."), gettext("%(name)s is to play."))
    mine, theirs = gettext("It is your last turn of the round."), gettext("%(name)s has a last turn to play.")
    return about(view.active, reader, mine, theirs)


def round_line(view: View) -> str:
    words = gettext("Round %(round)s of %(rounds)s") if view.options.rounds else gettext("Round %(round)s")
    return words % {"round": number(view.round), "rounds": number(view.options.rounds)}


def scores(view: View, reader: Reader) -> str:
    said, totals = [], view.totals
    for seat in in_order(view):
        faces = view.faces[seat]
        # Whoever played the last round may have won, even past the limit.
        if view.out_after[seat] is not None and not (view.phase is Phase.OVER and faces):
            mine = gettext("You are out, with a total of %(total)s.")
            theirs = gettext("%(name)s is out, with a total of %(total)s.")
        elif view.phase is Phase.OVER:
            mine, theirs = gettext("You have a total of %(total)s."), gettext("%(name)s has a total of %(total)s.")
        elif not view.scorecard:
            mine, theirs = gettext("Your board shows %(points)s."), gettext("The board of %(name)s shows %(points)s.")
        else:
            mine = gettext("You have %(total)s from earlier rounds, and your board shows %(points)s.")
            theirs = gettext("%(name)s has %(total)s from earlier rounds, and their board shows %(points)s.")
        points = visible_score(faces) if faces else 0
        said.append(about(seat, reader, mine, theirs, total=number(totals[seat]), points=number(points)))
    return " ".join(said)
