"""The figures that have targets. A time and its baseline are taken turn about, so that drift falls on both."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from statistics import fmean, median
from typing import Final, NamedTuple

from benchmarks.client import ScriptedGame
from benchmarks.sites import Bench, Staged

TARGETS: Final = {
    "move_vs_floor": 2.5,
    "poll_vs_floor": 1.5,
    "late_vs_early": 1.1,
    "large_vs_small": 1.2,
    "queries_per_move": 12,
    "move_bytes": 4000,
}
SMALL: Final = 1000
EDGE: Final = 24
"""How many moves count as a game's start, and as its end."""
TURN_MOVES: Final = ("plant", "keep")


class Size(NamedTuple):
    games: int
    """Played whole, beside the floor."""
    pairs: int
    """Of games, one near its end and one at its start."""
    compared: int
    """Games played on both the small site and the large."""
    requests: int
    large: int


QUICK: Final = Size(games=2, pairs=5, compared=1, requests=30, large=10_000)
FULL: Final = Size(games=10, pairs=12, compared=4, requests=150, large=100_000)


class Figure(NamedTuple):
    key: str
    value: float
    beside: str
    """What it was made from."""


def measure(bench: Bench, size: Size) -> Iterator[Figure]:
    with ThreadPoolExecutor() as pool:
        staging = pool.submit(bench.staged, 1 + size.compared, tables=size.large)
        small, large = bench.staged(1 + size.compared + size.games + 2 * size.pairs, tables=SMALL), staging.result()
    # Before any move, while the sweep has nothing to find.
    by_size = {name: _turn_about(task, small, large, size.requests) for name, task in _READS.items()}
    yield from _costs(small.games.pop(0))
    _play(large.games.pop(0))
    yield _poll(small, small.games[0], 10 * size.requests)
    yield _move(small, [small.games.pop() for _ in range(size.games)])
    yield _late([small.games.pop() for _ in range(2 * size.pairs)])
    by_size["move"] = _turn_about(_next_move, small, large, 90 * size.compared)
    told = ", ".join(f"{name} {many * 1000:.1f} / {few * 1000:.1f} ms" for name, (few, many) in by_size.items())
    worst = max(many / few for few, many in by_size.values())
    yield Figure("large_vs_small", round(worst, 2), f"{size.large:,} / {SMALL:,} tables: {told}")


def _play(game: ScriptedGame, leave: int = 0) -> None:
    while len(game.left) > leave:
        game.move()


def _ratio(key: str, seconds: float, what: str, baseline: float) -> Figure:
    return Figure(key, round(seconds / baseline, 2), f"{seconds * 1000:.2f} ms; {what} {baseline * 1000:.2f} ms")


def _costs(game: ScriptedGame) -> Iterator[Figure]:
    """The worst move of a whole game, which also warms the server up."""
    answers = [game.move(count=True) for _ in range(len(game.left))]
    statements, sizes = [answer.statements for answer in answers], [answer.size for answer in answers]
    yield Figure("queries_per_move", max(statements), f"the most of {len(answers)} moves; mean {fmean(statements):.1f}")
    yield Figure("move_bytes", max(sizes), f"the largest of {len(answers)} moves; mean {fmean(sizes):.0f}")


def _poll(at: Staged, game: ScriptedGame, times: int) -> Figure:
    paths = (game.staged["poll"], "/probe/empty/")
    pairs = [[at.connection.expect(204, path).seconds for path in paths] for _ in range(times)]
    poll, empty = map(median, zip(*pairs, strict=True))
    return _ratio("poll_vs_floor", poll, "an empty view", empty)


def _move(at: Staged, games: list[ScriptedGame]) -> Figure:
    moves, floors = [], []
    for game in games:
        while game.left:
            moves.append(game.move().seconds)
            floors.append(at.connection.expect(200, "/probe/floor/", at.regular, {}).seconds)
    return _ratio("move_vs_floor", median(moves), "lock, update and insert", median(floors))


def _late(games: list[ScriptedGame]) -> Figure:
    """Like against like: the moves of an ordinary turn, in one game's last moves and in another's first."""
    seconds: dict[tuple[bool, str], list[float]] = defaultdict(list)
    for early, late in zip(games[::2], games[1::2], strict=True):
        _play(late, leave=EDGE)
        while late.left:
            for game in (early, late):
                move, took = game.left[0][1], game.move().seconds
                for kind in TURN_MOVES:
                    if f'"{kind}"' in move and "final" not in move:
                        seconds[game is late, kind].append(took)
    early_time, late_time = (fmean(median(seconds[is_late, kind]) for kind in TURN_MOVES) for is_late in (False, True))
    return _ratio("late_vs_early", late_time, "at the start", early_time)


def _turn_about(task: Callable[[Staged], float], small: Staged, large: Staged, times: int) -> tuple[float, float]:
    few, many = zip(*((task(small), task(large)) for _ in range(times)), strict=True)
    return median(few), median(many)


def _next_move(at: Staged) -> float:
    return next(game for game in at.games if game.left).move().seconds


_READS: Final[dict[str, Callable[[Staged], float]]] = {
    "idle sweep": lambda at: float(at.connection.expect(200, "/probe/sweep/").text),
    "home page": lambda at: at.connection.expect(200, "/", at.regular).seconds,
    "lobby": lambda at: at.connection.expect(200, "/tables/open/", at.regular).seconds,
    "admin list": lambda at: at.connection.expect(200, "/admin/games/table/", at.moderator).seconds,
}
