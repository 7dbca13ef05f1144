"""One card as somebody typed it, and its check."""

import re
import unicodedata
from dataclasses import dataclass

from voicecaller.rules.cards import CENTRE, Card, problem, square_names
from voicecaller.rules.games import Game

LONGEST_LABEL = 40
LABEL_HEADINGS = ("card", "ticket", "label", "cardnumber", "cardno", "id", "name", "player")
_BLANK = re.compile(r"(?i)[\W_]*(free( ?space| ?square)?|x|n/?a|nan|null|none)?[\W_]*")
_NUMBER = re.compile(r"(?i)(?:([BINGO])[ -]?)?(\d{1,9})(?:[.,]0*)?")
_SCIENTIFIC = re.compile(r"(?i)\d([.,]\d{1,15})?e\+0\d")
_NUMBERED_LABEL = re.compile(r"(?i)(?:card|ticket)? ?#?(\d{1,40})(?:[.,]0{1,2})?")


class CardFileError(Exception):
    """What is wrong with a card file. The caller names the file."""


@dataclass(frozen=True)
class TypedCard:
    place: str  # Such as "line 4".
    game: Game
    label: str
    cells: tuple[str, ...]  # Row by row.

    @property
    def name(self) -> str:
        label = _label(self.label)
        return f"{_shortened(label)} ({self.place})" if label else f"at {self.place}"


def heading(text: str) -> str:
    """A column's or key's name, without case, spaces or punctuation."""
    return re.sub(r"[\W_]", "", unicodedata.normalize("NFKC", text)).casefold()


def checked(typed: TypedCard) -> Card:
    label = _label(typed.label)
    if not label:
        raise CardFileError("it has no label")
    if len(label) > LONGEST_LABEL:
        raise CardFileError(f"its label is longer than {LONGEST_LABEL} characters")
    names = square_names(typed.game)
    if len(typed.cells) != len(names):
        raise CardFileError(f"it has {len(typed.cells)} squares, not {len(names)}")
    squares = []
    for index, cell in enumerate(map(_visible, typed.cells)):
        # "FREE" comes in many languages and pictures.
        is_free = typed.game.lettered and index == CENTRE and not re.search(r"\d", cell)
        squares.append(0 if is_free else _number(cell, names[index], typed.game))
    card = Card(label, tuple(squares), typed.game.name)
    if reason := problem(card):
        raise CardFileError(reason)
    return card


def _label(text: str) -> str:
    label = _visible(text)
    number = _NUMBERED_LABEL.fullmatch(_in_digits(label))
    return str(int(number[1])) if number else label


def _number(cell: str, square: str, game: Game) -> int:
    if match := _NUMBER.fullmatch(_in_digits(cell)):
        if not match[1] or (game.lettered and match[1].upper() == square[0]):
            return int(match[2])
        raise CardFileError(f"square {square} holds {cell!r}, which has the wrong letter")
    if len(cell) <= LONGEST_LABEL and _BLANK.fullmatch(cell):
        return 0
    raise CardFileError(f"square {square} holds {_shortened(cell)!r}, which is not a ball's number")


def _in_digits(cell: str) -> str:
    """A spreadsheet may save 29 as 2.9E+01."""
    return str(float(cell.replace(",", "."))) if _SCIENTIFIC.fullmatch(cell) else cell


def _visible(text: str) -> str:
    """Single spaces, and no control or invisible characters."""
    if not text.isprintable():
        text = "".join(letter for letter in text if letter.isprintable() or letter.isspace())
    return unicodedata.normalize("NFC", " ".join(text.split()))


def _shortened(text: str) -> str:
    return text if len(text) <= LONGEST_LABEL else f"{text[:LONGEST_LABEL]}..."
