"""The figures that have targets. A time and its baseline are taken turn about, so that drift falls on both."""

from collections import defaultdict
from collections.abc import Callable, Iterator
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
PAGES: Final = {"home page": "/", "lobby": "/tables/open/", "games to watch": "/tables/watch/"}
ADMIN_LIST: Final = "/admin/games/table/"


class Size(NamedTuple):
    games: int
    """Played whole, for each of the first figures."""
    requests: int
    large: int


QUICK: Final = Size(games=3, requests=40, large=10_000)
FULL: Final = Size(games=12, requests=200, large=100_000)


class Figure(NamedTuple):
    key: str
    value: float
    beside: str
    """What it was made from."""


def measure(bench: Bench, size: Size) -> Iterator[Figure]:
    small = bench.staged(1 + 3 * size.games + _games_for(size), tables=SMALL)
    counted, *games = small.games
    yield from _costs(counted)
    yield _poll(small, games[0], 5 * size.requests)
    yield _move(small, games[: size.games])
    yield _late(games[size.games : 3 * size.games])
    large = bench.staged(1 + _games_for(size), tables=size.large)
    yield _large(small._replace(games=games[3 * size.games :]), large, size)


def _games_for(size: Size) -> int:
    return 1 + size.requests // 40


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
        while len(late.left) > EDGE:
            late.move()
        while late.left:
            for game in (early, late):
                move, took = game.left[0][1], game.move().seconds
                for kind in TURN_MOVES:
                    if f'"{kind}"' in move and "final" not in move:
                        seconds[game is late, kind].append(took)
    early_time, late_time = (fmean(median(seconds[is_late, kind]) for kind in TURN_MOVES) for is_late in (False, True))
    return _ratio("late_vs_early", late_time, "at the start", early_time)


def _large(small: Staged, large: Staged, size: Size) -> Figure:
    warming = large.games.pop(0)
    while warming.left:
        warming.move()
    tasks: dict[str, Callable[[Staged], float]] = {
        "idle sweep": lambda at: float(at.connection.expect(200, "/probe/sweep/").text),
        **{name: _page(path) for name, path in PAGES.items()},
        "admin list": lambda at: at.connection.expect(200, ADMIN_LIST, at.moderator).seconds,
        "move": lambda at: next(game for game in at.games if game.left).move().seconds,
    }
    ratios, told = [], []
    for name, task in tasks.items():
        # No two games are alike, so a move needs more tries than a page.
        pairs = [(task(small), task(large)) for _ in range(size.requests * (3 if name == "move" else 1))]
        few, many = map(median, zip(*pairs, strict=True))
        ratios.append(round(many / few, 2))
        told.append(f"{name} {many * 1000:.2f} / {few * 1000:.2f} ms")
    return Figure("large_vs_small", max(ratios), f"{size.large:,} / {SMALL:,} tables: {', '.join(told)}")


def _page(path: str) -> Callable[[Staged], float]:
    return lambda at: at.connection.expect(200, path, at.regular).seconds
