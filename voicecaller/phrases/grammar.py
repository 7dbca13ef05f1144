"""Read grammars/commands/: each command's wordings, and when they are listened for."""

import re
import tomllib
from functools import cache
from pathlib import Path
from typing import Any, Literal

from pydantic import Field

from voicecaller.folders import GRAMMARS
from voicecaller.phrases.commands import Expectation, Intent, Switch, Topic
from voicecaller.phrases.english import Data
from voicecaller.rules.layouts import LAYOUTS

Need = Literal["cage", "own draw", "cards", "players", "letters", "stages", "lines", "whole card"]


class Entry(Data):
    """One command. grammars/README.md explains the fields."""

    key: str
    intent: Intent
    example: str | None = None
    say: tuple[str, ...] = ()
    also: tuple[str, ...] = ()
    typed: tuple[str, ...] = ()
    like: tuple[Intent, ...] = ()
    topics: tuple[Topic, ...] = ()
    never: tuple[Topic, ...] = ()
    needs: tuple[Need, ...] = ()
    unsure: bool = False
    sets: dict[str, Any] = Field(default_factory=dict)

    def fits(self, expectation: Expectation) -> bool:
        game, topic = LAYOUTS[expectation.game], expectation.phase
        met: dict[Need, bool] = {
            "cage": expectation.cage,
            "own draw": not expectation.cage,
            "cards": bool(expectation.cards),
            "players": bool(expectation.players),
            "letters": game.lettered,
            "stages": len(game.stages) > 1,
            "lines": expectation.lines > 0,
            "whole card": expectation.whole_card,
        }
        return (
            self.intent in expectation.intents
            and (topic in self.topics if self.topics else topic not in (*self.never, Topic.BREAK))
            and all(met[need] for need in self.needs)
        )


@cache
def entries() -> dict[str, Entry]:
    """In the order of the files, which settles a wording that two of them have."""
    tables: dict[str, dict[str, Any]] = {}
    for path in sorted((GRAMMARS / "commands").glob("*.toml")):
        tables |= _load(path)
    tables |= _switch_tables()
    found = {}
    for key, table in tables.items():
        wordings = {kind: list(map(with_parts, table.get(kind, ()))) for kind in _KINDS}
        found[key] = Entry.model_validate({"key": key, "intent": key} | table | wordings)
    return found


_KINDS = ("say", "also", "typed")


def example(intent: Intent, expectation: Expectation) -> str | None:
    """The wording that spoken help offers, if the command can be given at this moment."""
    fitting = (e for e in entries().values() if e.intent is intent and e.fits(expectation))
    return next((entry.example for entry in fitting if entry.example), None)


def with_parts(template: str) -> str:
    """The template with each <part> written out."""
    return re.sub(r"<(\w+)>", lambda name: f"({with_parts(_parts()[name[1]])})", template)


def _switch_tables() -> dict[str, dict[str, Any]]:
    """Every setting is switched in the same ways, and in some of its own."""
    data = _load(GRAMMARS / "switches.toml")
    tables = {}
    for switch in Switch:
        own = data[switch]
        for way, intent in ("on", Intent.SWITCH_ON), ("off", Intent.SWITCH_OFF):
            table = {"intent": intent, "sets": {"switch": switch}} | own[way]
            for kind, name in ("say", own["name"]), ("also", f"{own['name']}|{own['other_names']}"):
                frames = [frame.replace("<it>", f"({name})") for frame in data["any"][way][kind]]
                table[kind] = frames + table.get(kind, [])
            tables[f"{switch}_{way}"] = table
    return tables


@cache
def _parts() -> dict[str, str]:
    return _load(GRAMMARS / "parts.toml")


def _load(path: Path) -> dict[str, Any]:
    return tomllib.loads(path.read_text(encoding="utf-8"))
