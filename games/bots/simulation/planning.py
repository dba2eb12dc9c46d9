"""Turns the `simulate` command's arguments into a plan, or into one sentence that says why there is none."""

import unicodedata
from collections.abc import Mapping
from typing import Any, Final, NamedTuple

from msgspec import inspect

from games.bots.contract import Level
from games.bots.simulation import own_bots
from games.bots.simulation.runner import Plan
from games.catalog import GAMES, Game
from games.rules.contract import Refusal

USUAL_PLAYERS: Final = 4
LARGEST_NUMBER: Final = 10**30
_LONGEST_QUOTE: Final = 40


class Unplayable(ValueError):
    """The arguments make no plan. The message is for the person who typed the command."""


class Flag(NamedTuple):
    """A game's option that can be typed: a switch or a whole number."""

    is_switch: bool
    help: str


def flags(game: Game) -> dict[str, Flag]:
    found = {}
    struct = inspect.type_info(game.rules.options_type)
    assert isinstance(struct, inspect.StructType)
    for field in struct.fields:
        if field.name in game.rules.flags:
            continue
        kind, description = field.type, field.name.replace("_", " ")
        if isinstance(kind, inspect.Metadata):
            description = (kind.extra_json_schema or {}).get("description", description)
            kind = kind.type
        kinds = {type(each) for each in (kind.types if isinstance(kind, inspect.UnionType) else (kind,))}
        if kinds - {inspect.NoneType} in ({inspect.BoolType}, {inspect.IntType}):
            found[field.name] = Flag(inspect.BoolType in kinds, description)
    return found


def dashed(name: str) -> str:
    return "--" + name.replace("_", "-")


def _clean(typed: object) -> str:
    """Without case, stray spaces, or the direction marks that come with text copied from a right-to-left page."""
    return _without_marks(str(typed)).strip().lower()


def _without_marks(text: str) -> str:
    return "".join(each for each in text if unicodedata.category(each) != "Cf")


def _quoted(text: str) -> str:
    return repr(text if len(text) <= _LONGEST_QUOTE else text[:_LONGEST_QUOTE] + "…")


def whole_number(name: str, typed: object, least: int = -LARGEST_NUMBER, most: int = LARGEST_NUMBER) -> int:
    """Read a whole number in Latin, Persian or Arabic-Indic digits, or raise `Unplayable`."""
    text = _clean(typed)
    try:
        number = int(text.replace("−", "-"))
    except ValueError:
        raise Unplayable(f"{dashed(name)} takes a whole number, not {_quoted(text)}.") from None
    if not least <= number <= most:
        bound = f"at least {least:,}" if number < least else f"at most {most:,}"
        raise Unplayable(f"{dashed(name)} must be {bound}, not {_quoted(text)}.")
    return number


def plan(name: str, players: object, bots: str | None, seed: object, typed: Mapping[str, object]) -> Plan:
    """The plan for these arguments. `typed` has the options of the game that were given."""
    game = GAMES.get(_clean(name))
    if game is None:
        raise Unplayable(f"There is no game called {_quoted(name)}. The games are: {', '.join(GAMES)}.")
    options = _options(game, typed)
    levels = (Level.NORMAL,) if bots is None else _levels(bots)
    if players is not None:
        seats = whole_number("players", players)
    else:
        seats = len(levels) if len(levels) > 1 else USUAL_PLAYERS
    _check(game, options, seats, typed)
    if len(levels) not in (1, seats):
        raise Unplayable(f"--bots names {len(levels)} bots, but --players is {seats}.")
    return Plan(game.key, game.rules.newest(options), levels * (seats // len(levels)), whole_number("seed", seed))


def check_correspondence(plan: Plan) -> None:
    if plan.game != "jaliz":
        raise Unplayable(f"--correspondence measures the market of jaliz, and {plan.game} has none.")
    if set(plan.bots) != {Level.NORMAL}:
        raise Unplayable("--correspondence seats people who decide as the normal bot does, so it takes no --bots.")


def _levels(bots: str) -> tuple[Level, ...]:
    return tuple(map(_bot, _without_marks(bots).replace("،", ",").replace(",", " ").split() or [""]))


def _bot(typed: str) -> Any:
    """A level, or somebody's own bot by its import path."""
    if "." in typed or ":" in typed:
        try:
            own_bots.load(typed)
        except own_bots.BotFailed as error:
            raise Unplayable(str(error)) from None
        return own_bots.OwnBot(typed)
    if (name := _clean(typed)) not in tuple(Level):
        raise Unplayable(f"There is no bot called {_quoted(name)}. The bots are: {', '.join(Level)}.")
    return Level(name)


def _options(game: Game, typed: Mapping[str, object]) -> Any:
    known = flags(game)
    for name in typed:
        if name not in known:
            raise Unplayable(f"{game.key} has no {dashed(name)}. Its options are: {', '.join(map(dashed, known))}.")
    return game.rules.options_type(
        **{name: value if known[name].is_switch else whole_number(name, value) for name, value in typed.items()}
    )


def _refusal(game: Game, options: Any, seats: int) -> Refusal | None:
    try:
        game.rules.check_options(options, seats)
    except Refusal as refusal:
        return refusal
    return None


def _check(game: Game, options: Any, seats: int, typed: Mapping[str, object]) -> None:
    refusal = _refusal(game, options, seats)
    if refusal is None:
        return
    asked = game.key + "".join(
        f" {dashed(name)}" + ("" if value is True else f" {getattr(options, name)}") for name, value in typed.items()
    )
    possible = [n for n in range(game.rules.min_seats, game.rules.max_seats + 1) if not _refusal(game, options, n)]
    if possible:
        raise Unplayable(f"{asked} is for {possible[0]} to {possible[-1]} players, not {seats}.")
    details = "".join(f"; {name}: {value}" for name, value in refusal.details.items())
    raise Unplayable(f"{asked} cannot be played ({refusal.code.replace('_', ' ')}{details}).")
