"""What a move, a poll and a page cost. A time and its baseline are taken alternately, so that drift falls on both."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from statistics import fmean, median
from typing import Final, NamedTuple

from benchmarks.client import ScriptedGame
from benchmarks.sites import Bench, Staged

SMALL: Final = 1000
EDGE: Final = 24
"""How many moves count as a game's start, and as its end."""
FULL_MARKET: Final = 8
"""Offers. Five buyers who each bid for both cards make ten."""
TURN_MOVES: Final = ("plant", "keep")


class Size(NamedTuple):
    games: int
    """Played whole, beside the floor."""
    heavy: int
    """Of six seats with standing orders, and a market full of offers."""
    pairs: int
    """Of games, one near its end and one at its start."""
    compared: int
    """Games played on both the small site and the large."""
    requests: int
    large: int


QUICK: Final = Size(games=2, heavy=1, pairs=5, compared=1, requests=30, large=10_000)
FULL: Final = Size(games=6, heavy=4, pairs=12, compared=4, requests=150, large=100_000)


class Figure(NamedTuple):
    key: str
    value: float
    beside: str
    """What it was made from."""


def measure(bench: Bench, size: Size) -> Iterator[Figure]:
    with ThreadPoolExecutor() as pool:
        staging = pool.submit(bench.staged, 1 + size.compared, tables=size.large)
        small, large = (
            bench.staged(1 + size.compared + size.games + 2 * size.pairs, tables=SMALL, heavy=1 + size.heavy),
            staging.result(),
        )
    # Before any move, while the sweep has nothing to find.
    by_size = {name: _alternating(task, small, large, size.requests) for name, task in _READS.items()}
    yield from _costs(small.games.pop(0), small.heavy_games.pop(0))
    _play(large.games.pop(0))
    yield _poll(small, small.games[0], 10 * size.requests)
    yield _move(small, [small.games.pop() for _ in range(size.games)])
    yield _heavy_move(small)
    yield _late([small.games.pop() for _ in range(2 * size.pairs)])
    by_size["move"] = _alternating(_next_move, small, large, 90 * size.compared)
    told = ", ".join(f"{name} {many * 1000:.1f} / {few * 1000:.1f} ms" for name, (few, many) in by_size.items())
    worst = max(many / few for few, many in by_size.values())
    yield Figure("large_vs_small", round(worst, 2), f"{size.large:,} / {SMALL:,} tables: {told}")


def _play(game: ScriptedGame, leave: int = 0) -> None:
    while len(game.left) > leave:
        game.move()


def _ratio(key: str, seconds: float, what: str, baseline: float) -> Figure:
    return Figure(key, round(seconds / baseline, 2), f"{seconds * 1000:.2f} ms; {what} {baseline * 1000:.2f} ms")


def _costs(*games: ScriptedGame) -> Iterator[Figure]:
    """The worst move of an easy game and of a heavy one, which also warms the server up."""
    answers, heavy = ([game.move(count=True) for _ in range(len(game.left))] for game in games)
    statements, sizes = [answer.statements for answer in answers + heavy], [answer.size for answer in answers]
    yield Figure(
        "queries_per_move", max(statements), f"the most of {len(statements)} moves; mean {fmean(statements):.1f}"
    )
    yield Figure("move_bytes", max(sizes), f"the largest of {len(answers)} moves; mean {fmean(sizes):.0f}")


def _poll(site: Staged, game: ScriptedGame, times: int) -> Figure:
    paths = (game.staged["poll"], "/probe/empty/")
    pairs = [[site.connection.expect(204, path).seconds for path in paths] for _ in range(times)]
    poll, empty = map(median, zip(*pairs, strict=True))
    return _ratio("poll_vs_floor", poll, "an empty view", empty)


def _move(site: Staged, games: list[ScriptedGame]) -> Figure:
    moves, floors = [], []
    for game in games:
        while game.left:
            moves.append(game.move().seconds)
            floors.append(site.connection.expect(200, "/probe/floor/", site.regular, {}).seconds)
    return _ratio("move_vs_floor", median(moves), "lock, update and insert", median(floors))


def _heavy_move(site: Staged) -> Figure:
    """The moves that leave a full market on the board."""
    moves, floors = [], []
    for game in site.heavy_games:
        while game.left:
            offers, seconds = game.left[0][2], game.move().seconds
            if offers >= FULL_MARKET:
                moves.append(seconds)
                floors.append(site.connection.expect(200, "/probe/floor/", site.regular, {}).seconds)
    return _ratio("heavy_vs_floor", median(moves), f"the median of {len(moves)}; the floor", median(floors))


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


def _alternating(task: Callable[[Staged], float], small: Staged, large: Staged, times: int) -> tuple[float, float]:
    few, many = zip(*((task(small), task(large)) for _ in range(times)), strict=True)
    return median(few), median(many)


def _next_move(site: Staged) -> float:
    return next(game for game in site.games if game.left).move().seconds


_READS: Final[dict[str, Callable[[Staged], float]]] = {
    "idle sweep": lambda site: float(site.connection.expect(200, "/probe/sweep/").text),
    "home page": lambda site: site.connection.expect(200, "/", site.regular).seconds,
    "lobby": lambda site: site.connection.expect(200, "/tables/open/", site.regular).seconds,
    "admin list": lambda site: site.connection.expect(200, "/admin/games/table/", site.moderator).seconds,
}
