"""The English that is spoken. All of it is in the TOML files beside this one."""

import tomllib
from functools import cache
from pathlib import Path
from typing import Any

FOLDER = Path(__file__).parent


@cache
def _load(name: str) -> dict[str, Any]:
    return tomllib.loads((FOLDER / name).read_text(encoding="utf-8"))


@cache
def templates() -> dict[str, str]:
    """Whole lines, by the keys that the game gives. Each file of lines/ holds one topic.

    They are short sentences, with the important word first. The claim word is kept out of all that
    is said during a round, because a shout cannot count while the caller is saying the same word.
    """
    files = sorted((FOLDER / "lines").glob("*.toml"))
    return {key: line for file in files for key, line in _load(f"lines/{file.name}").items()}


def english() -> dict[str, Any]:
    """The forms of a call, and the pieces that fill a line's gaps."""
    return _load("pieces.toml")


def nicknames_of_balls() -> dict[str, str]:
    return _load("nicknames.toml")


DIGITS: tuple[str, ...] = tuple(english()["digits"])
