"""Work out what each column of a spreadsheet holds, and write each row as a line."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from enum import StrEnum, auto
from functools import cached_property
from itertools import zip_longest

from voicecaller.files.programme.line import CHOICES, Kind, Piece, Written, pieces_of
from voicecaller.files.programme.names import PatternNames
from voicecaller.files.programme.report import Place, Report
from voicecaller.files.programme.vocabulary import form, has

Cells = list[str]
MOST_COLUMNS = 30  # Those beyond are ignored.
LONGEST_CELL_SCANNED = 300
_NUMBER = r"^(?:(?:game|round) ?)?#?\d{1,3}(?:[.,]0+|[a-z.)])?$"


class Holds(StrEnum):
    """A heading suggests the first of these whose words it has in vocabulary.toml."""

    OTHER = auto()
    WITHIN = auto()
    OTHERWISE = auto()
    JACKPOT = auto()
    PLACE = auto()
    PRIZE = auto()
    WINNERS = auto()
    SKIP = auto()
    THEME = auto()
    PATTERN = auto()
    TIME = auto()
    NUMBER = auto()
    GAME = auto()


# How a cell would have been typed, and in what order.
_WORDING = {
    Holds.GAME: "; {cell}",
    Holds.THEME: "; theme: {cell}",
    Holds.PATTERN: ": {cell}",  # After a colon, an unknown name is never taken for a prize.
    Holds.PRIZE: "; {stage}, prize: {cell}",
    Holds.PLACE: "; {rank} prize: {cell}",
    Holds.JACKPOT: "; jackpot: {cell}",
    Holds.WITHIN: "; within {cell} calls",
    Holds.OTHERWISE: "; otherwise {cell}",
    Holds.WINNERS: "; winners: {cell}",
    Holds.SKIP: "; skip unused",
}
_PLAY = (Holds.GAME, Holds.PATTERN)


def _suggested(heading: str) -> Holds | None:
    return next((holds for holds in Holds if has(heading, f"<{holds}_column>")), None)


def is_header(cells: Cells) -> bool:
    """Short names of columns, with none of the figures and colons that a game's line has."""
    named = [cell.rstrip(":") for cell in cells[:MOST_COLUMNS] if cell]
    known = [cell for cell in named if len(cell.split()) <= 4 and _suggested(cell)]
    plain = not any(has(cell, rf":|[£$€]\d|\d\W?ball\b|{_NUMBER}") for cell in named)
    stages = [cell for cell in named if has(cell, r"\b(?:lines?|house)\b")]
    return plain and bool(known) and len({*known, *(stages if len(stages) > 1 else ())}) > 1


def _upright(rows: list[tuple[Place, Cells]]) -> list[tuple[Place, Cells]]:
    """Turn a sheet that has its headings down the side, and a game in each column."""
    full = [cells for _, cells in rows if len(cells) > 1]
    side = [_suggested(cells[0]) for cells in full if cells[0]]
    if not (Holds.PATTERN in side and all(side) and len(set(side)) == len(side) > 1):
        return rows
    columns = enumerate(zip_longest(*full, fillvalue=""), 1)
    turned = [(Place(at, "column"), list(cells)) for at, cells in columns if any(cells)]
    return [row for row in rows if len(row[1]) == 1] + turned


@dataclass
class Column:
    at: int
    heading: str
    holds: Holds = Holds.OTHER
    stage: str = ""  # A column of prizes may be headed by its pattern.

    @property
    def plays(self) -> bool:
        return self.holds in (*_PLAY, Holds.THEME) or bool(self.stage)


Row = list[tuple[Column, str]]


