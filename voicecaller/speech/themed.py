"""What the caller says otherwise when the balls stand for a theme's items."""

import re
import tomllib
from functools import cache
from string import Formatter

from voicecaller.rules.themes import Item
from voicecaller.speech.english import FOLDER, templates

THEMED = tomllib.loads((FOLDER / "themed.toml").read_text(encoding="utf-8"))
_ONE_BALL = ("ball", "wrong")  # What the lines call a gap that holds one.


def call_of_item(item: Item, twice: bool) -> str:
    call = item.name[0].upper() + item.name[1:] + "." * (item.name[-1] not in ".!?")
    return f"{call} {call}" if twice else call


@cache
def themed_template(key: str) -> str:
    """A line of its own, or else the usual one about items."""
    if key in THEMED["lines"]:
        return str(THEMED["lines"][key])
    pieces = []
    for words, name, style, _ in Formatter().parse(templates()[key]):
        pieces.append(_about_items(words))
        if name is not None:
            if style and "|" in style:  # A count and its noun.
                style = _about_items(style)
            pieces.append(f"{{{name}:{style or 'ball' * (name in _ONE_BALL)}}}")
    return "".join(pieces)


def _about_items(text: str) -> str:
    usual = "|".join(map(re.escape, THEMED["words"]))
    return re.sub(rf"\b(?:{usual})\b", lambda found: THEMED["words"][found[0]], text)
