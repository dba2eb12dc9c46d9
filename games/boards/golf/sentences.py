"""The sentences of Golf's log. Each step of a turn has its own, and the reader is "you" in it."""

from functools import singledispatch

from django.utils.translation import gettext, ngettext

from games.boards.contract import Reader
from games.boards.golf.names import a_card, place, rank
from games.rules.contract import Happening
from games.rules.golf.happenings import (
    Closed,
    Discarded,
    Drew,
    GameEnded,
    KnockedOut,
    LineCompleted,
    Placed,
    Reshuffled,
    RoundBegan,
    RoundEnded,
    Scored,
    Took,
    TurnedUp,
)
from games.rules.golf.scoring import Direction
from jaliz_site.wording import listed, number


def about(seat: int, reader: Reader, mine: str, theirs: str, **filled: str) -> str:
    return (mine if seat == reader.seat else theirs) % {"name": reader.names[seat], **filled}


@singledispatch
def say(happening: Happening, reader: Reader) -> list[str]:
    raise TypeError(f"Golf has no words for {happening.kind}")


@say.register
def _round_began(began: RoundBegan, reader: Reader) -> list[str]:
    mine = gettext("Round %(round)s begins, and you play first.")
    theirs = gettext("Round %(round)s begins, and %(name)s plays first.")
    return [
        about(began.first, reader, mine, theirs, round=number(began.round)),
        gettext("The discard pile starts with %(card)s.") % {"card": a_card(began.discard)},
    ]


@say.register
def _reshuffled(reshuffled: Reshuffled, reader: Reader) -> list[str]:
    return [gettext("The deck is empty, so the discards are shuffled to make a new one.")]


@say.register
def _drew(drew: Drew, reader: Reader) -> list[str]:
    if drew.card is None:
        return [about(drew.seat, reader, gettext("You draw from the deck."), gettext("%(name)s draws from the deck."))]
    mine, theirs = gettext("You draw %(card)s."), gettext("%(name)s draws %(card)s.")
    return [about(drew.seat, reader, mine, theirs, card=a_card(drew.card))]


@say.register
def _took(took: Took, reader: Reader) -> list[str]:
    mine = gettext("You take the %(rank)s from the discard pile.")
    theirs = gettext("%(name)s takes the %(rank)s from the discard pile.")
    return [about(took.seat, reader, mine, theirs, rank=rank(took.card))]


@say.register
def _placed(placed: Placed, reader: Reader) -> list[str]:
    if placed.was_face_down:
        said = say(TurnedUp(placed.seat, placed.row, placed.column, placed.replaced), reader)
        mine, theirs = gettext("You replace it with %(card)s."), gettext("%(name)s replaces it with %(card)s.")
    else:
        said = []
        mine = gettext("You replace the %(rank)s in row %(row)s, column %(column)s with %(card)s.")
        theirs = gettext("%(name)s replaces the %(rank)s in row %(row)s, column %(column)s with %(card)s.")
    filled = {"card": a_card(placed.card), "rank": rank(placed.replaced), **place(placed.row, placed.column)}
    return [
        *said,
        about(placed.seat, reader, mine, theirs, **filled),
        gettext("The %(rank)s goes on the discard pile.") % filled,
    ]


@say.register
def _discarded(discarded: Discarded, reader: Reader) -> list[str]:
    mine, theirs = gettext("You discard the %(rank)s."), gettext("%(name)s discards %(card)s.")
    return [about(discarded.seat, reader, mine, theirs, rank=rank(discarded.card), card=a_card(discarded.card))]


@say.register
def _turned_up(turned: TurnedUp, reader: Reader) -> list[str]:
    mine = gettext("You turn up %(card)s in row %(row)s, column %(column)s.")
    theirs = gettext("%(name)s turns up %(card)s in row %(row)s, column %(column)s.")
    return [about(turned.seat, reader, mine, theirs, card=a_card(turned.card), **place(turned.row, turned.column))]


@say.register
def _line_completed(line: LineCompleted, reader: Reader) -> list[str]:
    if line.direction is Direction.ROW:
        mine = gettext("You complete row %(number)s, which now counts 0.")
        theirs = gettext("%(name)s completes row %(number)s, which now counts 0.")
    elif line.direction is Direction.COLUMN:
        mine = gettext("You complete column %(number)s, which now counts 0.")
        theirs = gettext("%(name)s completes column %(number)s, which now counts 0.")
    else:
        mine = gettext("You complete the diagonal from row 1, column %(number)s, which now counts 0.")
        theirs = gettext("%(name)s completes the diagonal from row 1, column %(number)s, which now counts 0.")
    return [about(line.seat, reader, mine, theirs, number=number(line.number))]


@say.register
def _closed(closed: Closed, reader: Reader) -> list[str]:
    mine = gettext("Your board is all face up, so everybody else has one last turn.")
    theirs = gettext("The board of %(name)s is all face up, so everybody else has one last turn.")
    return [about(closed.seat, reader, mine, theirs)]


@say.register
def _round_ended(ended: RoundEnded, reader: Reader) -> list[str]:
    return [gettext("Round %(round)s is over, and every card is turned up.") % {"round": number(ended.round)}]


@say.register
def _scored(scored: Scored, reader: Reader) -> list[str]:
    said = []
    if scored.score < scored.points:
        mine = gettext("You ended the round with the lowest board, %(points)s, and earn the bonus.")
        theirs = gettext("%(name)s ended the round with the lowest board, %(points)s, and earns the bonus.")
        said.append(about(scored.seat, reader, mine, theirs, points=number(scored.points)))
    elif scored.score > scored.points:
        mine = gettext("You ended the round with %(points)s, which is not the lowest board, and pay the penalty.")
        theirs = gettext(
            "%(name)s ended the round with %(points)s, which is not the lowest board, and pays the penalty."
        )
        said.append(about(scored.seat, reader, mine, theirs, points=number(scored.points)))
    mine = gettext("You score %(score)s, for a total of %(total)s.")
    theirs = gettext("%(name)s scores %(score)s, for a total of %(total)s.")
    return [*said, about(scored.seat, reader, mine, theirs, score=number(scored.score), total=number(scored.total))]


@say.register
def _knocked_out(out: KnockedOut, reader: Reader) -> list[str]:
    mine = gettext("You have reached the limit of %(limit)s, and are out.")
    theirs = gettext("%(name)s has reached the limit of %(limit)s, and is out.")
    return [about(out.seat, reader, mine, theirs, limit=number(out.limit))]


@say.register
def _game_ended(ended: GameEnded, reader: Reader) -> list[str]:
    if len(ended.winners) == 1:
        mine = gettext("The game is over, and you win with a total of %(total)s.")
        theirs = gettext("The game is over, and %(name)s wins with a total of %(total)s.")
        return [about(ended.winners[0], reader, mine, theirs, total=number(ended.total))]
    others = [reader.names[seat] for seat in ended.winners if seat != reader.seat]
    if reader.seat in ended.winners:
        sentence = gettext("The game is over, and you share the win with %(names)s, on a total of %(total)s.")
    else:
        sentence = ngettext(
            "The game is over, and %(names)s wins with a total of %(total)s.",
            "The game is over, and %(names)s share the win with a total of %(total)s.",
            len(others),
        )
    return [sentence % {"names": listed(others), "total": number(ended.total)}]
