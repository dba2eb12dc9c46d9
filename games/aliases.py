"""Keeps released Python names working at their old paths, with their old arguments.

`games/__init__.py` calls `install`. Nothing else in the project uses this file or the old names.
"""

import inspect
import sys
from collections.abc import Callable, Sequence
from functools import partial, wraps
from importlib import import_module
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from pkgutil import resolve_name
from types import ModuleType
from typing import Any

MOVED = {
    "games.boards": "ui",
    "games.boards.contract": "ui.contract",
    "games.play.absence": "clocks.timeouts play.presence operations.resigning",
    "games.play.admission": "lobby.admission",
    "games.play.agreement": "clocks.votes clocks.extra_time",
    "games.play.hints": "workers.hints",
    "games.play.holidays": "clocks.holidays",
    "games.play.lobby": "lobby.waiting_room lobby.new_table lobby.invitations lobby.starting lobby.seating",
    "games.play.outages": "clocks.outages",
    "games.play.oversight": """operations.moderating operations.holds operations.deadlines operations.handover
        operations.endings operations.user_text operations.hidden_cards""",
    "games.play.race": "history.score_history",
    "games.play.rematch": "lobby.rematch",
    "games.play.replay": "history.replay",
    "games.play.rollback": "operations.rollback",
    "games.play.schedule": "play.timing",
    "games.play.sitting": "play.locked_table",
    "games.play.work": "workers.steps workers.bots",
    "games.rules.jaliz.table": "rules.jaliz.public",
    "games.simulation.tallies": "simulation.counts",
    "games.rules.jaliz.window": "rules.jaliz.asks",
}
"""For an old module, the modules of `games` in which its names are now found."""

RENAMED = {
    "games.play.absence:take_back": "games.clocks.timeouts:reclaim_seat",
    "games.play.chat:changed": "games.play.chat:mark_chat_changed",
    "games.play.codes:Why": "games.play.codes:RefusalCode",
    "games.play.hints:due": "games.aliases:due_hints",
    "games.play.lobby:attend": "games.lobby.starting:start_or_expire",
    "games.play.oversight:Barred": "games.operations.moderating:ModeratorRefusalCode",
    "games.play.oversight:ask_afresh": "games.operations.handover:reset_prompt",
    "games.play.oversight:overseeing": "games.operations.moderating:lock_as_moderator",
    "games.play.race:Lap": "games.history.score_history:RoundScore",
    "games.play.race:laps": "games.history.score_history:scores_by_round",
    "games.play.rematch:standing": "games.lobby.rematch:rematch_of",
    "games.play.replay:Stop": "games.history.replay:Position",
    "games.play.replay:made": "games.history.replay:live_moves",
    "games.play.replay:stop_at": "games.history.replay:position_at",
    "games.play.rollback:standing_moves": "games.history.replay:live_moves",
    "games.play.sitting:Sitting": "games.play.locked_table:LockedTable",
    "games.play.sitting:sitting": "games.play.locking:lock_table",
    "games.play.work:attend": "games.workers.steps:process_due",
    "games.play.work:due_bots": "games.aliases:due_bots",
    "games.play.work:work_off": "games.workers.steps:process_all_due",
    "games.rules.golf.refusals:Why": "games.rules.golf.refusals:RefusalCode",
    "games.rules.jaliz.scoring:standings": "games.rules.jaliz.scoring:scores_now",
    "games.simulation.tallies:TALLIES": "games.simulation.counts:COUNTERS",
    "games.simulation.tallies:Tally": "games.simulation.counts:HappeningCounter",
    "games.simulation.tallies:tallies": "games.simulation.counts:counters",
}

RENAMED_ARGUMENTS = {"at": "locked", "sitting": "locked", "locked": "is_locked"}
"""Old keywords. Each applies to a function that takes its new name."""


def due_hints(most: int) -> list[int]:
    return list(import_module("games.workers.hints").WORK.due_ids(most))


def due_bots() -> list[int]:
    steps = import_module("games.workers.steps")
    return list(steps.BOTS.due_ids(steps.SWEEP_SIZE))


def install() -> None:
    sys.meta_path.insert(0, _Finder())


class _Finder:
    """Gives the modules named above their old names, and makes an empty module for one that no longer has a file."""

    modules = {*MOVED, *(old.partition(":")[0] for old in RENAMED)}

    def find_spec(self, name: str, path: Sequence[str] | None, target: ModuleType | None = None) -> ModuleSpec | None:
        if name not in self.modules:
            return None
        spec = PathFinder.find_spec(name, path)
        if spec is None or spec.origin is None:
            spec = ModuleSpec(name, None, is_package=any(each.startswith(f"{name}.") for each in self.modules))
        spec.loader = _Loader(name, spec.origin or "")
        return spec


class _Loader(SourceFileLoader):
    def exec_module(self, module: ModuleType) -> None:
        if self.path:
            super().exec_module(module)
        vars(module)["__getattr__"] = partial(_old_name, self.name, has_file=bool(self.path))


def _old_name(module: str, name: str, *, has_file: bool) -> Any:
    # Looked up only when asked for, since the new modules may be importing this one.
    names = {} if name.startswith("_") and name != "__all__" else _old_names(module)
    if name == "__all__" and not has_file:
        return list(names)
    if name not in names:
        raise AttributeError(f"module {module!r} has no attribute {name!r}")
    found = resolve_name(names[name])
    return _with_old_arguments(found) if inspect.isfunction(found) else found


def _old_names(module: str) -> dict[str, str]:
    names = {
        name: f"games.{new}:{name}"
        for new in reversed(MOVED.get(module, "").split())
        for name, value in vars(import_module(f"games.{new}")).items()
        if not name.startswith("_") and not inspect.ismodule(value)
    }
    return names | {old.partition(":")[2]: new for old, new in RENAMED.items() if old.startswith(f"{module}:")}


def _with_old_arguments(function: Callable[..., Any]) -> Callable[..., Any]:
    renamed = {old: new for old, new in RENAMED_ARGUMENTS.items() if new in inspect.signature(function).parameters}

    @wraps(function)
    def call(*args: Any, **kwargs: Any) -> Any:
        return function(*args, **{renamed.get(name, name): value for name, value in kwargs.items()})

    return call if renamed else function
