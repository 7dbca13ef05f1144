"""Patterns drawn as 5x5 text grids: those shipped, the user's folder, and `--pattern FILE`."""

import os
import re
from collections.abc import Iterable
from pathlib import Path

from voicecaller import folders
from voicecaller.errors import UserError
from voicecaller.files.text import read_text
from voicecaller.phrases.templates import spoken, words_of
from voicecaller.printable import one_line
from voicecaller.rules.english import ENGLISH
from voicecaller.rules.layouts import DEFAULT, LAYOUTS
from voicecaller.rules.patterns import STANDARD, Pattern, Shape, corner_squares

SIZE_LIMIT = 20_000
LETTERS = DEFAULT.letters  # Grids are drawn for this game alone.
(CENTRE,) = DEFAULT.free_squares
COVERED = "xX#*1\u00d7\u25a0\u25cf\u2588"
EMPTY = ".-_0oO\u00b7\u2013\u2014\u25a1\u25cb"
FREE = "fF"
FIELDS = ("name", "also", "description", "version")
_NEEDLESS_WORDS = {"a", "an", "the", "any", "for", "letter", "straight"}
_CORNERS = dict(zip(corner_squares(DEFAULT), map(str, ENGLISH["parts"]["corners"]), strict=True))


def known_patterns(home: Path | None = None) -> tuple[list[Pattern], list[str]]:
    """Every pattern, and what is wrong with each of the user's files that was left out."""
    patterns, problems = list(STANDARD), []
    for folder in filter(None, (folders.PACKAGE, home)):
        for path in sorted(folder.glob("patterns/[!.]*.[tT][xX][tT]")):
            try:
                patterns = _with(patterns, read_pattern(path))
            except UserError as error:
                problems.append(str(error))
    return patterns, problems


def choose_patterns(choice: str | None, game: str, known: list[Pattern]) -> tuple[Pattern, ...]:
    """The stages that `--pattern` asks for: names or files, with commas between."""
    if choice is None:
        return tuple(named_pattern(name, game, known) for name in LAYOUTS[game].stages)
    parts = [choice] if os.path.isfile(os.path.expanduser(choice)) else choice.split(",")
    return tuple(named_pattern(part.strip(), game, known) for part in parts)


def find_pattern(name: str, game: str, known: Iterable[Pattern]) -> Pattern | None:
    """The game's pattern that people call this."""
    ours = [pattern for pattern in known if pattern.game == game]
    # A pattern's own name comes first: it may also be one of the things another is called.
    sayings = [(pattern.name, pattern) for pattern in ours]
    sayings += [(said, pattern) for pattern in ours for said in pattern.spoken]
    # Each game has its own word for a full card, and people mix them up.
    full = ["house", *(said for each in STANDARD if each.whole_card for said in each.spoken)]
    sayings += [(said, pattern) for pattern in ours if pattern.whole_card for said in full]
    for ignored in (set(), _NEEDLESS_WORDS):
        wanted = _words(name, ignored)
        for said, pattern in sayings:
            if wanted and _words(said, ignored) == wanted:
                return pattern
    return None


def _words(name: str, ignored: set[str]) -> list[str]:
    return [word for word in spoken(words_of(name)) if word not in ignored]


def named_pattern(name: str, game: str, known: list[Pattern]) -> Pattern:
    """One stage, by its name or its file."""
    is_path = os.sep in name or name.lower().endswith((".txt", ".csv", ".tsv"))
    if not is_path and (found := find_pattern(name, game, known)):
        return found
    ours = [pattern for pattern in known if pattern.game == game]
    path = Path(os.path.expanduser(name))
    if game == DEFAULT.name and (is_path or os.path.isfile(path)):
        return _with(ours, read_pattern(path))[-1]
    if is_path:
        raise UserError(f"A pattern file such as {name} works only in {DEFAULT.title}.")
    names = ", ".join(pattern.name for pattern in ours)
    title = LAYOUTS[game].title.capitalize()
    raise UserError(f"{title} has no pattern called {name[:80]!r}. Choose from: {names}.")


