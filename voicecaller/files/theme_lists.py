"""A theme's items from a list, typed as text or kept in a spreadsheet."""

import re
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from statistics import mean

from voicecaller.files.cards_typed import heading
from voicecaller.files.tables import Row, TableError, rows_of, word_rows
from voicecaller.files.text import notice, read_bytes, read_text
from voicecaller.files.theme_media import CLIPS, PICTURES
from voicecaller.files.workbooks import SUFFIXES as WORKBOOKS
from voicecaller.files.workbooks import named_sheets
from voicecaller.printable import one_line
from voicecaller.rules.themes import FEWEST_ITEMS, MOST_ITEMS, Item

Placed = tuple[str, Item]  # With where it was found, such as "line 4".

SPREADSHEETS = (".csv", ".tsv", *WORKBOOKS)
SUFFIXES = (".txt", ".md", *SPREADSHEETS)
TEXT_LIMIT = 200_000
WORKBOOK_LIMIT = 5_000_000
TOO_MANY = f"It has more than {MOST_ITEMS} items, which is the limit."
_HEADINGS = {  # For each, the likelier come first.
    "name": ("item", "word", "answer", "song", "songtitle", "tune", "title", "name", "itemname"),
    "clue": ("clue", "hint", "question", "riddle", "definition", "description", "prompt"),
    "file": ("picture", "image", "photo", "clip", "sound", "audio", "file", "filename"),
}
_BULLET = r"[-*\u2022\u00b7\u2013]\s+"
_COUNT = r"\(?\d{1,3}[.):]\s*(?=[^\s\d])|\(?\d{1,3}[.)]\s+"


def read_list(path: Path) -> list[Placed]:
    """Raises TableError."""
    suffix = path.suffix.lower()
    if suffix in WORKBOOKS:
        sheets = [
            each for each in named_sheets(read_bytes(path, "theme", WORKBOOK_LIMIT)) if each[1]
        ]
        name, rows = max(sheets, key=lambda each: len(each[1]) >= FEWEST_ITEMS, default=("", []))
        if len(sheets) > 1:
            notice(f"A theme is one sheet, so only the sheet {name} was read.")
    else:
        text = read_text(path, "theme", TEXT_LIMIT)
        rows = word_rows(text) if suffix in SPREADSHEETS else rows_of(_typed_cells(text))
    if len(rows) > 2 * MOST_ITEMS:
        raise TableError(TOO_MANY)
    rows = [replace(row, cells=list(map(one_line, row.cells))) for row in rows]
    rows = [row for row in rows if _says_something(row)]
    if len(rows) == 1:  # They are all on one line.
        names = (name for cell in rows[0].cells for name in re.split(r"[,;]", cell))
        return [(rows[0].place, Item(name.strip())) for name in names if name.strip()]
    return list(_items(rows, path.parent))


def _typed_cells(text: str) -> Iterator[tuple[str, list[str]]]:
    """A dash or a comma may be part of an item, so it parts a clue only if most lines have one."""
    marks = rf"^\s*(?:{_BULLET})?(?:{_COUNT})?"
    lines = [re.sub(marks, "", line).replace("**", "").strip() for line in text.split("\n")]
    filled = list(filter(None, lines))
    usual = [
        mark
        for mark in (r":\s", r"\s[-=\u2013\u2014]\s|\u2014", ";", ",")
        if 2 * sum(bool(re.search(mark, line)) for line in filled) > len(filled) > 1
    ]
    for number, line in enumerate(lines, 1):
        if re.search(r"[\t|]", line):
            cells = re.split(r"\t+|\|", line.strip("|"))
        else:
            cells = re.split(usual[0] if usual else r":\s", line, maxsplit=1)
        yield f"line {number}", cells


def _says_something(row: Row) -> bool:
    """It is not a comment or a rule."""
    text = "".join(row.cells)
    return not re.match(r"#(?!\d)|sep=.?$|[-=_*:. ]*$|```", text)


def _items(rows: list[Row], folder: Path) -> Iterator[Placed]:
    rows, columns = _under_header(rows) or _without_header(_without_titles(rows))
    clued = []
    for row in rows:
        name, clue, *files = (row.cells[at] if 0 <= at < len(row.cells) else "" for at in columns)
        item = Item(name, clue)
        for file in filter(None, files):
            kind = "clip" if Path(file).suffix.lower() in CLIPS else "picture"
            item = replace(item, **{kind: str((folder / file).absolute())})
        if item != Item(""):
            clued += [(row.place, item)] * bool(clue)
            yield row.place, item
    if clued and 2 * len(clued) < len(rows):
        place, item = clued[0]
        notice(f"On {place}, the item is {item.name!r:.70}, and {item.clue!r:.70} is its clue.")


