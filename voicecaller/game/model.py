"""The base of everything that the game remembers."""

from pydantic import BaseModel, ConfigDict

Balls = tuple[int, ...]
Tokens = tuple[str, ...]


class Model(BaseModel):
    """Collections are tuples, so a shallow copy shares nothing that changes."""

    model_config = ConfigDict(extra="forbid")