class Sheet:
    def __init__(self, rows: list[tuple[Place, Cells]], names: PatternNames) -> None:
        self._names = names
        self._rows = rows = _upright(rows)
        self._start = next((at + 1 for at, (_, cells) in enumerate(rows) if is_header(cells)), 0)
        self._header = rows[self._start - 1][1] if self._start else []
        self._body = [row for row in rows[self._start :] if row[1] != self._header]

    @property
    def has_header(self) -> bool:
        """A line of prose may look like one, but has no columns of games beneath it."""
        full = sum(sum(map(bool, cells)) > 1 for _, cells in self._body)
        suggested = set(map(_suggested, self._header))
        sure = len(suggested & {*_PLAY, Holds.PRIZE}) > 1 and len(max(self._header, key=len)) < 20
        return bool(self._start) and (sure or (full * 2 >= len(self._body) and self._plays))

    @property
    def has_columns(self) -> bool:
        """Without a header: whether these are cells, and not typed lines that hold commas."""
        widths = [len(cells) for _, cells in self._body if len(cells) > 1]
        typed = any(has(cell, r"prize\W|ball ?:") for _, row in self._body for cell in row)
        return len(set(widths)) == 1 and not typed and self._plays

    @property
    def has_games(self) -> bool:
        cells = (cell for _, row in self._rows for cell in row[:MOST_COLUMNS] if not cell.isdigit())
        return any(self._pieces(cell, Kind.GAME, Kind.PATTERN) for cell in cells)

    @property
    def _plays(self) -> bool:
        return any(column.plays for column in self._columns)

    def lines(self, report: Report) -> list[Written]:
        columns = [column for column in self._columns if column.holds is not Holds.TIME]
        # Several columns of prizes belong each to the pattern before it.
        if sum(column.holds is Holds.PRIZE and not column.stage for column in columns) < 2:
            order = [*_WORDING, *Holds]
            columns.sort(key=lambda each: (order.index(each.holds), self._names.size(each.stage)))
        titles = self._rows[: max(self._start - 1, 0)]
        lines = [Written(place, ", ".join(filter(None, cells))) for place, cells in titles]
        above: dict[Holds, str] = {}
        for place, cells in self._body:
            row = [(column, cell) for column in columns if (cell := _cell(cells, column.at))]
            if any(has(cell, "<total>") for cell in cells):
                report.note("the total is left out.", place)
            else:
                lines.append(self._line(place, row, above))
        for column in self._columns:
            if column.holds is Holds.OTHER or (column.holds is Holds.TIME and column.heading):
                ruled = any(self._pieces(_cell(row, column.at), *CHOICES) for _, row in self._body)
                name = repr(column.heading) if column.heading else column.at + 1
                report.note(f"column {name} is ignored{', but for its rules of play' * ruled}.")
        return lines

    def _line(self, place: Place, row: Row, above: dict[Holds, str]) -> Written:
        """`above` holds the number and the game of the row that began the last game."""
        own: dict[Holds, str] = {
            c.holds: cell for c, cell in row if c.holds in (Holds.NUMBER, Holds.GAME, Holds.THEME)
        }
        number = own.get(Holds.NUMBER, "")
        title = "" if has(number, _NUMBER) else number  # Such as "Interval" or "Flyer".
        figure = "" if title or not number else re.findall(r"\d+", number)[0] + ". "
        shown = ", ".join(filter(None, [title, *(cell for c, cell in row if c.holds in _WORDING)]))
        if not any(c.plays or (figure and c.holds is Holds.PRIZE) for c, _ in row):
            rest = ", ".join(cell for column, cell in row if column.holds is Holds.OTHER)
            return Written(place, shown or (rest and figure + rest), after_gap=True)
        # Merged cells are empty after their first row, and a repeated number means the same.
        goes_on = bool(above) and (not own or (bool(figure) and number == above.get(Holds.NUMBER)))
        if goes_on:
            figure, row = "", [(c, cell) for c, cell in row if above.get(c.holds) != cell]
        else:
            above.clear()
            above.update(own)
        text = figure + "".join([title, *(self._worded(*each) for each in row)]).lstrip(";:, ")
        return Written(place, text, indent=int(goes_on), after_gap=True, shown=shown)

    def _worded(self, column: Column, cell: str) -> str:
        holds, cell = column.holds, re.sub(r"^(\d+)[.,]0$", r"\1", cell)
        if holds is Holds.OTHER:
            return "".join(f"; {piece.text}" for piece in self._pieces(cell, *CHOICES))
        if holds is Holds.NUMBER or (holds is Holds.SKIP and has(cell, "^(?:no?|false|0)$")):
            return ""
        if holds in (Holds.WITHIN, Holds.WINNERS) and not cell.isalnum():
            return f"; {cell}"
        if holds is Holds.GAME:
            cell = re.sub(r"^(\d\d)$", r"\1-ball", cell)
        elif (sign := re.search("[£$€]", column.heading)) and has(cell, "^<amount>$"):
            cell = sign[0] + re.sub(r"[.,](\d)$", r".\g<1>0", cell)
        rank = column.heading.partition(" ")[0]
        return _WORDING[holds].format(cell=cell, stage=column.stage, rank=rank)

    @cached_property
    def _columns(self) -> list[Column]:
        full = [cells for _, cells in self._body if sum(map(bool, cells)) > 1]
        columns = []
        for at, cells in enumerate(zip_longest(*(cells for _, cells in self._body), fillvalue="")):
            if any(cells):
                columns.append(column := Column(at, _cell(self._header, at)))
                filled = [cell for row in full if (cell := _cell(row, at))]
                if at < MOST_COLUMNS:
                    column.holds = self._holds(column, filled or [*filter(None, cells)])
        self._settle(columns)
        return columns

    def _holds(self, column: Column, cells: Cells) -> Holds:
        """A heading tells prizes and choices apart. For the rest, the cells decide."""

        def mostly(test: Callable[[str], object]) -> bool:
            return sum(bool(test(cell)) for cell in cells) * 2 >= len(cells)

        def mostly_of(kind: Kind) -> bool:
            return mostly(lambda cell: self._pieces(cell, kind))

        suggested = _suggested(column.heading)
        stage = self._names.name_in(form(r"prizes?|\(.*\)|[£$€]").sub("", column.heading).strip())
        if stage and suggested is not Holds.GAME:
            column.stage = stage
            return Holds.PRIZE
        if suggested is Holds.WINNERS and not mostly(form("<number>|all|every").match):
            return Holds.OTHER  # It holds their names.
        if suggested and suggested not in (*_PLAY, Holds.TIME, Holds.NUMBER):
            return suggested
        if mostly(form(r"(?:\d{4}-\d\d-\d\d )?<time>(?!.*[a-z]{4})").match):
            return Holds.TIME
        if mostly_of(Kind.PATTERN):
            return Holds.PATTERN
        if mostly_of(Kind.GAME) and suggested is not Holds.NUMBER:
            return Holds.GAME
        if mostly(form(_NUMBER).match):
            return Holds.NUMBER
        if mostly_of(Kind.MONEY):
            return Holds.PRIZE
        some = any(self._pieces(cell, Kind.GAME, Kind.PATTERN) for cell in cells)
        return (
            suggested
            if suggested is Holds.PATTERN or (suggested is Holds.GAME and some)
            else Holds.OTHER
        )

    def _settle(self, columns: list[Column]) -> None:
        """What no column can tell by itself."""
        if not any(column.plays and column.holds is not Holds.GAME for column in columns):
            # Its patterns may all be mistyped, and must then be reported.
            others = (c for c in columns if c.holds is Holds.OTHER)
            guess = [c for c in others if _suggested(c.heading) is Holds.GAME or len(columns) == 1]
            for column in guess[:1]:
                column.holds = Holds.PATTERN
        first = next((column.at for column in columns if column.plays), MOST_COLUMNS)
        if not self._header and not any(column.holds is Holds.PRIZE for column in columns):
            spare = [c for c in columns if c.at > first and c.holds in (Holds.OTHER, Holds.NUMBER)]
            spare += [c for c in columns if c.holds is Holds.OTHER]
            for column in spare[:1]:
                column.holds = Holds.PRIZE
        patterns = sum(column.holds is Holds.PATTERN for column in columns)
        stages = patterns or not any(column.stage for column in columns)
        prizes = [column for column in columns if column.holds is Holds.PRIZE and not column.stage]
        prizes.sort(key=lambda column: not has(column.heading, "prize"))
        numbers = [column for column in columns if column.holds is Holds.NUMBER]
        for column in prizes[stages:] + numbers[1:]:
            column.holds = Holds.OTHER

    def _pieces(self, cell: str, *kinds: Kind) -> list[Piece]:
        pieces = pieces_of(cell[:LONGEST_CELL_SCANNED], self._names)
        return [piece for piece in pieces if piece.kind in kinds]


def _cell(cells: Cells, at: int) -> str:
    return cells[at] if at < len(cells) else ""
