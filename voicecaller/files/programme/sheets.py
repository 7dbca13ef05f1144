"""Work out what each column of a spreadsheet holds, and write each row as a line."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum, auto
from itertools import zip_longest

from voicecaller.files.programme.line import CHOICES, TIME, Kind, Written, pieces_of
from voicecaller.files.programme.names import PatternNames
from voicecaller.files.programme.report import Place, Report

Cells = list[str]
MOST_COLUMNS = 30  # Those beyond are ignored.
LONGEST_CELL_SCANNED = 300


class Holds(Enum):
    """In the order in which they are written on the line."""

    TIME = auto()
    NUMBER = auto()
    GAME = auto()
    PATTERN = auto()
    STAGE_PRIZE = auto()  # Its heading is the pattern.
    PRIZE = auto()
    JACKPOT = auto()
    WITHIN = auto()
    OTHERWISE = auto()
    WINNERS = auto()
    SKIP = auto()
    CHOICES = auto()
    OTHER = auto()


# What a heading suggests. The first that fits counts, and the cells may overrule it.
_HEADINGS = {
    Holds.OTHER: r"donat|donor|sponsor|\bby\b|\bfrom\b|cost|price|fee\b|notes?\b|comment|colou?r"
    r"|\bdate|caller|minutes|\bmins|duration|length|^winner$|winner.s name",
    Holds.WITHIN: r"within|calls|limit|max|\bballs? count|in numbers",
    Holds.OTHERWISE: r"consolation|otherwise",
    Holds.JACKPOT: r"jackpot",
    Holds.PRIZE: r"prize|reward|pay ?outs?|\bpays|award|gift|winnings|amount|value|^[£$€]$",
    Holds.WINNERS: r"winners|places",
    Holds.SKIP: r"skip|unused",
    Holds.PATTERN: r"pattern|shape|stage",
    Holds.TIME: r"time|start|when",
    Holds.NUMBER: r"^(?:no|nr|num(?:ber)?|order|#|page|book)\W*$|game ?(?:#|no|num)|^round",
    Holds.GAME: r"game|type|kind|balls?\b|format|activity|event|item|what|descri|\bwin|bingo|name",
}
_WORDING = {
    Holds.GAME: "; {cell}",
    Holds.PATTERN: ": {cell}",  # After a colon, an unknown name is never taken for a prize.
    Holds.STAGE_PRIZE: "; {stage}, prize: {cell}",
    Holds.PRIZE: "; prize: {cell}",
    Holds.JACKPOT: "; jackpot: {cell}",
    Holds.WITHIN: "; within {cell} calls",
    Holds.OTHERWISE: "; otherwise {cell}",
    Holds.WINNERS: "; winners: {cell}",
    Holds.SKIP: "; skip unused",
    Holds.CHOICES: "; {cell}",
}
_PLAY = (Holds.GAME, Holds.PATTERN)
_NUMBER = r"(?i)(?:(?:game|round) ?)?#?\d{1,3}(?:[.,]0+|[a-z.)])?"
_SUM = r"\d+(?:[.,]\d+)*"


def _suggested(heading: str) -> Holds | None:
    return next((h for h, words in _HEADINGS.items() if re.search(words, heading.lower())), None)


def is_header(cells: Cells) -> bool:
    """Short names of columns, with none of the figures and colons that a game's line has."""
    named = [cell.rstrip(":") for cell in cells if cell]
    known = [cell for cell in named if _suggested(cell) and len(cell.split()) <= 4]
    plain = not any(
        re.search(rf"(?i):|[£$€]\d|\d\W?ball\b|^{_NUMBER[4:]}$", cell) for cell in named
    )
    stages = [cell for cell in named if re.search(r"(?i)\b(?:lines?|house)\b", cell)]
    return plain and bool(known) and len({*known, *(stages if len(stages) > 1 else ())}) > 1


@dataclass
class Column:
    at: int
    heading: str
    holds: Holds = Holds.OTHER

    @property
    def name(self) -> str:
        return repr(self.heading) if self.heading else str(self.at + 1)


