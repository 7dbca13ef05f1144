"""Saved rounds: one JSON file each, numbered in the order in which they began."""

import json
from collections.abc import Iterator
from datetime import datetime
from pathlib import Path
from typing import Any, Literal

from pydantic import AwareDatetime, BaseModel, Field

from voicecaller.errors import UserError
from voicecaller.files.text import read_text, write_atomically
from voicecaller.files.themes import StoredTheme
from voicecaller.game.dictation.sheet import Sheet
from voicecaller.game.round import Round

VERSION = 3
SIZE_LIMIT = 1_000_000


class DamagedError(UserError):
    pass


class SavedRound(BaseModel):
    version: Literal[3] = 3
    started: AwareDatetime
    saved: AwareDatetime
    cards: str | None = None  # From version 1, which kept only what --cards was.
    deck: str | None = Field(None, pattern="^[0-9a-f]{16}$")  # Names a file of round_cards.py.
    best_score: int | None = None  # Carried from round to round, so only the latest is needed.
    theme: StoredTheme | None = None  # The round's items, whatever becomes of their file.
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
            if version == 1:
                data |= {"version": 2, "round": round_from_version_1(data["round"])}
            if data["version"] == 2:
                data |= {"version": 3, "round": round_from_version_2(data["round"])}
            return SavedRound.model_validate(data)
    except (UserError, ValueError, KeyError, TypeError, AttributeError, RecursionError):
        raise DamagedError(f"The saved round {path} is damaged.") from None
    raise UserError(f"The saved round {path} is from a newer voicecaller.")


def round_from_version_1(old: dict[str, Any]) -> dict[str, Any]:
    """Version 1 kept a claim's numbers in the claim itself, and one flag for other claimants."""
    if not (claim := old.get("claim")):
        return old
    sheet = {name: claim[name] for name in Sheet.model_fields if name in claim}
    rest = {name: value for name, value in claim.items() if name not in sheet}
    claimants = [{"certain": False}] if rest.pop("others_waiting", False) else []
    return old | {"claim": rest | {"sheet": sheet}, "claimants": claimants}


def round_from_version_2(old: dict[str, Any]) -> dict[str, Any]:
    """Version 2 had one result for each stage, and of those present it knew only the winners."""
    results = [
        result | {"stage": stage, "prize": old.get("prize")}
        for stage, result in enumerate(old.get("results", ()))
    ]
    wins = [win for each in (*results, old) for win in each.get("wins", ())]
    names = () if old.get("hands") else filter(None, (win.get("name") for win in wins))
    return old | {"results": results, "present": list(dict.fromkeys(names))}


def read_rounds(paths: list[Path]) -> Iterator[tuple[Path, SavedRound | UserError]]:
    for path in paths:
        try:
            yield path, read_round(path)
        except UserError as error:
            yield path, error


def write_round(path: Path, saved: SavedRound) -> None:
    """Without its cards, which are written once, apart. Raises OSError."""
    saved = saved.model_copy(update={"theme": saved.round.game.theme})
    write_atomically(path, saved.model_dump_json(exclude={"round": {"deck"}}) + "\n")
