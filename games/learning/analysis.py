"""Monte Carlo analysis that finds a seat's costliest decisions and its best one, in small resumable steps.

Each decision is compared with a few alternatives by playouts. Every stage keeps fewer comparisons, and the last
measures the rest on new deals, to avoid selection bias. The work is bounded by count and every deal is seeded from the
seat's view, so the review is deterministic.
"""

from collections.abc import Sequence
from hashlib import blake2b
from math import sqrt
from random import Random
from typing import Any, Final, NamedTuple

import msgspec

from games.bots.reviewing import Line
from games.catalog import Game
from games.learning.playouts import play_out
from games.rules.codec import codec, to_json
from games.rules.contract import Action, Record

MOST_FAULTS: Final = 3
STANDARD_ERRORS: Final = 3
"""The significance threshold: a difference of fewer standard errors than this is noise."""
DISPUTED: Final = 3
"""How many times larger a fault must be if the strong bot's estimate denies it. The normal bots of a playout may just
have failed to follow a good plan up."""
FEWEST_DEALS: Final = 16
"""In the last stage, however long its playouts are. With fewer, the noise itself is not known."""
MOST_DEALS: Final = 1000
"""In one stage. Near the end of a game, playouts are so short that there would be time for many more."""


class Stage(NamedTuple):
    """How many comparisons of each sort a stage plays out, and its share of the review's work."""

    faults: int
    merits: int
    share: float


STAGES: Final = (Stage(30, 8, 0.2), Stage(12, 4, 0.2), Stage(6, 2, 0.15), Stage(4, 1, 0.45))


class Decision(msgspec.Struct):
    """A move of the seat's, and the position in which it was made."""

    move: int
    """Its number in the log."""
    position: str
    """A state that gives the seat the view that it had. Its hidden cards are not the real ones."""
    made: str


class Comparison(msgspec.Struct):
    """A decision against one alternative, with the sums of how much better the alternative did."""

    decision: int
    line: list[str]
    guess: float
    is_merit: bool
    """The player's move looks the best of all, and the alternative is the next best."""
    deals: int = 0
    total: float = 0.0
    squares: float = 0.0

    @property
    def gain(self) -> float:
        return self.total / self.deals

    @property
    def error(self) -> float:
        """The standard error of `gain`."""
        return sqrt(max(0.0, self.squares / self.deals - self.gain**2) / (self.deals - 1))


class Progress(msgspec.Struct):
    """All that an analysis has done so far."""

    decisions: list[Decision] = []
    listed: int = 0
    """How many decisions have had their alternatives listed."""
    comparisons: list[Comparison] = []
    stage: int = -1
    steps: int = 0
    """Played out in this stage."""
    deal: int = 0
    place: int = 0
    """The comparison that gets this deal next."""


class Finding(Record, frozen=True):
    """A decision that was significantly worse, or significantly better, than an alternative."""

    move: int
    position: str
    made: str
    other: tuple[str, ...]
    points: float
    error: float


class Verdict(Record, frozen=True):
    """What a review found."""

    decisions: int
    faults: tuple[Finding, ...]
    """The costliest first."""
    best: Finding | None


def decision_at(game: Game, move: int, view: Any, made: Action) -> Decision:
    return Decision(move, to_json(game.rules.sample(view, Random(0))), to_json(made))


def view_in(game: Game, position: str, seat: int) -> Any:
    return game.rules.view(codec(game.rules).state(position), seat)


def read_line(game: Game, line: Sequence[str]) -> Line:
    return tuple(map(codec(game.rules).action, line))


