"""The cards that were read out to the caller, kept from evening to evening."""

import json
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from pathlib import Path
from typing import Annotated, Self

from pydantic import AfterValidator, AwareDatetime, BaseModel, Field, model_validator

from voicecaller.errors import UserError
from voicecaller.files.text import read_text, set_aside, write_atomically
from voicecaller.printable import one_line
from voicecaller.rules.cards import Card, problem
from voicecaller.rules.layouts import CARD_LAYOUTS

VERSION = 1
FILE_NAME = "kept-cards.json"
SIZE_LIMIT = 5_000_000
ASIDE_FOR = timedelta(hours=12)

_Name = Annotated[str, AfterValidator(one_line), Field(min_length=1)]


@dataclass(frozen=True)
class Kept:
    cards: tuple[Card, ...] = ()  # Of any games. No two have the same label.
    aside: frozenset[str] = frozenset()  # The labels of those left out of this evening.


class _DamagedError(UserError):
    pass


class _Entry(BaseModel):
    label: _Name
    game: str
    player: _Name | None = None
    hosts: bool = False
    put_aside: AwareDatetime | None = None
    rows: list[list[int | None]]

    @property
    def card(self) -> Card:
        squares = tuple(number or 0 for row in self.rows for number in row)
        return Card(self.label, squares, self.game, self.player, self.hosts)

    def is_aside(self, now: datetime) -> bool:
        # A clock that was set back must not keep a card out for good.
        return self.put_aside is not None and abs(now - self.put_aside) < ASIDE_FOR


class _File(BaseModel):
    cards: list[_Entry]

    @model_validator(mode="after")
    def _playable(self) -> Self:
        if len({entry.label for entry in self.cards}) < len(self.cards):
            raise ValueError("two cards have the same label")
        if any(entry.game not in CARD_LAYOUTS or problem(entry.card) for entry in self.cards):
            raise ValueError("a card is illegal")
        return self


def load_kept(home: Path, now: datetime | None = None) -> Kept:
    """Raises UserError if the file is there but cannot be used."""
    entries = _read(home / FILE_NAME)
    aside = (entry.label for entry in entries if entry.is_aside(now or datetime.now(UTC)))
    return Kept(tuple(entry.card for entry in entries), frozenset(aside))


def save_kept(home: Path, kept: Kept, now: datetime | None = None) -> None:
    """A damaged file is renamed first. Raises OSError, or UserError for one that must stay."""
    path, now = home / FILE_NAME, now or datetime.now(UTC).replace(microsecond=0)
    try:
        since = {entry.label: entry.put_aside for entry in _read(path) if entry.is_aside(now)}
    except _DamagedError:
        set_aside(path)
        since = {}
    entries = [
        _Entry(
            label=card.label,
            game=card.game,
            player=card.player,
            hosts=card.hosts,
            put_aside=since.get(card.label, now) if card.label in kept.aside else None,
            rows=card.rows,
        )
        for card in kept.cards
    ]
    body = ",".join(f"\n  {entry.model_dump_json()}" for entry in _File(cards=entries).cards)
    write_atomically(path, f'{{"version": {VERSION}, "cards": [{body}\n]}}\n')


def _read(path: Path) -> list[_Entry]:
    try:
        path.open("rb").close()
    except (FileNotFoundError, NotADirectoryError):
        return []
    except OSError as error:
        raise UserError(f"The kept cards in {path} cannot be read: {error.strerror}.") from None
    try:
        data = json.loads(read_text(path, "file of kept cards", SIZE_LIMIT))
        if not data["version"] > VERSION:
            return _File.model_validate(data).cards
    except (UserError, ValueError, KeyError, TypeError, RecursionError):
        raise _DamagedError(
            f"The file of kept cards {path} is damaged. Mend it, or add the cards again."
        ) from None
    raise UserError(f"The file of kept cards {path} is from a newer voicecaller.")
