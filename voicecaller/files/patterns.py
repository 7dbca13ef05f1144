"""Patterns drawn as 5x5 text grids: those shipped, the user's folder, and `--pattern FILE`."""

import re
from collections.abc import Iterable
from pathlib import Path

from voicecaller import folders
from voicecaller.errors import UserError
from voicecaller.files.text import read_text
from voicecaller.phrases.templates import spoken, words_of
from voicecaller.rules.cards import CENTRE
from voicecaller.rules.games import GAMES, LETTERS
from voicecaller.rules.patterns import STANDARD, Pattern, Shape

SIZE_LIMIT = 20_000
COVERED = "xX#*1\u00d7"
EMPTY = ".-_0oO\u00b7"
FREE = "fF"
_CORNERS = {0: "top left", 4: "top right", 20: "bottom left", 24: "bottom right"}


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
        return tuple(_named(name, game, known) for name in GAMES[game].stages)
    parts = [choice] if Path(choice).is_file() else choice.split(",")
    return tuple(_named(part.strip(), game, known) for part in parts)


def _named(name: str, game: str, known: list[Pattern]) -> Pattern:
    ours = [pattern for pattern in known if pattern.game == game]
    for pattern in ours:
        for said in (pattern.name, *pattern.spoken):
            if spoken(words_of(said)) == spoken(words_of(name)):
                return pattern
    if game == "75" and (Path(name).is_file() or Path(name).suffix):
        return _with(ours, read_pattern(Path(name)))[-1]
    names = ", ".join(pattern.name for pattern in ours)
    raise UserError(f"Game {game} has no pattern called {name!r}. Choose from: {names}.")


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
    for number, line in enumerate(read_text(path, "pattern file", SIZE_LIMIT).split("\n"), 1):
        cells = re.sub(r"(?i)free", "f", re.sub(r"[\s,;|\"]", "", line)).replace("\u2026", "...")
        key, colon, value = line.partition(":")
        if len(cells) == 5 and all(cell in COVERED + EMPTY + FREE for cell in cells):
            rows.append(cells)
        elif not cells or cells.upper() == LETTERS or re.match(r"\s*#.*[^\W\dxXoO_]", line):
            continue
        elif colon and key.strip().lower() in ("name", "also", "description", "version"):
            fields[key.strip().lower()] = " ".join(value.split())
        else:
            raise refuse(f"line {number} is not five squares, with X for covered and . for empty")
    if fields.get("version", "1") != "1":
        raise refuse("it is from a newer voicecaller")
    if not rows or len(rows) % 5:
        raise refuse(f"a grid has five rows, and it has {len(rows)}")
    grids = ["".join(rows[start : start + 5]) for start in range(0, len(rows), 5)]
    covered = [tuple(at for at, cell in enumerate(grid) if cell in COVERED) for grid in grids]
    if any(set(squares) <= {CENTRE} for squares in covered):
        raise refuse("a grid covers no number")
    stem = " ".join(re.split(r"[\s_-]+", path.stem.lower()))
    names = [fields.get("name", ""), *fields.get("also", "").split(","), stem]
    return Pattern(
        stem.replace(" ", "-"),
        "75",
        tuple(dict.fromkeys(filter(None, map(str.strip, names)))),
        fields.get("description") or " Or: ".join(map(_described, covered)),
        tuple(Shape(_place(squares) if len(grids) > 1 else "", squares) for squares in covered),
    )


def _place(squares: tuple[int, ...]) -> str:
    corners = [name for square, name in _CORNERS.items() if square in squares]
    return f"the {corners[0]} corner" if len(corners) == 1 else ""


def _described(squares: tuple[int, ...]) -> str:
    sentences = []
    for row in range(5):
        if letters := [LETTERS[square % 5] for square in squares if square // 5 == row]:
            sentences.append(
                f"Row {row + 1}: {'all' if len(letters) == 5 else ', '.join(letters)}."
            )
    return " ".join(sentences)
