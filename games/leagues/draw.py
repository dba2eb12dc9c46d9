"""Drawing a season's next rounds, from who is in it now."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import combinations
from random import Random

from games.leagues import entries, fixtures
from games.leagues.fixtures import Round
from games.leagues.standings import standings
from games.models import Block, Pairing, Season


def blocks_among(users: Sequence[int]) -> set[tuple[int, int]]:
    """Each block between two of these players, as (who made it, whom it is against)."""
    return set(Block.objects.filter(by__in=users, user__in=users).values_list("by", "user"))


def giving_way(table: Sequence[int], blocks: set[tuple[int, int]]) -> int | None:
    """The player to remove from a table because of a block: the blocker, so that blocking cannot eject a rival."""
    return next((by for by in reversed(table) if any((by, other) in blocks for other in table)), None)


def remaining_rounds(season: Season, players: Sequence[int], drawn: int) -> list[Round]:
    """Tables of users' ids for the rounds after the first `drawn`. This may take seconds, so hold no lock.

    The season's plan stands for as long as it has the same players, and seats no blocked pair together.
    """
    blocks, plan = blocks_among(players), season.plan
    if plan and {user for table in plan[0] for user in table} == set(players):
        pairs = (pair for table in plan[0] for pair in combinations(table, 2))
        if not any(pair in blocks or pair[::-1] in blocks for pair in pairs):
            return list(plan)
    by_lot = Random(season.code).sample(players, len(players))
    index = {user: number for number, user in enumerate(by_lot)}
    shape = len(players), season.table_size, season.round_count - drawn
    if drawn or blocks:
        apart = [(index[by], index[user]) for by, user in sorted(blocks)]
        rounds = fixtures.reschedule(*shape, _earlier(season, index), apart)
    else:
        rounds = fixtures.schedule(*shape)
    return [[[by_lot[number] for number in table] for table in tables] for tables in rounds]


def _earlier(season: Season, index: dict[int, int]) -> list[Round]:
    """The rounds so far, with only the players in `index`. Somebody whose opponents have all gone had no bye."""
    rounds: dict[int, dict[int, list[int]]] = defaultdict(lambda: defaultdict(list))
    pairings = Pairing.objects.filter(round__season=season, entrant__user__in=list(index))
    byes = set()
    for number, group, user, outcome in pairings.order_by("round", "group", "order").values_list(
        "round", "group", "entrant__user", "outcome"
    ):
        if outcome == Pairing.Outcome.BYE:
            byes.add((number, group := -user))
        rounds[number][group].append(index[user])
    return [
        [table for group, table in tables.items() if len(table) > 1 or (number, group) in byes]
        for number, tables in rounds.items()
    ]


def finalists(season: Season) -> list[int]:
    """The best of the standings who are still in, as many as a table holds, the leader first."""
    present = set(entries.available(season).values_list("user", flat=True))
    ranked = [line.user.pk for line in standings(season) if line.user.pk in present]
    blocks = blocks_among(ranked)
    while (user := giving_way(ranked[: season.table_size], blocks)) is not None:
        ranked.remove(user)
    return ranked[: season.table_size]
