"""What the API takes and gives, apart from each game's own records."""

from datetime import datetime
from typing import Annotated, Any, Literal, cast

from django import forms
from pydantic import BaseModel, ConfigDict, Field, create_model

from games.api import game_types
from games.bots.contract import Level
from games.catalog import KEYS
from games.lobby.terms import TermsForm
from games.models import Control, Ending, Hold, Status

GameKey = Literal[KEYS]  # type: ignore[valid-type]
Number = Annotated[int, Field(ge=0, le=2**31 - 1)]


class Error(BaseModel):
    code: str = Field(description="Stable, for a program.")
    message: str = Field(description="A sentence for a person, in the account's language.")
    details: dict[str, int | str]


class Player(BaseModel):
    id: int
    name: str


class Account(Player):
    bot_owner: Player | None = Field(description="Set for a bot account.")


class Me(Account):
    can_play: bool = Field(description="False for a read-only token.")


class Seat(BaseModel):
    number: int = Field(description="From 0, in the order of play once the game has started.")
    name: str
    player: Account | None = Field(description="Null for one of the site's own bots.")
    control: Literal[tuple(Control.values)]  # type: ignore[valid-type]
    deadline: datetime | None
    place: int | None
    score: int | None


class TableSummary(BaseModel):
    code: str
    url: str
    game: GameKey
    title: str
    status: Status
    hold: Literal[tuple(Hold.values)] | None = Field(description="Why a running table is stopped.")  # type: ignore[valid-type]
    ending: Literal[tuple(Ending.values)] | None  # type: ignore[valid-type]
    size: int
    public: bool
    rated: bool
    bot_accounts_welcome: bool
    pace_hours: int | None
    host_id: int | None
    seats: list[Seat]
    my_seat: int | None
    waits_for_me: bool
    next_step: Literal["move", "confirm", "reclaim"] | None = Field(
        description="What it waits for: a move, my answer to a roll call, or my return after missed deadlines."
    )
    roll_call: bool = Field(description="The table starts once its players have confirmed that they are still there.")
    epoch: int = Field(description="Rises when moves are undone. Send it back with a move.")
    last_move: int = Field(description="The number of the log's last entry.")


class Prompt(BaseModel):
    id: str = Field(description="The actions that answer it name it.")
    kind: str
    required: bool = Field(description="Silence on an optional prompt is a pass.")
    question: str


class Table(TableSummary):
    options: game_types.Options
    invitation_link: str | None = Field(description="For the host of an open table, with a token that can play.")
    view: game_types.View | None = Field(
        description="All that my seat, or a spectator, may know. Null before the deal."
    )
    prompt: Prompt | None = Field(description="What the game is asking me now.")
    choices: game_types.Choices | None = Field(description="All that I may do now, also out of turn.")
    orders: game_types.Orders | None = Field(description="My standing orders, in a game that has them.")


class TablePage(BaseModel):
    items: list[TableSummary]
    next_before: int | None = Field(description="Pass it as `before` for the next page. Null on the last.")


class Invitation(BaseModel):
    by: Player
    table: TableSummary


class InvitationPage(BaseModel):
    items: list[Invitation]
    next_before: int | None


class LogEntry(BaseModel):
    number: int
    at: datetime
    seat: int | None
    undone: bool
    sentences: list[str]
    happenings: list[game_types.Happening]


class LogPage(BaseModel):
    items: list[LogEntry]
    epoch: int = Field(description="If it has risen, entries that you have may since be undone: read again from 0.")
    next_after: int = Field(description="Pass it as `after` to go on from here.")
    has_more: bool


class RecordedMove(BaseModel):
    number: int
    at: datetime
    seat: int
    origin: str
    action: game_types.Action | None
    happenings: list[game_types.Happening]


class GameRecord(BaseModel):
    """The file that a table's page offers, and that `jaliz verify_record` checks."""

    format: str
    version: int
    game: GameKey
    seed_hash: str
    seed: str
    options: game_types.Options
    players: list[dict[str, Any]]
    result: dict[str, Any] | None
    moves: list[RecordedMove]


class Sent(BaseModel):
    """A request's body. A misspelt field is refused, since ignoring it would do what its sender did not mean."""

    model_config = ConfigDict(extra="forbid", strict=True)


class Move(Sent):
    model_config = ConfigDict(
        json_schema_extra={"examples": [{"epoch": 0, "action": {"kind": "draw", "prompt": "turn-1-1"}}]}
    )

    epoch: Number = Field(description="The table's, as you last read it.")
    action: game_types.Action


class OrderChange(Sent):
    model_config = ConfigDict(json_schema_extra={"examples": [{"epoch": 0, "change": {"wants": [{"crop": "melon"}]}}]})

    epoch: Number
    change: game_types.OrderChange


def _schema_of_term(field: forms.Field) -> tuple[Any, Any]:
    """The type and default of one of a table's terms, read from its form field."""
    if isinstance(field, forms.BooleanField):
        return bool, False
    if isinstance(field, forms.ChoiceField):
        values = tuple(value for value, _label in cast(Any, field.choices) if value != "")
        return Literal[values] | None, field.initial
    return Annotated[str, Field(max_length=cast(forms.CharField, field).max_length)], ""


_TERMS: dict[str, Any] = {name: _schema_of_term(field) for name, field in TermsForm.base_fields.items()}


class NewTable(create_model("Terms", __base__=Sent, **_TERMS)):  # type: ignore[misc]
    model_config = ConfigDict(json_schema_extra={"examples": [{"game": "golf", "size": 2, "bots": 1}]})

    game: GameKey
    size: Annotated[int, Field(ge=1, le=99, description="Seats, counting mine and the bots'.")]
    bots: Annotated[int, Field(ge=0, le=99)] = Field(
        0, description="The site's own. If they fill the table it starts, and has no clock and no public seat."
    )
    level: Literal[tuple(level.value for level in Level)] = "normal"  # type: ignore[valid-type]
    options: game_types.Options = Field(default_factory=dict)
    public: bool = False


class Invitee(Sent):
    name: Annotated[str, Field(max_length=150)]


class Link(Sent):
    link: Annotated[str, Field(max_length=500, description="An invitation link, or the code at its end.")]