def _with(patterns: Iterable[Pattern], added: Pattern) -> list[Pattern]:
    """A user's pattern replaces a shipped grid of the same name, but never one of the rules'."""
    if any(pattern.name == added.name for pattern in STANDARD):
        raise UserError(f"A pattern file cannot be called {added.name}: rename it.")
    return [*(pattern for pattern in patterns if pattern.name != added.name), added]


def read_pattern(path: Path) -> Pattern:
    def refuse(reason: str) -> UserError:
        return UserError(f"The pattern file {path} cannot be used: {reason}.")

    fields: dict[str, str] = {}
    rows: list[str] = []
    blanks: list[int] = []  # How many rows come before each empty row of a spreadsheet.
    for number, line in enumerate(read_text(path, "pattern file", SIZE_LIMIT).split("\n"), 1):
        cells = _cells(line)
        field = re.fullmatch(r"(?s)\W*(\w+)\s*:(.*)", line)
        is_square = [cell in COVERED + EMPTY + FREE for cell in cells]
        if len(cells) == 5 and all(is_square):
            rows.append(cells)
        elif not cells and len(re.findall(r"[,;\t]", line)) >= 4:
            blanks.append(len(rows))
        elif line.lstrip(' \t"').startswith("#") and (cells == "#" or not all(is_square)):
            continue
        elif field and field[1].lower() in FIELDS:
            fields[field[1].lower()] = one_line(field[2]).strip(',;" ')
        elif cells and cells.upper() != LETTERS and (rows or not _is_title(line)):
            raise refuse(f"line {number} is not five squares, with X for covered and . for empty")
    if fields.get("version", "1") != "1":
        raise refuse("it is from a newer voicecaller")
    hint = "A row with nothing covered needs five dots"
    if len(rows) + len(blanks) == 5:
        for at in reversed(blanks):
            rows.insert(at, ".....")
    elif any(at % 5 for at in blanks):
        raise refuse(f"an empty row may be part of a grid or a gap between two. {hint}")
    if not rows or len(rows) % 5:
        raise refuse(f"a grid has five rows, and it has {len(rows)}. {hint}")
    grids = ["".join(rows[start : start + 5]) for start in range(0, len(rows), 5)]
    if any(cell in FREE and at != CENTRE for grid in grids for at, cell in enumerate(grid)):
        raise refuse("FREE is the centre square and no other")
    covered = [tuple(at for at, cell in enumerate(grid) if cell in COVERED) for grid in grids]
    if any(set(squares) <= {CENTRE} for squares in covered):
        raise refuse("a grid covers no number")
    stem = " ".join(re.split(r"[\s_-]+", one_line(path.stem).lower()))
    names = [fields.get("name", ""), *fields.get("also", "").split(","), stem]
    return Pattern(
        stem.replace(" ", "-"),
        DEFAULT.name,
        tuple(dict.fromkeys(filter(None, map(str.strip, names)))),
        fields.get("description")
        or ENGLISH["grids"]["between_grids"].join(map(_described, covered)),
        tuple(Shape(_place(squares) if len(grids) > 1 else "", squares) for squares in covered),
        kind=ENGLISH["kinds"]["unstated"],
    )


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


def _place(squares: tuple[int, ...]) -> str:
    for corner, name in _CORNERS.items():
        reach = max(max(abs(at // 5 - corner // 5), abs(at % 5 - corner % 5)) for at in squares)
        if corner in squares and reach <= 2:
            return name
    return ""


def _described(squares: tuple[int, ...]) -> str:
    sentences = []
    for row in range(5):
        if letters := [LETTERS[square % 5] for square in squares if square // 5 == row]:
            wording = ENGLISH["grids"]["whole_row" if len(letters) == 5 else "row"]
            sentences.append(wording.format(number=row + 1, letters=", ".join(letters)))
    return " ".join(sentences)
