"""The English that is spoken. All of it is in the TOML files beside this one."""

import tomllib
from functools import cache
from pathlib import Path
from typing import Any


@cache
def _load(name: str) -> dict[str, Any]:
    return tomllib.loads(Path(__file__).with_name(name).read_text(encoding="utf-8"))


def templates() -> dict[str, str]:
    """Whole lines, by the keys that the game gives."""
    return _load("lines.toml")


def english() -> dict[str, Any]:
    """The forms of a call, and the pieces that fill a line's gaps."""
    return _load("pieces.toml")


def nicknames_of_balls() -> dict[str, str]:
    return _load("nicknames.toml")


DIGITS: tuple[str, ...] = tuple(english()["digits"])
