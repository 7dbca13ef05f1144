"""Saved rounds: one JSON file each, numbered in the order in which they began."""

import json
from collections.abc import Iterator
from datetime import datetime
from pathlib import Path
from typing import Literal

from pydantic import AwareDatetime, BaseModel

from voicecaller.errors import UserError
from voicecaller.files.text import read_text, write_atomically
from voicecaller.game.round import Round

VERSION = 1
SIZE_LIMIT = 1_000_000


class DamagedError(UserError):
    pass


class SavedRound(BaseModel):
    version: Literal[1] = 1
    started: AwareDatetime
    saved: AwareDatetime
    cards: str | None = None  # What --cards was, so that a restart knows them too.
    best_score: int | None = None  # Carried from round to round, so only the latest is needed.
    round: Round


def clock() -> datetime:
    return datetime.now().astimezone().replace(microsecond=0)


def round_files(home: Path) -> list[Path]:
    """Oldest first."""
    found = (path for path in (home / "rounds").glob("*.json") if path.stem.isdecimal())
    return sorted(found, key=lambda path: int(path.stem))


def next_round_file(home: Path) -> Path:
    number = max((int(path.stem) for path in round_files(home)), default=0) + 1
    return home / "rounds" / f"{number:06}.json"


def read_round(path: Path) -> SavedRound:
    """Raises DamagedError, or UserError for a sound file that cannot be used here."""
    try:
        with path.open("rb"):
            pass
    except OSError as error:
        raise UserError(f"The saved round {path} cannot be read: {error.strerror}.") from None
    try:
        data = json.loads(read_text(path, "saved round", SIZE_LIMIT))
        version = data["version"]
        if not version > VERSION:
            return SavedRound.model_validate(data)
    except (UserError, ValueError, KeyError, TypeError, RecursionError):
        raise DamagedError(f"The saved round {path} is damaged.") from None
    raise UserError(f"The saved round {path} is from a newer voicecaller.")


def read_rounds(paths: list[Path]) -> Iterator[tuple[Path, SavedRound | UserError]]:
    for path in paths:
        try:
            yield path, read_round(path)
        except UserError as error:
            yield path, error


def write_round(path: Path, saved: SavedRound) -> None:
    """Raises OSError."""
    write_atomically(path, saved.model_dump_json() + "\n")
