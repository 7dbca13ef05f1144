"""Read grammars/commands/: each command's wordings, and when they are listened for."""

from functools import cache
from typing import Any, Literal

from pydantic import Field

from voicecaller.folders import GRAMMARS
from voicecaller.phrases.commands import Expectation, Intent, Switch, Topic
from voicecaller.phrases.english import Data, read_toml
from voicecaller.rules.layouts import LAYOUTS

Need = Literal[
    "cage",
    "own draw",
    "cards",
    "players",
    "letters",
    "stages",
    "lines",
    "whole card",
    "a win",
    "a theme",
]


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
    exactly: tuple[str, ...] = ()
    unsure: bool = False
    learned: bool = True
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
            "a win": expectation.after_win,
            "a theme": game.themed,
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
        tables |= read_toml(path)
    tables |= _switch_tables()
    return {
        key: Entry.model_validate({"key": key, "intent": key} | table)
        for key, table in tables.items()
    }


def example(intent: Intent, expectation: Expectation) -> str | None:
    """The wording that spoken help offers, if the command can be given at this moment."""
    fitting = (e for e in entries().values() if e.intent is intent and e.fits(expectation))
    return next((entry.example for entry in fitting if entry.example), None)


def _switch_tables() -> dict[str, dict[str, Any]]:
    """Every setting is switched in the same ways, and in some of its own."""
    data = read_toml(GRAMMARS / "switches.toml")
    tables = {}
    for switch in Switch:
        own = data[switch]
        for way, intent in ("on", Intent.SWITCH_ON), ("off", Intent.SWITCH_OFF):
            table = {"intent": intent, "sets": {"switch": switch}} | own[way]
            for kind, name in ("say", own["name"]), ("also", f"{own['name']}|{own['other_names']}"):
                frames = [frame.replace("<it>", f"({name})") for frame in data["any"][way][kind]]
                table[kind] = frames + table.get(kind, [])
            tables[f"{switch}_{way}"] = table
        names = f"({own['name']}|{own['other_names']})"
        tables[f"{switch}_asked"] = {
            "intent": Intent.WHICH_SETTING,
            "sets": {"switch": switch},
            "learned": False,
            "also": [frame.replace("<it>", names) for frame in data["any"]["asked"]],
        }
    return tables
