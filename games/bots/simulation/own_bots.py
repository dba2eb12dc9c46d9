"""Somebody's own bot in a simulation: a function, named by its import path, that is given what the API gives."""

import json
import pkgutil
import random
import sys
import traceback
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any

import msgspec

from games.bots.simulation.runner import BotTable, Plan, Played, play_out
from games.rules.codec import codec
from games.rules.contract import TABLE, Action, Prompt, Refusal, Rules


class BotFailed(Exception):
    """A bot of somebody's own cannot be loaded, raised an error or made an illegal move. The text is for its author."""


class OwnBot(str):
    """The import path of a function that takes a table and returns an action. It is seated as a `Level` is."""

    @property
    def value(self) -> str:
        return str(self)

    def decide(self, rules: Rules[Any, Any, Any], state: Any, prompt: Prompt, rng: random.Random, where: str) -> Action:
        """The bot's action, which is known to be legal; or `BotFailed`, which says `where` and gives the position."""
        view = rules.view(state, prompt.actor)
        position = msgspec.json.encode(
            {
                "game": rules.key,
                "my_seat": prompt.actor,
                "options": view.options,
                "view": view,
                "prompt": {"id": prompt.id, "kind": prompt.kind, "required": prompt.required},
                "choices": rules.choices(view),
            }
        ).decode()

        def failure(what: str) -> BotFailed:
            return BotFailed(
                f"The bot {self} failed in seat {prompt.actor}, {where}.\n{what}\nThe position: {position}"
            )

        # A bot that uses the `random` module then plays the same games from the same seed.
        random.seed(rng.random())
        try:
            sent = msgspec.json.encode(load(self)(json.loads(position)))
        except Exception as error:
            below_this = error.__traceback__ and error.__traceback__.tb_next
            raise failure("".join(traceback.format_exception(type(error), error, below_this)).rstrip()) from None
        try:
            action = codec(rules).action(sent)
            rules.apply(state, prompt.actor, action)
        except msgspec.DecodeError as error:
            raise failure(f"{sent.decode()} is no action: {error}") from None
        except Refusal as refusal:
            details = f" {json.dumps(refusal.details)}" if refusal.details else ""
            raise failure(f"{sent.decode()} is an illegal move: {refusal.code}{details}") from None
        return action


class _MixedTable(BotTable):
    """A table with custom bots, which play as bot accounts do: default orders, and only the prompts that block play."""

    def __init__(self, plan: Plan, number: int) -> None:
        self.which = f"game {number} of seed {plan.seed}"
        super().__init__(plan, number)

    def step(self) -> bool:
        if not (prompts := self.rules.waiting_for(self.state)):
            return False
        unawaited = [
            each for each in self.rules.bot_prompts(self.state) if not isinstance(self.bots[each.actor], OwnBot)
        ]
        prompt = min([*unawaited, *prompts], key=lambda prompt: prompt.actor != TABLE)
        if prompt.actor == TABLE:
            action = self.rules.table_action(self.state, prompt)
        elif isinstance(bot := self.bots[prompt.actor], OwnBot):
            action = bot.decide(
                self.rules, self.state, prompt, self.rng, f"in {self.which}, after {self.actions} actions"
            )
        else:
            action = self.policies.decide(bot, self.rules.view(self.state, prompt.actor), prompt, self.rng)
        self.act(prompt.actor, action)
        return True

    def leave_orders(self, seat: int) -> None:
        if not isinstance(self.bots[seat], OwnBot):
            super().leave_orders(seat)
        elif standing := self.policies.standing_orders:
            self.orders.setdefault(seat, standing.orders_type())


def play(plan: Plan, number: int) -> Played:
    return play_out(_MixedTable(plan, number), plan, number)


@cache
def load(path: str) -> Callable[[dict[str, Any]], Any]:
    """The function at `module:name` or `module.name`, which may be under the current folder."""
    if str(Path.cwd()) not in sys.path:
        sys.path.append(str(Path.cwd()))
    try:
        found = pkgutil.resolve_name(path)
    except Exception as error:
        raise BotFailed(f"The bot {path} cannot be imported: {type(error).__name__}: {error}") from None
    if not callable(found):
        raise BotFailed(f"The bot {path} is not a function. Name one, as in examples.bot:decide.")
    return found
