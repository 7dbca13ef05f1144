"""The model of a line: the marks of a list, and then pieces, such as a pattern or a sum of money.

Pieces with a fixed form are found anywhere. What lies between them is cut at punctuation, and is a
pattern only if all of it names one, so that "a bottle of house red" is just words.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from enum import StrEnum, auto

from voicecaller.files.programme.names import PatternNames
from voicecaller.files.programme.report import Place
from voicecaller.files.programme.vocabulary import any_of, has

MOST_RUNS_IN_A_NAME = 3  # As in "B and O", or "horizontal, vertical or diagonal".
_NUMBERINGS = ("titled", "figure", "letter", "bare")


class Kind(StrEnum):
    """All but the last two are found by their forms in vocabulary.toml."""

    WITHIN = auto()
    WINNERS = auto()
    SKIP = auto()
    GAME = auto()
    ASIDE = auto()
    MONEY = auto()
    ANY_WAY = auto()  # A line in any direction. It ends as a pattern or an aside.
    OTHERWISE = auto()
    JACKPOT = auto()
    PLACE = auto()  # "Second prize".
    PRIZE = auto()
    PATTERN = auto()
    WORDS = auto()


CHOICES = (Kind.WITHIN, Kind.WINNERS, Kind.SKIP)
LABELS = (Kind.PRIZE, Kind.PLACE, Kind.JACKPOT, Kind.OTHERWISE)  # Each announces a prize.


@dataclass(frozen=True)
class Written:
    """A line of a text, or a spreadsheet's row as it would have been typed."""

    place: Place
    text: str
    indent: int = 0
    after_gap: bool = False  # An empty line comes before it.
    shown: str = ""  # A row's own cells.


@dataclass(frozen=True)
class Piece:
    kind: Kind
    text: str
    before: str  # All that lies between it and the last piece.
    name: str = ""  # A pattern's, without filler.

    @property
    def touches(self) -> bool:
        return not self.before.strip(" ")

    def follows(self, joiner: str) -> bool:
        return has(self.before, joiner)


@dataclass(frozen=True)
class Line:
    written: Written
    marks: dict[str, str]  # By their kinds in vocabulary.toml.
    body: str  # What follows them.
    pieces: tuple[Piece, ...]

    @property
    def place(self) -> Place:
        return self.written.place

    @property
    def text(self) -> str:
        return " ".join((self.written.shown or self.written.text).split())

    @property
    def numbering(self) -> str:
        """Its style: "titled" for "Game 1", "figure", "letter", "bare", or none."""
        styles = {"titled" if mark == "several" else mark for mark in self.marks}
        return next((style for style in _NUMBERINGS if style in styles), "")

    @property
    def copies(self) -> int:
        """How many games it stands for, as "Games 1-3" does for three."""
        first, last = map(int, re.findall(r"\d+", self.marks.get("several", "1 1")))
        return 2 if has(self.marks.get("several", ""), "and|&") else max(last - first + 1, 1)

    @property
    def game(self) -> Piece | None:
        """A game's name inside a prize, as in "a 90-ball set", does not count."""
        in_prize = False
        for piece in self.pieces:
            if piece.kind is Kind.GAME and (not in_prize or piece.follows(";")):
                return piece
            in_prize = in_prize or piece.kind in (Kind.PRIZE, Kind.PLACE)
        return None

    def has(self, *kinds: Kind) -> bool:
        return any(piece.kind in kinds for piece in self.pieces)

    def opens_with(self, *kinds: Kind) -> bool:
        return bool(self.pieces) and self.pieces[0].kind in kinds


