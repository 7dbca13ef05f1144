"""The cards that a saved round is played with. They are written once, under their checksum."""

from hashlib import sha256
from pathlib import Path
from typing import Literal

from pydantic import BaseModel

from voicecaller.errors import UserError
from voicecaller.files.text import read_text, write_atomically
from voicecaller.game.cards.deck import Deck

SIZE_LIMIT = 20_000_000


class _File(BaseModel):
    version: Literal[1] = 1
    deck: Deck


def write_deck(home: Path, deck: Deck) -> str:
    """Returns the name to read it by. Raises OSError."""
    text = _File(deck=deck).model_dump_json()
    write_atomically(_path(home, _name(text)), text)
    return _name(text)


def read_deck(home: Path, name: str) -> Deck:
    text = read_text(_path(home, name), "saved round's card file", SIZE_LIMIT)
    if _name(text) != name:
        raise UserError("The saved round's cards are damaged, so claims must be read out.")
    return _File.model_validate_json(text).deck


def _name(text: str) -> str:
    return sha256(text.encode()).hexdigest()[:16]


def _path(home: Path, name: str) -> Path:
    return home / "rounds" / "cards" / f"{name}.json"
