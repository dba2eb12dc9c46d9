"""Each game's own records in the API: reading them from a request, and their part of the OpenAPI document.

They are msgspec structs, which pydantic cannot describe. A field that holds one is left with a mark, and `fill_in`
puts the real schemas in its place.
"""

import json
import operator
import re
from functools import reduce
from typing import Annotated, Any

import msgspec
from pydantic import WithJsonSchema

from games.api import errors
from games.boards import boards
from games.catalog import GAMES, Game
from games.rules.chance import SEED_BYTES

_MARK = "x-game-type"
# What is sent may be stored, so nothing gets in that a page's form never holds: escapes, huge numbers, endless lists.
_HONEST = re.compile(r'(?!.*[0-9]{10}|.*[:,\[]-)[a-z0-9_.,:"{}\[\]-]{1,8000}')

View = Annotated[Any, WithJsonSchema({_MARK: "View"})]
Choices = Annotated[Any, WithJsonSchema({_MARK: "Choices"})]
Happening = Annotated[Any, WithJsonSchema({_MARK: "Happening"})]
Orders = Annotated[Any, WithJsonSchema({_MARK: "Orders"})]
Options = Annotated[dict[str, Any], WithJsonSchema({_MARK: "Options"})]
Action = Annotated[dict[str, Any], WithJsonSchema({_MARK: "Action"})]
OrderChange = Annotated[dict[str, Any], WithJsonSchema({_MARK: "OrderChange"})]


def read(sent: dict[str, Any], kind: Any, where: str) -> Any:
    """Convert part of a request body to a game's msgspec type, or raise a validation error."""
    try:
        record = msgspec.convert(sent, kind)
    except (msgspec.ValidationError, UnicodeError) as error:
        raise errors.invalid(where, ascii(str(error))[1:-1]) from None
    if not _HONEST.fullmatch(json.dumps(sent, separators=(",", ":"))):
        raise errors.invalid(where, "it is too long, or has a negative number or a text that no game uses")
    return record


def any_action(game: Game) -> Any:
    return reduce(operator.or_, game.rules.action_types)


def _types(game: Game) -> dict[str, Any]:
    rules, orders = game.rules, game.policies.standing_orders
    view = rules.view(rules.start(rules.options_type(), rules.min_seats, bytes(SEED_BYTES)).state, 0)
    types = {
        "View": type(view),
        "Choices": type(rules.choices(view)),
        "Options": rules.options_type,
        "Action": any_action(game),
        "Happening": reduce(operator.or_, rules.happening_types),
    }
    return types | ({"Orders": orders.orders_type, "OrderChange": boards()[game.key].order_change} if orders else {})


def fill_in(document: dict[str, Any]) -> dict[str, Any]:
    """The document with every game's schemas, named like `golf.View`."""
    schemas: dict[str, Any] = {}
    choices: dict[str, list[dict[str, str]]] = {}
    for key, game in GAMES.items():
        types, template = _types(game), f"#/components/schemas/{key}.{{name}}"
        tops, parts = msgspec.json.schema_components(types.values(), ref_template=template)
        # A union has no name of its own until it is given one here.
        parts |= {name: top for name, top in zip(types, tops, strict=True) if "$ref" not in top}
        schemas |= {f"{key}.{name}": part | {"title": f"{key}.{name}"} for name, part in parts.items()}
        for name, top in zip(types, tops, strict=True):
            choices.setdefault(name, []).append({"$ref": top.get("$ref", template.format(name=name))})

    def unmarked(node: dict[str, Any]) -> dict[str, Any]:
        if name := node.pop(_MARK, None):
            node["anyOf"] = choices[name]
        return node

    filled: dict[str, Any] = json.loads(json.dumps(document), object_hook=unmarked)
    filled["components"]["schemas"] |= schemas
    return filled
