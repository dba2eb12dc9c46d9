"""Golf's awards."""

from collections import Counter
from collections.abc import Sequence

from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext

from games.boards.contract import Contest
from games.rules.contract import Happening
from games.rules.golf.cards import JOKER, POINTS
from games.rules.golf.happenings import RoundEnded, Scored
from games.rules.golf.scoring import completed_lines
from jaliz_site.wording import number


def contests(happenings: Sequence[Happening]) -> list[Contest]:
    lines: Counter[int] = Counter()
    jokers: Counter[int] = Counter()
    endings = [each for each in happenings if isinstance(each, RoundEnded)]
    for ending in endings:
        for seat, cards in enumerate(ending.boards):
            jokers[seat] += cards.count(JOKER)
            for line in completed_lines(cards) if cards else ():
                lines[seat] = max(lines[seat], sum(POINTS[cards[cell]] for cell in line.cells))
    # Negated, since the highest value wins. With one round, the best round would only repeat the result.
    rounds: dict[int, int] = {}
    for each in happenings if len(endings) > 1 else ():
        if isinstance(each, Scored):
            rounds[each.seat] = max(rounds.get(each.seat, -each.score), -each.score)
    return [
        Contest("sparkles.svg", _("Best line"), +lines, _saved),
        Contest("flag.svg", _("Best round"), rounds, lambda negated: _points(-negated)),
        Contest("star.svg", _("Most jokers"), {seat: count for seat, count in jokers.items() if count > 1}, number),
    ]


def _saved(points: int) -> str:
    return ngettext("%(points)s point saved", "%(points)s points saved", points) % {"points": number(points)}


def _points(points: int) -> str:
    return ngettext("%(points)s point", "%(points)s points", abs(points)) % {"points": number(points)}
