"""Jaliz's awards, and what its bots remark on."""

from collections import Counter
from collections.abc import Sequence

from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext

from games.boards.contract import Contest
from games.rules.contract import Happening
from games.rules.jaliz.happenings import Harvested, Traded
from jaliz_site.wording import number

GOOD_HARVEST = 3


def contests(happenings: Sequence[Happening]) -> list[Contest]:
    gifts: Counter[int] = Counter()
    harvests: Counter[int] = Counter()
    deals: Counter[int] = Counter()
    for each in happenings:
        if isinstance(each, Harvested):
            harvests[each.seat] = max(harvests[each.seat], each.coins)
        elif isinstance(each, Traded) and each.gift:
            gifts[each.seller] += len(each.cards)
        elif isinstance(each, Traded):
            deals.update((each.seller, each.buyer))
    return [
        Contest("gift.svg", _("Most generous"), +gifts, _gifts),
        Contest("basket.svg", _("Biggest harvest"), +harvests, _coins),
        Contest("handshake.svg", _("Busiest trader"), +deals, _deals),
    ]


def _gifts(count: int) -> str:
    return ngettext("%(count)s gift", "%(count)s gifts", count) % {"count": number(count)}


def _coins(count: int) -> str:
    return ngettext("%(count)s coin", "%(count)s coins", count) % {"count": number(count)}


def _deals(count: int) -> str:
    return ngettext("%(count)s deal", "%(count)s deals", count) % {"count": number(count)}


def phrase_for(happening: Happening) -> tuple[int, str] | None:
    match happening:
        case Traded(gift=True):
            return happening.buyer, "thanks"
        case Traded():
            return happening.seller, "pleasure"
        case Harvested(final=False, coins=0):
            return happening.seat, "oh_no"
        case Harvested(final=False) if happening.coins >= GOOD_HARVEST:
            return happening.seat, "lovely"
    return None