class Sheet:
    def __init__(self, rows: list[tuple[Place, Cells]], names: PatternNames) -> None:
        self._names = names
        self._rows = rows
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
        typed = any(re.search(r"(?i)prize\W|ball ?:", c) for _, row in self._body for c in row)
        return len(set(widths)) == 1 and not typed and self._plays

    @property
    def has_games(self) -> bool:
        cells = (cell for _, row in self._rows for cell in row[:MOST_COLUMNS])
        return any(self._has(Kind.GAME, Kind.PATTERN)(cell) for cell in cells if not cell.isdigit())

    @property
    def _plays(self) -> bool:
        return any(column.holds in (*_PLAY, Holds.STAGE_PRIZE) for column in self._columns())

    def lines(self, report: Report) -> list[Written]:
        columns = self._columns()
        for column in columns:
            if column.holds is Holds.OTHER or (column.holds is Holds.TIME and column.heading):
                report.note(f"column {column.name} is ignored.")
        # Several columns of prizes belong each to the pattern before it.
        if sum(column.holds is Holds.PRIZE for column in columns) < 2:
            columns.sort(key=lambda column: column.holds.value)
        titles = self._rows[: max(self._start - 1, 0)]
        lines = [Written(place, ", ".join(filter(None, cells))) for place, cells in titles]
        above: dict[Holds, str] = {}
        for place, cells in self._body:
            row = [(column, cell) for column in columns if (cell := _cell(cells, column.at))]
            lines.append(self._line(place, row, above))
        return lines

    def _line(
        self, place: Place, row: list[tuple[Column, str]], above: dict[Holds, str]
    ) -> Written:
        """`above` holds the time, number and game of the row that began the last game."""
        said = [cell for column, cell in row if column.holds not in (Holds.TIME, Holds.NUMBER)]
        own = {c.holds: cell for c, cell in row if c.holds.value <= Holds.GAME.value}
        number = own.get(Holds.NUMBER, "")
        numbered = bool(re.fullmatch(_NUMBER, number))
        of_a_game = (*_PLAY, Holds.STAGE_PRIZE, *([Holds.PRIZE] if numbered else []))
        if not any(column.holds in of_a_game for column, _ in row):
            words = ", ".join(said if numbered else filter(None, [number, *said]))
            return Written(place, words, after_gap=True)
        # Merged cells are empty after their first row, and a repeated number means the same.
        repeated = numbered and number == above.get(Holds.NUMBER)
        goes_on = repeated or (bool(above) and not own)
        if not goes_on:
            above.clear()
            above.update(own)
        parts = [
            self._worded(column, cell)
            for column, cell in row
            if column.holds not in (Holds.TIME, Holds.NUMBER, Holds.OTHER)
            and not (goes_on and column.holds is Holds.GAME and cell == above.get(Holds.GAME))
        ]
        figure = re.findall(r"\d+", number)[0] + ". " if numbered and not goes_on else ""
        text = figure + "".join(["" if numbered else number, *parts]).lstrip(";: ")
        shown = ", ".join(filter(None, ["" if numbered else number, *said]))
        return Written(place, text, indent=int(goes_on), after_gap=True, shown=shown)

    def _worded(self, column: Column, cell: str) -> str:
        holds = column.holds
        if holds is Holds.GAME:
            cell = re.sub(r"^(\d\d)(?:[.,]0+)?$", r"\1-ball", cell)
        elif holds is Holds.SKIP and re.fullmatch(r"(?i)no?|false|0", cell):
            return ""
        elif holds in (Holds.WITHIN, Holds.WINNERS):
            cell = re.sub(r"[.,]0+$", "", cell)
            holds = holds if cell.isalnum() else Holds.CHOICES
        elif (sign := re.search("[£$€]", column.heading)) and re.fullmatch(_SUM, cell):
            cell = sign[0] + re.sub(r"(\.\d)$", r"\g<1>0", cell)
        return _WORDING[holds].format(cell=cell, stage=self._stage_in(column.heading))

    def _columns(self) -> list[Column]:
        full = [cells for _, cells in self._body if sum(map(bool, cells)) > 1]
        columns = []
        for at, cells in enumerate(zip_longest(*(cells for _, cells in self._body), fillvalue="")):
            if any(cells):
                filled = [cell for row in full if (cell := _cell(row, at))] or [
                    *filter(None, cells)
                ]
                column = Column(at, _cell(self._header, at))
                if at < MOST_COLUMNS:
                    column.holds = self._holds(column.heading, filled)
                columns.append(column)
        self._settle(columns)
        return columns

    def _holds(self, heading: str, cells: Cells) -> Holds:
        def mostly(test: Callable[[str], object]) -> bool:
            return sum(bool(test(cell)) for cell in cells) * 2 >= len(cells)

        suggested = _suggested(heading)
        has_patterns = mostly(self._has(Kind.PATTERN))
        if self._stage_in(heading) and suggested is not Holds.GAME and not has_patterns:
            return Holds.STAGE_PRIZE
        if suggested is Holds.WINNERS and not mostly(
            lambda cell: re.match(r"(?i)\d|all|every", cell)
        ):
            return Holds.OTHER
        if suggested and suggested in _WORDING and suggested not in _PLAY:
            return suggested
        if mostly(self._has(*CHOICES)) and not has_patterns:
            return Holds.CHOICES
        if suggested is Holds.OTHER:
            return suggested
        if mostly(lambda cell: re.match(rf"(?i)(?:\d{{4}}-\d\d-\d\d )?{TIME}", cell)) and mostly(
            lambda cell: not re.search(r"(?i)[a-z]{4}", cell)
        ):
            return Holds.TIME
        if has_patterns:
            return Holds.PATTERN
        if mostly(self._has(Kind.GAME)) and suggested is not Holds.NUMBER:
            return Holds.GAME
        if mostly(lambda cell: re.fullmatch(_NUMBER, cell)):
            return (
                Holds.PATTERN if suggested is Holds.PATTERN and len(cells[0]) > 3 else Holds.NUMBER
            )
        if mostly(self._has(Kind.MONEY)):
            return Holds.PRIZE
        if suggested is Holds.PATTERN or any(map(self._has(Kind.GAME), cells)):
            return suggested if suggested in _PLAY else Holds.OTHER
        return Holds.OTHER

    def _settle(self, columns: list[Column]) -> None:
        """What no column can tell by itself."""
        plays = [c for c in columns if c.holds in (*_PLAY, Holds.STAGE_PRIZE)]
        if not any(column.holds is not Holds.GAME for column in plays):
            # Its patterns may all be mistyped, and must then be reported.
            others = (c for c in columns if c.holds is Holds.OTHER)
            guess = [c for c in others if _suggested(c.heading) is Holds.GAME or len(columns) == 1]
            for column in guess[:1]:
                column.holds = Holds.PATTERN
        after = [c for c in columns if plays and c.at > plays[0].at]
        if not self._header and not any(column.holds is Holds.PRIZE for column in columns):
            for column in [c for c in after if c.holds in (Holds.OTHER, Holds.NUMBER)][:1]:
                column.holds = Holds.PRIZE
        stages = max(1, sum(column.holds is Holds.PATTERN for column in columns))
        prizes = [column for column in columns if column.holds is Holds.PRIZE]
        prizes.sort(key=lambda column: "prize" not in column.heading.lower())
        numbers = [column for column in columns if column.holds is Holds.NUMBER]
        for column in prizes[stages:] + numbers[1:]:
            column.holds = Holds.OTHER

    def _stage_in(self, heading: str) -> str | None:
        words = re.sub(r"(?i)prizes?|\(.*\)|[£$€]", "", heading).strip()
        return self._names.name_in(words) if words else None

    def _has(self, *kinds: Kind) -> Callable[[str], bool]:
        def has(cell: str) -> bool:
            pieces = pieces_of(cell[:LONGEST_CELL_SCANNED], self._names)
            return any(piece.kind in kinds for piece in pieces)

        return has


def _cell(cells: Cells, at: int) -> str:
    return cells[at] if at < len(cells) else ""
