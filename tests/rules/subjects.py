"""What the generic suite needs of a game. A game joins it by defining `SUBJECT` in `tests/rules/<game>/subject.py`."""

from collections import Counter
from collections.abc import Iterator, Sequence
from importlib import import_module
from pathlib import Path
from random import Random
from typing import Any, NamedTuple, Protocol

from games.rules.chance import SEED_BYTES
from games.rules.contract import TABLE, Action, Happening, Rules


class Subject(Protocol):
    rules: Rules
    cases: Sequence[tuple[str, Any, int]]
    """(a name, options, seats) for each kind of game to be played."""

    def cards(self, state: Any) -> Counter:
        """Every card in the state, wherever it lies."""

    def legal_action(self, choices: Any, rng: Random) -> Action | None:
        """A random legal action, built from the choices alone. None only for a seat that has no prompt."""

    def any_action(self, view: Any, rng: Random) -> Action:
        """An arbitrary action: often illegal, and often nearly legal."""

    def fits(self, choices: Any, action: Action) -> bool:
        """Whether the choices allow the action, worked out without the engine's `apply`."""


def subjects() -> list[Subject]:
    found = sorted(Path(__file__).parent.glob("*/subject.py"))
    return [import_module(f"tests.rules.{path.parent.name}.subject").SUBJECT for path in found]


class Move(NamedTuple):
    before: Any
    actor: int
    action: Action
    after: Any
    happenings: list[Happening]


def seed_of(number: int) -> bytes:
    return Random(number).randbytes(SEED_BYTES)


def random_game(subject: Subject, options: Any, seats: int, number: int, limit: int = 20_000) -> Iterator[Move]:
    """The moves of a whole game of random legal actions, some of them by seats that were not asked."""
    rules, rng = subject.rules, Random(number)
    state = rules.start(options, seats, seed_of(number)).state
    for _ in range(limit):
        prompts = rules.waiting_for(state)
        if not prompts:
            return
        prompt = rng.choice(prompts)
        actor = rng.randrange(seats) if rng.random() < 0.3 else prompt.actor
        if actor == TABLE:
            action = rules.table_action(state, prompt)
        else:
            action = subject.legal_action(rules.choices(rules.view(state, actor)), rng)
        if action is None:
            assert all(other.actor != actor for other in prompts), f"seat {actor} is asked but has no legal action"
            continue
        after, happenings = rules.apply(state, actor, action)
        yield Move(state, actor, action, after, happenings)
        state = after
    raise AssertionError(f"the game did not end in {limit} moves")