def _under_header(rows: list[Row]) -> tuple[list[Row], list[int]] | None:
    """The rows of items, and the columns of the name, the clue and any files."""
    for count, row in enumerate(rows[:FEWEST_ITEMS]):
        names = [heading(cell).removesuffix("s") for cell in row.cells]
        found = {
            kind: [names.index(name) for name in wanted if name in names]
            for kind, wanted in _HEADINGS.items()
        }
        body = [each for each in rows[count + 1 :] if each.cells != row.cells]
        is_table = sum(map(bool, names)) > 1 and sum(len(each.cells) > 1 for each in body)
        # Alone, and further down, "Song" is an item.
        if not (found["name"] or (found["clue"] and is_table)) or (count and not is_table):
            continue
        files = [at for at in range(len(names)) if at in found["file"] or _holds_files(body, at)]
        others = (at for at in _columns_of_words(body) if at not in (*found["clue"], *files))
        columns = [next(iter(found["name"] or others), -1), next(iter(found["clue"]), -1), *files]
        for at in set(_columns_of_words(body)).intersection(range(len(names))) - {*columns}:
            notice(
                f"The column {row.cells[at]!r:.40} is ignored. A column of clues is headed Clue."
            )
        if not is_table:
            notice(f"{row.cells[-1]!r} on {row.place} is taken as a heading, not an item.")
            return _without_header(body)
        return body, columns
    return None


def _without_titles(rows: list[Row]) -> list[Row]:
    """A title stands apart from the list, ends in a colon, or names the game."""
    gaps = [at for at, row in enumerate(rows) if at and row.after_gap]
    apart = gaps[0] if len(gaps) * 4 < len(rows) and gaps and gaps[0] <= 2 else 0
    kept = []
    for at, row in enumerate(rows):
        text = " ".join(filter(None, row.cells))
        names_the_game = not at and re.search(r"(?i)\bbingo\b|^(theme|title) .", text)
        if (at < apart and text in row.cells) or text.endswith(":") or names_the_game:
            notice(f"{text!r:.70} on {row.place} is taken as a heading, not an item.")
        else:
            kept.append(row)
    return kept


def _without_header(rows: list[Row]) -> tuple[list[Row], list[int]]:
    counts = [re.match(r"(\d+)\s+(?=\S)", row.cells[0]) for row in rows]
    if [int(each[1]) for each in counts if each] == [*range(1, len(rows) + 1)]:
        rows = [replace(row, cells=[row.cells[0].split(" ", 1)[1], *row.cells[1:]]) for row in rows]
    files = [at for at in _columns_of_words(rows) if _holds_files(rows, at)]
    words = [at for at in _columns_of_words(rows) if at not in files]
    if len(words) > 2:
        raise TableError(
            f"It has {len(words)} columns of words. Put one item on each row, "
            "and head the columns Item and Clue."
        )
    lengths = [mean(map(len, _column(rows, at))) for at in words]
    if (
        len(words) == 2
        and lengths[0] > 2 * lengths[1]
        and len(_column(rows, words[1])) == len(rows)
    ):
        notice("The longer words come first, so they are taken as the clues.")
        words.reverse()
    return rows, [*(*words, -1, -1)[:2], *files]


def _column(rows: list[Row], at: int) -> list[str]:
    return [row.cells[at] for row in rows if at < len(row.cells) and row.cells[at]]


def _columns_of_words(rows: list[Row]) -> list[int]:
    """Those that hold anything, but for one that only counts the rows."""
    used = [
        at for at in range(max((len(row.cells) for row in rows), default=0)) if _column(rows, at)
    ]
    counting = [*map(str, range(1, len(rows) + 1))]
    rest = [at for at in used if [cell.rstrip(".") for cell in _column(rows, at)] != counting]
    return rest or used


def _holds_files(rows: list[Row], at: int) -> bool:
    cells = _column(rows, at)
    return bool(cells) and all(cell.lower().endswith((*PICTURES, *CLIPS)) for cell in cells)
