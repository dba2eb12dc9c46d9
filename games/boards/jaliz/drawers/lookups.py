"""What anybody may look up: how near the end is, the piles, the scores so far, and the events."""

from typing import NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.boards.contract import Reader
from games.boards.jaliz import log, names
from games.boards.jaliz.cards import COIN_STEPS, Card, piles
from games.boards.jaliz.context import BoardContext
from games.boards.jaliz.names import fill
from games.boards.pieces import per_language
from games.rules.jaliz import happenings as h
from games.rules.jaliz.crops import CROPS, Cards
from games.rules.jaliz.public import Phase
from games.rules.jaliz.scoring import scores_now
from games.rules.jaliz.view import Ending, View


class Progress(NamedTuple):
    """How far the game has come."""

    round: str
    outlook: str
    deck: str
    deck_size: int
    last_round: bool


def progress(view: View) -> Progress:
    return _progress(view.round, view.deck_size, view.ending)


@per_language
def _progress(round: int, deck: int, ending: Ending) -> Progress:
    if not ending.turns_left:
        outlook = _("The final harvest is next.")
    elif ending.last_round:
        turns = ending.turns_left
        outlook = fill(
            ngettext("Last round: %(count)s turn left.", "Last round: %(count)s turns left.", turns), count=turns
        )
    else:
        rounds = ending.rounds_left
        outlook = fill(ngettext("About %(count)s round to go.", "About %(count)s rounds to go.", rounds), count=rounds)
    pile = _("Deck: %(cards)s, then a reshuffle.") if ending.decks_left > 1 else _("Last deck: %(cards)s.")
    return Progress(
        fill(_("Round %(round)s."), round=round),
        outlook,
        fill(pile, cards=names.card_count(deck)),
        deck,
        ending.last_round,
    )


def round_in_brief(view: View) -> str:
    """For the table's header."""
    if view.last_round:
        return _("Last round")
    return fill(_("Round %(round)s of about %(last)s"), round=view.round, last=view.round + view.ending.rounds_left - 1)


def piles_and_scores(context: BoardContext) -> dict[str, object]:
    view = context.view
    scores = sorted(scores_now(view.farms, view.options.numbers).scores, key=lambda score: score.rank)
    return {
        "progress": progress(view),
        "scores": [
            (context.reader.face(score.seat), context.reader.names[score.seat], score.total) for score in scores
        ],
        "burnt_count": fill(_("The burnt pile has %(cards)s."), cards=names.card_count(len(view.burnt))),
        "burnt": piles(view.burnt),
        **crop_table(view.crops),
    }


def crop_table(crops: Cards = tuple(CROPS)) -> dict[str, object]:
    """The values of `crop_table.html`: each crop's card with the number of its cards, and the prices."""
    return {
        "rows": [Card(crop, CROPS[crop].number) for crop in crops],
        "prices": [names.coins(count) for count in COIN_STEPS],
    }


class EventReport(NamedTuple):
    """An event card that has been turned up and what it did, for `parts/event.html`."""

    key: str
    name: str
    title: str
    text: str
    to_me: tuple[str, ...]
    to_others: tuple[str, ...]


def latest_event(context: BoardContext) -> EventReport | None:
    """This round's event, once it is over."""
    view = context.view
    if not view.past_events or view.phase in (Phase.EVENT_COMING, Phase.EVENT, Phase.OVER):
        return None
    return _report(view.past_events[-1], context.reader)


def past_events(context: BoardContext) -> dict[str, object]:
    return {"events": [_report(event, context.reader) for event in reversed(context.view.past_events)]}


def _touches(effect: h.Effect, seat: int | None) -> bool:
    if isinstance(effect, h.Swapped):
        return seat in (effect.swap.seat, effect.swap.to)
    if isinstance(effect, h.CardStolen | h.CardsBurnt | h.FieldMarked):
        return seat in (effect.seat, effect.by)
    return effect.seat in (seat, None)


@per_language
def _report(event: h.PastEvent, reader: Reader) -> EventReport:
    name = str(names.EVENT_NAMES[event.key])
    # What was done to the reader comes before what they did.
    effects = sorted(event.effects, key=lambda effect: getattr(effect, "seat", None) != reader.seat)
    to_me, to_others = (
        tuple(sentence for each in effects if _touches(each, reader.seat) == mine for sentence in log.say(each, reader))
        for mine in (True, False)
    )
    title = fill(_("Round %(round)s: %(event)s"), round=event.round, event=name)
    return EventReport(event.key, name, title, str(names.EVENT_TEXTS[event.key]), to_me, to_others)
