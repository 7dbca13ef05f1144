"""Read grammars/: the commands, and the phases in which each makes sense."""

import tomllib
from functools import cache
from typing import Any, Literal

from pydantic import BaseModel, ConfigDict

from voicecaller.folders import GRAMMARS
from voicecaller.phrases.commands import Expectation, Intent


class Entry(BaseModel):
    """One command. grammars/commands.toml explains the fields."""

    model_config = ConfigDict(frozen=True, extra="forbid")

    key: str
    intent: Intent
    example: str
    does: str
    say: tuple[str, ...]
    typed: tuple[str, ...] = ()
    name: str | None = None
    games: tuple[str, ...] = ("75", "90", "race")
    needs: Literal["cage", "own draw", "cards", "players"] | None = None

    def fits(self, expectation: Expectation) -> bool:
        met = {
            None: True,
            "cage": expectation.cage,
            "own draw": not expectation.cage,
            "cards": bool(expectation.cards),
            "players": bool(expectation.players),
        }
        return expectation.game in self.games and met[self.needs]


@cache
def entries() -> dict[str, Entry]:
    return {
        key: Entry.model_validate({"key": key, "intent": key} | fields)
        for key, fields in _load("commands.toml").items()
    }


@cache
def phases() -> dict[str, tuple[Entry, ...]]:
    data = _load("phases.toml")

    def listed(keys: list[str]) -> list[Entry]:
        return [
            entry
            for key in keys
            for entry in (listed(data["groups"][key[1:]]) if key[0] == "@" else [entries()[key]])
        ]

    return {phase: tuple(listed(keys)) for phase, keys in data["phases"].items()}


@cache
def courtesies() -> tuple[list[str], list[str]]:
    """The phrases that may come before any command, and those that may follow it."""
    data = _load("phases.toml")["courtesies"]
    return data["before"], data["after"]


def _load(name: str) -> dict[str, Any]:
    return tomllib.loads((GRAMMARS / name).read_text(encoding="utf-8"))
