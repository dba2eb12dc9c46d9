"""What anybody may look up: how near the end is, the piles, the scores so far, and the events."""

from collections.abc import Iterator

from django.utils.safestring import SafeString
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.rules.jaliz.crops import CROPS, Cards
from games.rules.jaliz.happenings import PastEvent
from games.rules.jaliz.scoring import standings
from games.rules.jaliz.table import Phase
from games.rules.jaliz.view import Ending
from games.ui.contract import Reader
from games.ui.jaliz import log, names
from games.ui.jaliz.drawing import Drawing
from games.ui.jaliz.names import fill
from games.ui.jaliz.parts import NOTHING, heap, ladder, note, per_language, picture, render
from jaliz_site.wording import number


def progress(context: Drawing) -> SafeString:
    view = context.view
    return NOTHING if view.phase is Phase.OVER else _progress(view.round, view.deck_size, view.ending)


@per_language
def _progress(round: int, deck: int, ending: Ending) -> SafeString:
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
    return render(
        "progress",
        round=fill(_("Round %(round)s."), round=round),
        outlook=outlook,
        deck=fill(pile, cards=names.card_count(deck)),
        last=ending.last_round,
    )


def piles(context: Drawing) -> Iterator[SafeString]:
    view = context.view
    yield note(_("Scores if the game ended now"), "summary")
    for score in sorted(standings(view.farms, view.options.numbers).scores, key=lambda score: score.rank):
        yield note(fill(_("%(name)s: %(score)s"), name=context.reader.names[score.seat], score=score.total))
    yield note(fill(_("The burnt pile has %(cards)s."), cards=names.card_count(len(view.burnt))), "summary")
    yield heap(view.burnt)
    yield crop_table(view.crops)


@per_language
def crop_table(crops: Cards = tuple(CROPS)) -> SafeString:
    rows = [(crop, picture(crop), names.CROP_NAMES[crop], number(CROPS[crop].number), ladder(crop)) for crop in crops]
    return render("crop_table", rows=rows, coins=[names.coins(count) for count in range(1, 5)])


def latest_event(context: Drawing) -> SafeString:
    """This round's event, once it has done something."""
    past = context.view.past_events
    if not past or not past[-1].effects or context.view.phase is Phase.EVENT_COMING:
        return NOTHING
    return _event(past[-1], context.reader)


def past_events(context: Drawing) -> Iterator[SafeString]:
    return (_event(event, context.reader) for event in reversed(context.view.past_events))


@per_language
def _event(event: PastEvent, reader: Reader) -> SafeString:
    return render(
        "event",
        art=picture(f"event-{event.key}"),
        title=fill(_("Round %(round)s: %(event)s"), round=event.round, event=names.EVENT_NAMES[event.key]),
        text=names.EVENT_TEXTS[event.key],
        effects=[sentence for effect in event.effects for sentence in log.say(effect, reader)],
    )
