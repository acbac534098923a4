"""What the operations share: the kinds of value, and the ways to refuse."""

from typing import Annotated, Literal

from ninja import Field, Schema
from pydantic import ConfigDict

from pipeline import limits

NO_NULL = r"^[^\x00]*$"  # PostgreSQL cannot hold the character
Lemma = Annotated[str, Field(max_length=limits.LEMMA_CHARACTERS, pattern=NO_NULL)]
Passage = Annotated[str, Field(max_length=limits.GLOSS_CHARACTERS, pattern=NO_NULL)]
Pos = Literal["n", "v", "a", "r"]


class Body(Schema):
    """A misspelt field is refused, since ignoring it could record something else than was meant."""

    model_config = ConfigDict(extra="forbid")


class Problem(Schema):
    detail: str


def answers(status: int, schema: object) -> dict[object, object]:
    return {status: schema, frozenset({400, 401, 403, 404, 409, 413, 422, 429}): Problem}
