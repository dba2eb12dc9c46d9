"""Parameter types and response schemas shared by the API's endpoints."""

from typing import Annotated, Any

from ninja import Header, Path, Query

from games.api import schemas

Code = Annotated[str, Path(pattern=r"^[a-z0-9]{1,16}$", description="A table's code, as in its address.")]
Limit = Annotated[int, Query(ge=1, le=100)]
Before = Annotated[int | None, Query(ge=1, le=2**62, description="The last page's `next_before`.")]
Once = Annotated[
    str,
    Header(
        alias="Idempotency-Key",
        max_length=100,
        description="Any text that is new for each thing you do. The same request with the same key acts only once.",
    ),
]
PAGE = 50


def answers(success: Any, *errors: int, status: int = 200) -> dict[int, Any]:
    return {status: success} | dict.fromkeys(sorted({401, 422, 429, 503, *errors}), schemas.Error)
