"""A programme as a coordinator types it: a game or a break on each line."""

import csv
import os
import re
from collections.abc import Iterator, Sequence
from itertools import pairwise
from pathlib import Path

from voicecaller.errors import UserError
from voicecaller.files.cards_typed import heading
from voicecaller.files.patterns import find_pattern, named_pattern
from voicecaller.files.text import notice, read_text
from voicecaller.phrases.numbers import spell
from voicecaller.printable import one_line
from voicecaller.rules.layouts import DEFAULT, LAYOUTS, Layout
from voicecaller.rules.patterns import Pattern
from voicecaller.rules.programme import Fixture, Interval, Programme

VERSION = 1
SIZE_LIMIT = 100_000
MOST_ENTRIES = 100
LONGEST_LINE = 300
LONGEST_PRIZE = 120
COLUMNS = ("game", "pattern", "prize")
NOT_TEXT = (".doc", ".docx", ".odt", ".rtf", ".pages", ".pdf", ".xls", ".xlsx", ".ods", ".numbers")
EXAMPLE = '"75-ball: four corners; prize: a box of fudge"'

_DASH = "\u2010-\u2015\\-"
_COMMENT = re.compile(r"(?:^|\s)#(?!\d)|^//")
_ORDINALS = "first|second|third|fourth|fifth|sixth|seventh|eighth|ninth|tenth|last|final"
_NUMBERS = "one|two|three|four|five|six|seven|eight|nine|ten"
# Bullets, times of day and numbering. A number that is a game's name is no numbering.
_LIST_MARKS = re.compile(
    rf"""(?ix)(?:
        [\W_]+
        | o\s
        | \d\d?[:.]\d\d\b(?!\W*ball)(?:\s?[ap]\.?m\b)? | \d\d?\s?[ap]\.?m\b
        | (?:game|round|no)\W*(?!\d+[\s{_DASH}]*ball)(?:\d+|{_NUMBERS})\b
        | (?:the\s)?(?:\d+(?:st|nd|rd|th)|{_ORDINALS})\b(?:\s(?:game|round))?
        | (?!(?:{"|".join(LAYOUTS)})\b)\d+\b(?![\s{_DASH}]*(?:ball|line|corner|min))
        | \d+[.)](?=\s?\w)
        | (?:[a-z]|[ivx]+)[.)]\s
    )*"""
)
_LIST_ITEM = re.compile(r"(?i)(?:game )?\d\d?[.):]|[-*\u2022] \w")
_FIELD_NAME = re.compile(r"(?i)\b(?:game|patterns?|stages?) ?:")
_BREAK = re.compile(
    r"(?i).*\b(?:break|interval|intermission)\b"
    r"|(?:afternoon )?(?:tea|coffee|lunch|supper|refreshments|pause)\b"
)
_PRIZE = re.compile(
    rf"(?i)\b(?:(no )|first |top |star )?prizes?\b(?: is\b| are\b)?[\s:=,;{_DASH}]*"
)
_BETWEEN_STAGES = re.compile(r"(?i)[,;+&>\u2192]|/(?!\S+\.\w)|\b(?:and|then|followed by)\b")
_AROUND = " ,;:.!|=()[]\"'\u201c\u201d-\u2013\u2014"


def read_programme(path: Path, patterns: Sequence[Pattern], default: Layout = DEFAULT) -> Programme:
    """`default` is the game of a programme that lists only patterns."""
    lines = list(_lines(path))
    names_games = any(_game(_unmarked(line))[0] for _, line in lines)
    reader = _LineReader(path.parent, list(patterns), None if names_games else default)
    entries: list[Fixture | Interval] = []
    for number, line in lines:
        try:
            if entry := reader.entry(line, may_be_title=not entries):
                entries.append(entry)
            else:
                notice(f"Line {number} of the programme {path} is taken as a title: {line}")
            if len(entries) > MOST_ENTRIES:
                raise UserError(f"It goes past the limit of {MOST_ENTRIES} games and breaks.")
        except UserError as error:
            raise _refusal(path, number, str(error)) from None
    if not any(isinstance(entry, Fixture) for entry in entries):
        raise UserError(f"The programme {path} has no games. Type one to a line, as in {EXAMPLE}.")
    return tuple(entries)


def _refusal(path: Path, line: int, reason: str) -> UserError:
    return UserError(f"The programme {path} cannot be used, because of line {line}. {reason}")


def _lines(path: Path) -> Iterator[tuple[int, str]]:
    """Each line that says something, with its number."""
    if path.suffix.lower() in NOT_TEXT:
        raise UserError(f"Save the programme {path} as plain text or CSV, and give that file.")
    for number, raw in _in_words(read_text(path, "programme", SIZE_LIMIT).split("\n")):
        line = one_line(_COMMENT.split(raw.strip(), maxsplit=1)[0])
        if len(line) > LONGEST_LINE:
            raise _refusal(path, number, f"It is longer than {LONGEST_LINE} characters.")
        if version := re.fullmatch(r"(?i)\W*version\W*(\d+)(?:\.0)?\W*", line):
            if int(version[1]) > VERSION:
                raise _refusal(path, number, "That version is from a newer voicecaller.")
        elif any(map(str.isalnum, line)):
            yield number, line