class Analysis:
    """The analysis of one seat's decisions, which goes on from `progress` and changes it."""

    def __init__(self, game: Game, seat: int, progress: Progress) -> None:
        self.game, self.seat, self.progress = game, seat, progress
        self.reviewer = game.policies.reviewer
        self._views: dict[int, tuple[Any, str]] = {}

    @property
    def is_done(self) -> bool:
        return self.progress.stage == len(STAGES)

    @property
    def share_done(self) -> float:
        progress = self.progress
        if progress.stage < 0:
            return 0.0
        begun = min(1.0, progress.steps / self._steps_allowed) * STAGES[progress.stage].share if not self.is_done else 0
        return sum(stage.share for stage in STAGES[: progress.stage]) + begun

    def step(self) -> None:
        """List one decision's alternatives, or play one comparison out on one deal."""
        progress = self.progress
        if progress.listed < len(progress.decisions):
            self._list_alternatives(progress.listed)
            progress.listed += 1
        elif progress.stage < 0 or (progress.place == 0 and self._stage_is_over()):
            self._next_stage()
        else:
            self._play(progress.comparisons[progress.place])
            progress.place = (progress.place + 1) % len(progress.comparisons)
            progress.deal += progress.place == 0

    def finish(self) -> Verdict:
        """Do all that is left at once."""
        while not self.is_done:
            self.step()
        return self.verdict()

    def verdict(self) -> Verdict:
        sure = sorted(filter(self._is_sure, self.progress.comparisons), key=lambda each: -abs(each.gain))
        faults = [self._finding(each) for each in sure if not each.is_merit]
        criticised = {each.decision for each in sure if not each.is_merit}
        best = next((self._finding(each) for each in sure if each.is_merit and each.decision not in criticised), None)
        return Verdict(len(self.progress.decisions), tuple(faults[:MOST_FAULTS]), best)

    @property
    def _steps_allowed(self) -> float:
        return self.reviewer.steps * STAGES[self.progress.stage].share

    def _view(self, index: int) -> tuple[Any, str]:
        """A decision's view and a hash of it, cached."""
        if index not in self._views:
            view = view_in(self.game, self.progress.decisions[index].position, self.seat)
            self._views[index] = view, blake2b(to_json(view).encode(), digest_size=8).hexdigest()
        return self._views[index]

    def _list_alternatives(self, index: int) -> None:
        view, name = self._view(index)
        (made,) = read_line(self.game, [self.progress.decisions[index].made])
        alternatives = sorted(self.reviewer.alternatives(view, made, Random(name)), key=lambda each: -each.guess)
        is_advised = bool(alternatives) and self._hint(index, Random(name)) == made
        for place, (line, guess) in enumerate(alternatives):
            written = [to_json(action) for action in line]
            if not is_advised:
                self.progress.comparisons.append(Comparison(index, written, guess, is_merit=False))
            if place == 0 and guess <= 0:
                self.progress.comparisons.append(Comparison(index, written, guess, is_merit=True))

    def _hint(self, index: int, rng: Random) -> Action | None:
        """What Hint advises at a decision. A review never blames a player for following it."""
        rules = self.game.rules
        prompts = rules.waiting_for(codec(rules).state(self.progress.decisions[index].position))
        prompt = next((each for each in prompts if each.actor == self.seat), None)
        return self.game.policies.hint(self._view(index)[0], prompt, rng).action if prompt else None

    def _stage_is_over(self) -> bool:
        progress = self.progress
        is_spent = progress.steps >= self._steps_allowed or progress.deal >= MOST_DEALS
        has_enough = progress.deal >= FEWEST_DEALS or progress.stage < len(STAGES) - 1
        return (is_spent and has_enough) or not progress.comparisons

    def _next_stage(self) -> None:
        progress = self.progress
        progress.stage, progress.steps, progress.deal = progress.stage + 1, 0, 0
        if self.is_done:
            return
        stage, ranked = STAGES[progress.stage], sorted(progress.comparisons, key=lambda each: -self._promise(each))
        faults = [each for each in ranked if not each.is_merit]
        merits = [each for each in ranked if each.is_merit]
        if progress.stage == len(STAGES) - 1:
            faults = _one_of_each([each for each in faults if self._promise(each) > 0])
            for each in ranked:
                each.deals, each.total, each.squares = 0, 0.0, 0.0
        progress.comparisons = faults[: stage.faults] + merits[: stage.merits]

    def _promise(self, comparison: Comparison) -> float:
        """The estimated gain (negated for a merit): the weighted mean of the prior guess and the playouts so far."""
        weight = self.reviewer.guess_weight
        gain = (comparison.guess * weight + comparison.total) / (weight + comparison.deals)
        return -gain if comparison.is_merit else gain

    def _play(self, comparison: Comparison) -> None:
        progress = self.progress
        view, name = self._view(comparison.decision)
        deal = f"{name}:{progress.stage}:{progress.deal}"
        made, other = (
            play_out(self.game, view, self.seat, read_line(self.game, line), deal)
            for line in ([progress.decisions[comparison.decision].made], comparison.line)
        )
        gain = other.lead - made.lead
        comparison.deals += 1
        comparison.total += gain
        comparison.squares += gain**2
        progress.steps += made.steps + other.steps

    def _is_sure(self, comparison: Comparison) -> bool:
        points = -comparison.gain if comparison.is_merit else comparison.gain
        is_disputed = not comparison.is_merit and comparison.guess <= 0
        least = self.reviewer.least_points * (DISPUTED if is_disputed else 1)
        return points >= max(least, STANDARD_ERRORS * comparison.error)

    def _finding(self, comparison: Comparison) -> Finding:
        decision = self.progress.decisions[comparison.decision]
        points, error = round(abs(comparison.gain), 2), round(comparison.error, 2)
        return Finding(decision.move, decision.position, decision.made, tuple(comparison.line), points, error)


def _one_of_each(ranked: list[Comparison]) -> list[Comparison]:
    """Deduplicate: keep the first comparison per decision and per advice, such as a purchase missed every turn."""
    kept: list[Comparison] = []
    for each in ranked:
        if all(
            each.decision != other.decision and (not each.line or each.line[:1] != other.line[:1]) for other in kept
        ):
            kept.append(each)
    return kept
