"""How far a programme has got, so that a restart goes on from there."""

from datetime import datetime, timedelta
from hashlib import sha256
from pathlib import Path
from typing import Literal

from pydantic import AwareDatetime, BaseModel, NonNegativeInt

from voicecaller.files.text import write_atomically
from voicecaller.rules.programme import Fixture, Programme

FILE_NAME = "programme-place.json"
KEPT_FOR = timedelta(hours=12)  # Next week, the same programme starts from its top.


class _Place(BaseModel):
    version: Literal[1] = 1
    played: str  # A checksum of the games before that place, so later ones may be edited.
    place: NonNegativeInt
    saved: AwareDatetime


def load_place(home: Path, programme: Programme, now: datetime) -> int:
    """0 unless this programme was left unfinished a short while ago."""
    try:
        kept = _Place.model_validate_json((home / FILE_NAME).read_bytes())
    except (OSError, ValueError):
        return 0
    same = kept.played == _checksum(programme[: kept.place])
    games_left = any(isinstance(item, Fixture) for item in programme[kept.place :])
    return kept.place if same and games_left and abs(now - kept.saved) < KEPT_FOR else 0


def save_place(home: Path, programme: Programme, place: int, now: datetime) -> None:
    """Raises OSError."""
    kept = _Place(played=_checksum(programme[:place]), place=place, saved=now)
    write_atomically(home / FILE_NAME, kept.model_dump_json() + "\n")


def _checksum(items: Programme) -> str:
    games = [
        ([(stage.game, stage.name) for stage in item.stages], item.prize)
        for item in items
        if isinstance(item, Fixture)
    ]
    return sha256(repr(games).encode()).hexdigest()[:16]