def _in_words(lines: list[str]) -> Iterator[tuple[int, str]]:
    """A spreadsheet's rows, as they would have been typed. Other lines stay as they are."""
    for number, line in enumerate(lines, 1):
        for separator in ",;\t|":
            header = [heading(cell).removesuffix("s") for cell in line.split(separator)]
            if len(set(header) & set(COLUMNS)) > 1:
                rows = csv.reader(
                    (f"{row}\n" for row in lines[number:]),
                    delimiter=separator,
                    skipinitialspace=True,
                )
                start = number + 1
                for cells in rows:
                    yield start, _row_in_words(header, list(map(one_line, cells)))
                    start = number + rows.line_num + 1
                return
        # A column of lines is saved in quotes, with empty cells beside it.
        quoted = re.fullmatch(r'"((?:[^"]|"")*)"', line.strip(",; \t"))
        yield number, quoted[1].replace('""', '"') if quoted else line


def _row_in_words(header: list[str], cells: list[str]) -> str:
    row = dict(zip(header, cells, strict=False))
    game, pattern, prize = (row.get(column, "") for column in COLUMNS)
    if _COMMENT.match("".join(cells)) or not (game or pattern):
        return " ".join(cells)
    if not _game(game)[0]:  # The column may only number the games.
        others = (cell for name, cell in row.items() if name not in COLUMNS and not cell.isdigit())
        game = next((cell for cell in others if _game(cell)[0]), game)
    return f"{game}: {pattern}; prize: {prize}"


def _unmarked(line: str) -> str:
    return _FIELD_NAME.sub("", _LIST_MARKS.sub("", line, count=1)).lstrip()


def _game(text: str) -> tuple[Layout | None, str]:
    """The game that the text names, and the text without it."""
    for layout in LAYOUTS.values():
        if layout.has_cards:
            words = spell(layout.top).replace(" ", f"[ {_DASH}]?")
            name = rf"\b(?:{layout.name}|{words})[ {_DASH}]*balls?\b|^{layout.name}\b(?! ?min)"
        else:
            name = rf"^(?:the |a )?(?:computer )?{layout.name}\b(?: against the computer)?"
        if found := re.search(rf"(?i)(?:{name})(?: bingo\b| game\b)?", _PRIZE.split(text)[0]):
            return layout, f"{text[: found.start()]};{text[found.end() :]}"
    return None, text


class _LineReader:
    def __init__(self, folder: Path, patterns: list[Pattern], default: Layout | None) -> None:
        self._folder = folder
        self._patterns = patterns
        self._default = default

    def entry(self, line: str, may_be_title: bool) -> Fixture | Interval | None:
        """None for a title."""
        layout, text = _game(_unmarked(line))
        may_be_title = may_be_title and not _LIST_ITEM.match(line)
        names, prize = self._without_prize(text)
        if not layout:
            if unknown := re.search(rf"(?i)\b\w+[ {_DASH}]*ball\b(?<=\d.ball)", names):
                games = ", ".join(each.title for each in LAYOUTS.values())
                raise UserError(f"There is no game called {unknown[0]}. Choose from: {games}.")
            is_heading = re.search(r"(?i)\b(?:bingo|program(?:me)?)\b", names)
            if not prize and not self._names_a_pattern(names):
                if _BREAK.match(names) and not (may_be_title and is_heading):
                    return Interval()
                if may_be_title:
                    return None
        if not (layout := layout or self._default):
            raise UserError(f'It names no game. Type a line such as {EXAMPLE}, or "break".')
        return Fixture(self._stages(names, layout), prize)

    def _without_prize(self, text: str) -> tuple[str, str | None]:
        if not (mark := _PRIZE.search(text)):
            return text, None
        names, prize = text[: mark.start()], text[mark.end() :]
        if re.search(r"(?i)\bprize ?[:=]", prize):
            raise UserError('It has two prizes. Put both after one "prize:", in your own words.')
        if names.rstrip().endswith("(") and ")" in prize:
            prize, _, after = prize.rpartition(")")
            names += f";{after}"
        first, _, last = prize.rpartition(";")
        if mark[1]:
            names, prize = f"{names};{prize}", ""
        elif first and not _parts(names) and self._names_a_pattern(last):
            names, prize = f"{names};{last}", first
        prize = prize.strip(" ,;.|")
        if len(prize) > LONGEST_PRIZE:
            raise UserError(f"Its prize is longer than {LONGEST_PRIZE} characters.")
        return names, prize if any(map(str.isalnum, prize)) and prize.lower() != "none" else None

    def _names_a_pattern(self, names: str) -> bool:
        parts = _parts(names)
        return any(find_pattern(part, game, self._patterns) for part in parts for game in LAYOUTS)

    def _stages(self, names: str, layout: Layout) -> tuple[Pattern, ...]:
        # A pattern's own name may hold an "and".
        if whole := find_pattern(names.strip(_AROUND), layout.name, self._patterns):
            return (whole,)
        stages = tuple(self._pattern(name, layout) for name in _parts(names) or layout.stages)
        for earlier, later in pairwise(stages):
            if not later.outgrows(earlier):
                raise UserError(
                    f"On one draw, {later.title} cannot follow {earlier.title}, since each stage "
                    "must be bigger than the last. Change their order, or give each its own line."
                )
        return stages

    def _pattern(self, name: str, layout: Layout) -> Pattern:
        if found := find_pattern(name, layout.name, self._patterns):
            return found
        beside = self._folder / name
        try:
            choice = os.path.abspath(beside) if os.path.isfile(beside) else name
            return named_pattern(choice, layout.name, self._patterns)
        except UserError as error:
            raise UserError(f'{error} A prize needs "prize:" before it.') from None


def _parts(names: str) -> list[str]:
    parts = (part.strip(_AROUND) for part in _BETWEEN_STAGES.split(names))
    return list(filter(None, parts))
