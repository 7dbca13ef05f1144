"""One pattern file: some fields, and 5x5 grids drawn as text."""

import re
from itertools import combinations
from math import comb

from voicecaller.files.tables import TableError
from voicecaller.printable import one_line
from voicecaller.rules.english import ENGLISH
from voicecaller.rules.layouts import DEFAULT
from voicecaller.rules.patterns import Pattern, Shape, card_lines, corner_squares
from voicecaller.rules.placing import FREEDOMS, MOVED, Squares, placings

VERSIONS = ("1", "2")  # Version 2 added the fields from "kind" on.
FIELDS = ("version", "name", "also", "description", "kind", "may be", "hard way", "times")
MOST_WAYS = 1_000  # A saved round holds every one.
LETTERS = DEFAULT.letters  # Grids are drawn for this game alone.
(CENTRE,) = DEFAULT.free_squares
COVERED = "xX#*1\u00d7\u25a0\u25cf\u2588"
EMPTY = ".-_0oO\u00b7\u2013\u2014\u25a1\u25cb"
FREE = "fF"
_CORNERS = dict(zip(corner_squares(DEFAULT), map(str, ENGLISH["parts"]["corners"]), strict=True))
_LINES = {line.squares: line for line in card_lines(DEFAULT)}
_WORDS = ENGLISH["grids"]


def parse_pattern(text: str, file_stem: str) -> Pattern:
    """Raises TableError."""
    fields, grids = _fields_and_grids(text)
    freedoms, hard_way, times = _freedoms(fields), _is_hard_way(fields), _times(fields)
    if MOVED in freedoms and any(grid[CENTRE] in FREE for grid in grids):
        raise TableError("a shape that is moved cannot show FREE. Draw the centre as X or a dot")
    drawn = [tuple(at for at, cell in enumerate(grid) if cell in COVERED) for grid in grids]
    if any(set(squares) <= {CENTRE} for squares in drawn):
        raise TableError("a grid covers no number")
    ways = _ways(placings(DEFAULT, drawn, freedoms), hard_way, times)
    is_line = bool(freedoms) and all(way in _LINES for way in ways)
    shapes = (
        _LINES[way] if is_line else Shape(_place(way) if len(ways) > 1 else "", way) for way in ways
    )
    description = [
        _WORDS["between_grids"].join(map(_described, drawn)),
        *(_WORDS[freedom] for freedom in freedoms),
        *[ENGLISH["variations"]["hard-way"]["description"]] * hard_way,
        *[_WORDS["times"].format(times=times)] * (times > 1),
    ]
    stem = " ".join(re.split(r"[\s_-]+", one_line(file_stem).lower()))
    names = [fields.get("name", ""), *fields.get("also", "").split(","), stem]
    return Pattern(
        stem.replace(" ", "-"),
        DEFAULT.name,
        tuple(dict.fromkeys(filter(None, map(str.strip, names)))),
        fields.get("description") or " ".join(description),
        tuple(shapes),
        int(is_line),
        fields.get("kind", "").lower() or ENGLISH["kinds"]["unstated"],
    )


