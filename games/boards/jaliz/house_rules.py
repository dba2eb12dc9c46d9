"""A Jaliz table's own numbers, in words: short phrases for the lobby, and sentences for its rules page."""

from collections.abc import Iterator
from itertools import groupby

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.boards.jaliz import names
from games.boards.jaliz.names import fill
from games.rules.jaliz import Numbers, Options
from games.rules.jaliz.options import MAX_SEATS, MIN_SEATS
from jaliz_site.wording import listed, number

USUAL = Numbers()
SEAT_COUNTS = range(MIN_SEATS, MAX_SEATS + 1)


def crop_limits(numbers: Numbers) -> tuple[int | None, int | None]:
    """The numbers of the rarest and of the commonest crop in play; None for one that goes by the number of players."""
    columns = [{row[place] for row in numbers.crops_in_play} for place in (1, 2)]
    rarest, commonest = (column.pop() if len(column) == 1 else None for column in columns)
    return rarest, commonest


def cards_drawn(numbers: Numbers) -> int | None:
    """The cards drawn after a turn; None if that goes by the number of players."""
    counts = {numbers.draws(seats) for seats in SEAT_COUNTS}
    return counts.pop() if len(counts) == 1 else None


def points(count: int) -> str:
    return fill(ngettext("%(count)s point", "%(count)s points", count), count=count)


def changes(options: Options) -> Iterator[str]:
    """A short phrase for each rule that is not the usual one."""
    numbers = options.numbers
    if numbers.run_outs == 1:
        yield _("Short game")
    elif numbers.run_outs != USUAL.run_outs:
        yield fill(_("Long game: %(count)s times through the deck"), count=numbers.run_outs)
    if not options.tokens:
        yield _("No credit tokens")
    elif numbers.token_points != USUAL.token_points:
        yield fill(_("A credit token is worth %(points)s"), points=points(numbers.token_points))
    if numbers.crops_in_play != USUAL.crops_in_play:
        yield from _crop_changes(numbers)
    if drawn := cards_drawn(numbers):
        yield fill(_("Draw %(cards)s after each turn"), cards=names.card_count(drawn))
    if _third_field(numbers) != _third_field(USUAL):
        yield fill(_("A third field costs %(price)s and is worth %(points)s"), **_third_field(numbers))
    if _final_planting(numbers) != _final_planting(USUAL):
        yield fill(_("Final planting: %(cards)s, or %(more)s with a tractor"), **_final_planting(numbers))
    if not numbers.harvest_out_of_turn:
        yield _("No harvesting out of turn")


def _crop_changes(numbers: Numbers) -> Iterator[str]:
    rarest, commonest = crop_limits(numbers)
    if rarest is not None:
        yield fill(_("Rarest crop: %(crop)s"), crop=names.CROP_NAMES[numbers.crops(MIN_SEATS)[0]])
    if commonest is not None:
        yield fill(_("Commonest crop: %(crop)s"), crop=names.CROP_NAMES[numbers.crops(MIN_SEATS)[-1]])
    if rarest is None and commonest is None:
        yield _("Other crops than usual")


def _third_field(numbers: Numbers) -> dict[str, str]:
    return {"price": names.coins(numbers.third_field_price), "points": points(numbers.third_field_points)}


def _final_planting(numbers: Numbers) -> dict[str, str]:
    return {"cards": names.card_count(numbers.final_cards), "more": names.card_count(numbers.final_cards_with_tractor)}


def rules_context(options: Options, seats: range) -> dict[str, object]:
    """What templates/boards/jaliz/rules.html says that depends on the options, for a table of any of these sizes."""
    numbers = options.numbers
    return {
        "crops": list(_crops(numbers, seats)),
        "draws": _draws(numbers, seats),
        "third_field": _third_field(numbers),
        "final_planting": _final_planting(numbers),
        "run_outs": numbers.run_outs,
        "tokens": options.tokens,
        "token_points": points(numbers.token_points),
        "harvest_out_of_turn": numbers.harvest_out_of_turn,
        "offers_a_turn": number(numbers.offers_a_turn),
    }


def _crops(numbers: Numbers, seats: range) -> Iterator[str]:
    for crops, counts in groupby(seats, numbers.crops):
        sentence = _("With %(players)s players, the crops in play run from %(first)s to %(last)s.")
        first, last = names.CROP_NAMES[crops[0]], names.CROP_NAMES[crops[-1]]
        yield fill(sentence, players=listed(map(number, counts), "or"), first=first, last=last)


def _draws(numbers: Numbers, seats: range) -> str:
    few, many = names.card_count(numbers.draws(seats[0])), names.card_count(numbers.draws(seats[-1]))
    if few == many:
        return fill(_("After each turn you draw %(cards)s."), cards=few)
    sentence = _("You draw %(cards)s, or %(more)s when %(players)s or more play.")
    return fill(sentence, cards=few, more=many, players=numbers.large_table)
