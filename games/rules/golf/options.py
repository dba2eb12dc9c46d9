"""The options of a Golf table, and their limits."""

from typing import Annotated, Final

from msgspec import Meta

from games.rules.contract import Record, Refusal
from games.rules.golf.refusals import RefusalCode
from games.rules.golf.scoring import SHAPES, Shape

MIN_SEATS: Final = 2
MAX_SEATS: Final = 6
MAX_ROUNDS: Final = 18
MAX_LIMIT: Final = 1000


def usual_limit(board: int) -> int:
    return 200 if board >= 12 else 100


class Options(Record, frozen=True):
    board: Annotated[int, Meta(description="cards on a board: 4, 6, 8, 9, 12 or 16")] = 6
    rounds: Annotated[int, Meta(description="rounds to play, or 0 to play until the score limit")] = 3
    limit: Annotated[int | None, Meta(description="score limit, or 0 for none; 100, or 200 from 12 cards up")] = None
    knockout: Annotated[bool, Meta(description="the limit puts a player out instead of ending the game")] = False

    @property
    def shape(self) -> Shape:
        return SHAPES[self.board]

    @property
    def score_limit(self) -> int:
        """The limit in force, or 0 for none."""
        return usual_limit(self.board) if self.limit is None else self.limit


def check(options: Options, seats: int) -> None:
    if not MIN_SEATS <= seats <= MAX_SEATS:
        raise Refusal(RefusalCode.SEATS, least=MIN_SEATS, most=MAX_SEATS)
    if options.board not in SHAPES:
        raise Refusal(RefusalCode.BOARD_SIZE, sizes=", ".join(map(str, SHAPES)))
    if not 0 <= options.rounds <= MAX_ROUNDS:
        raise Refusal(RefusalCode.ROUNDS, most=MAX_ROUNDS)
    if not 0 <= options.score_limit <= MAX_LIMIT:
        raise Refusal(RefusalCode.LIMIT, most=MAX_LIMIT)
    if not options.score_limit and not options.rounds:
        raise Refusal(RefusalCode.ENDLESS)
    if not options.score_limit and options.knockout:
        raise Refusal(RefusalCode.KNOCKOUT_NEEDS_LIMIT)