def _fields_and_grids(text: str) -> tuple[dict[str, str], list[str]]:
    """A grid has one character to a square."""
    fields: dict[str, str] = {}
    rows: list[str] = []
    blanks: list[int] = []  # How many rows come before each empty row of a spreadsheet.
    for number, line in enumerate(text.replace("\xa0", " ").split("\n"), 1):
        cells = _cells(line)
        field = re.fullmatch(r"(?s)\W*(\w+(?:[ -]\w+)?)\s*:(.*)", line)
        is_square = [cell in COVERED + EMPTY + FREE for cell in cells]
        if len(cells) == 5 and all(is_square):
            rows.append(cells)
        elif not cells and len(re.findall(r"[,;\t]", line)) >= 4:
            blanks.append(len(rows))
        elif line.lstrip(' \t"').startswith("#") and (cells == "#" or not all(is_square)):
            continue
        elif field and (name := field[1].lower().replace("-", " ")) in FIELDS:
            earlier = f"{fields.get(name, '')} " * (name == "may be")
            fields[name] = earlier + one_line(field[2]).strip(',;" ')
            if name == "version" and fields[name] not in VERSIONS:
                raise TableError("it is from a newer voicecaller")
        elif cells and cells.upper() != LETTERS and (rows or not _is_title(line)):
            fault = f"line {number} is not five squares, with X for covered and . for empty"
            raise TableError(fault + f". The fields are: {', '.join(FIELDS)}" * bool(field))
        elif re.search(rf"(?i)\b(may|can) be ({'|'.join(FREEDOMS)})", line):
            raise TableError(f'line {number} needs a colon, as in "may be: moved"')
    hint = "A row with nothing covered needs five dots"
    if len(rows) + len(blanks) == 5:
        for at in reversed(blanks):
            rows.insert(at, ".....")
    elif any(at % 5 for at in blanks):
        raise TableError(f"an empty row may be part of a grid or a gap between two. {hint}")
    if not rows or len(rows) % 5:
        raise TableError(f"a grid has five rows, and it has {len(rows)}. {hint}")
    grids = ["".join(rows[start : start + 5]) for start in range(0, len(rows), 5)]
    if any(cell in FREE and at != CENTRE for grid in grids for at, cell in enumerate(grid)):
        raise TableError("FREE is the centre square and no other")
    return fields, grids


def _freedoms(fields: dict[str, str]) -> list[str]:
    words = set(re.findall(r"\w+", fields.get("may be", "").lower())) - {"and", "or"}
    if strange := words.difference(FREEDOMS):
        raise TableError(f"a shape may be moved, turned or mirrored, not {min(strange)[:40]!r}")
    return [freedom for freedom in FREEDOMS if freedom in words]


def _is_hard_way(fields: dict[str, str]) -> bool:
    if (answer := fields.get("hard way", "no").lower()) not in ("yes", "no"):
        raise TableError('"hard way" must be yes or no')
    return answer == "yes"


def _times(fields: dict[str, str]) -> int:
    if not re.fullmatch("[1-9]", times := fields.get("times", "1")):
        raise TableError('"times" must be a number from 1 to 9')
    return int(times)


def _ways(places: list[Squares], hard_way: bool, times: int) -> list[Squares]:
    places = [way for way in places if way != (CENTRE,) and not (hard_way and CENTRE in way)]
    if not places:
        raise TableError("it cannot be won the hard way, as it always covers the free square")
    if len(places) < times:
        raise TableError(f"it asks for the shape {times} times, but has {len(places)} to choose")
    if comb(len(places), times) > MOST_WAYS:
        raise TableError(f"it has more than {MOST_WAYS:,} ways to win, which is the limit")
    unions = (tuple(sorted(set().union(*some))) for some in combinations(places, times))
    return list(dict.fromkeys(unions))


def _cells(line: str) -> str:
    """One character to a square. A spreadsheet leaves its empty squares blank."""
    line = re.sub(r"(?i)free", "f", line.replace('"', "")).replace("\u2026", "...")
    cells = [cell.strip() for cell in re.split(r"[,;\t]", line)]
    if len(cells) >= 5 and any(cells) and not any(cells[5:]) and max(map(len, cells)) == 1:
        return "".join(cell or "." for cell in cells[:5])
    return re.sub(r"[\s,;|\u200b]", "", line)


def _is_title(line: str) -> bool:
    """Words, and so neither a mistyped row nor a mistyped field."""
    return ":" not in line and len(set(re.findall(r"[^\W\d_xo]", line.lower()))) > 2


def _place(squares: Squares) -> str:
    for corner, name in _CORNERS.items():
        reach = max(max(abs(at // 5 - corner // 5), abs(at % 5 - corner % 5)) for at in squares)
        if corner in squares and reach <= 2:
            return name
    return ""


def _described(squares: Squares) -> str:
    sentences = []
    for row in range(5):
        if letters := [LETTERS[square % 5] for square in squares if square // 5 == row]:
            wording = _WORDS["whole_row" if len(letters) == 5 else "row"]
            sentences.append(wording.format(number=row + 1, letters=", ".join(letters)))
    return " ".join(sentences)
