"""What the caller says otherwise when the balls stand for a theme's items."""

import tomllib

from voicecaller.rules.themes import Item
from voicecaller.speech.english import FOLDER

THEMED = tomllib.loads((FOLDER / "themed.toml").read_text(encoding="utf-8"))


def call_of_item(item: Item, twice: bool) -> str:
    call = item.name[0].upper() + item.name[1:] + "." * (item.name[-1] not in ".!?")
    return f"{call} {call}" if twice else call