def scan(written: Written, names: PatternNames) -> Line:
    body, marks = written.text, dict[str, str]()
    while (mark := any_of("marks", r"\s").match(body)) and not _is_content(mark, marks, names):
        if mark.lastgroup and not (mark.lastgroup == "bullet" and marks):
            marks[mark.lastgroup] = mark[0]
        body = body[mark.end() :]
    line = Line(written, marks, body, tuple(pieces_of(body, names)))
    first = next((piece for piece in line.pieces if piece.kind in (Kind.WORDS, *LABELS)), None)
    if not first or first.kind is not Kind.WORDS:
        return line
    # On what is surely part of a game, its first words may be read more boldly.
    bolder = first.text
    if (line.numbering or line.has(Kind.PATTERN)) and not line.game and names.is_theme(bolder):
        bolder = f"theme: {bolder};"
    elif not line.has(Kind.PATTERN) and (line.numbering or has(bolder, r"^\D+ <amount>$")):
        bolder = names.parted(bolder)
    return replace(line, pieces=tuple(pieces_of(body.replace(first.text, bolder, 1), names)))


def _is_content(mark: re.Match[str], marks: dict[str, str], names: PatternNames) -> bool:
    """A number that starts "30-ball", "4 corners" or "3 winners" is no numbering."""
    if mark.lastgroup not in ("bare", "figure") or mark[0].endswith((".", ")")):
        return False
    first = next(iter(pieces_of(mark.string, names)), None)
    return "titled" in marks or bool(first and first.kind is not Kind.WORDS)


def pieces_of(text: str, names: PatternNames) -> list[Piece]:
    cut = list(_cut(text))
    pieces: list[Piece] = []
    while cut:
        piece = _take(cut, names)
        if piece.kind is Kind.ANY_WAY:
            said = any(each.kind is Kind.PATTERN for each in pieces)
            piece = replace(piece, kind=Kind.ASIDE if said else Kind.PATTERN, name="line")
        if pieces and _ends_words(pieces[-1], piece, cut[0] if cut else None, names):
            pieces[-1] = _joined([pieces[-1], piece])
        else:
            pieces.append(piece)
    return pieces


def announces(following: Piece | None) -> bool:
    """Whether the label before this piece is plainly one, as in "prize: gin" or "prize £5"."""
    return following is not None and (
        following.follows(r"^\s*[:=]") or (following.kind is Kind.MONEY and following.touches)
    )


def _cut(text: str) -> Iterator[Piece]:
    spans: list[tuple[Kind, int, int]] = []
    at = 0
    for cut in any_of("pieces", "<joiner>").finditer(text):
        spans.append((Kind.WORDS, at, cut.start()))
        if cut.lastgroup:
            spans.append((Kind(cut.lastgroup), *cut.span()))
        at = cut.end()
    spans.append((Kind.WORDS, at, len(text)))
    at = 0
    for kind, start, end in spans:
        if any(map(str.isalnum, words := text[start:end].strip(" -"))):
            start = text.index(words, start)
            yield Piece(kind, words, text[at:start])
            at = start + len(words)


def _joined(pieces: list[Piece]) -> Piece:
    first, *others = pieces
    return replace(first, text=first.text + "".join(each.before + each.text for each in others))


def _take(cut: list[Piece], names: PatternNames) -> Piece:
    """Remove the next piece, or the next few if together they name a pattern."""
    for count in range(min(MOST_RUNS_IN_A_NAME, len(cut)), 0, -1):
        runs = cut[:count]
        listed = all(piece.follows(r"^\s*(?:,|and|&)\s*$") for piece in runs[1:])
        if listed and all(piece.kind is Kind.WORDS for piece in runs):
            whole = _joined(runs)
            if name := names.name_in(whole.text.replace("&", "and")):
                del cut[:count]
                return replace(whole, kind=Kind.PATTERN, name=name)
    return cut.pop(0)


def _ends_words(last: Piece, piece: Piece, following: Piece | None, names: PatternNames) -> bool:
    """As in "a mystery prize" or "house red"."""
    plain = last.kind is Kind.WORDS and piece.kind in (Kind.PRIZE, Kind.ASIDE) and piece.touches
    return plain and not announces(following) and not names.is_filler(last.text)
