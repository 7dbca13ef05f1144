"""Cards as JSON."""

import json
import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from voicecaller.files.cards_typed import (
    LABEL_HEADINGS,
    PLAYER_HEADINGS,
    Grid,
    TypedCard,
    ball_in,
    heading,
    turned,
)
from voicecaller.files.tables import TableError
from voicecaller.rules.cards import Card
from voicecaller.rules.layouts import CARD_LAYOUTS, DEFAULT, Layout

Fields = dict[str, object]  # By their headings.

VERSION = 1
FEWEST_NUMBERS = 6  # In a grid, however faulty.
GRID_KEYS = ("rows", "grid", "numbers", "squares", "cells", "columns", "card", "ticket", "board")
_LINE = re.compile(r"(row|line|col|column)\d$")
_NO_CARD = re.compile(r"(?i)call|draw|mark|pattern")
_NO_NAME = re.compile(r"(?i)(cards?|tickets?|players|residents|boards|grids|strips?|data|items)$")


def write_json(cards: Sequence[Card], set_number: int | None) -> bytes:
    entries = []
    for card in cards:
        player = {"player": card.player} if card.player else {}
        entry = {"label": card.label, **player, "rows": card.written_rows}
        entries.append(json.dumps(entry, ensure_ascii=False))
    theme = cards[0].layout.theme
    game = {"game": "theme", "theme": theme.name} if theme else {"game": cards[0].game}
    head = json.dumps({"version": VERSION, **game, "set": set_number})
    # One card to a line, so that people can read and edit the file.
    body = ",\n  ".join(entries)
    return f'{head.removesuffix("}")}, "cards": [\n  {body}\n]}}\n'.encode()


def read_json(text: str) -> list[TypedCard]:
    try:
        # Numbers stay text, to be judged like a spreadsheet's cells.
        data = json.loads(
            text, object_pairs_hook=_object, parse_int=str, parse_float=str, parse_constant=str
        )
        fields = _fields(data)
        if (version := fields.get("version") or str(VERSION)) not in (str(VERSION), f"{VERSION}.0"):
            raise TableError(
                f"Its version is {version!r:.20}, and this voicecaller reads version {VERSION}."
            )
        found = list(_found(data, "", outermost=True))
    except json.JSONDecodeError as error:
        raise TableError(
            f"It is not valid JSON at line {error.lineno}, column {error.colno}: {error.msg}."
        ) from None
    except RecursionError:
        raise TableError("Its JSON is nested too deeply.") from None
    if not found and fields.get("cards", data) != []:
        raise TableError('It has no list called "cards", nor any grid of numbers.')
    return [_typed(each, count, fields.get("game")) for count, each in enumerate(found, 1)]


class _Found(NamedTuple):
    grid: Grid
    fields: Fields
    holder: str  # The name that it was found under.


def _object(pairs: list[tuple[str, object]]) -> dict[str, object]:
    fields: Fields = {}
    for key, value in pairs:
        if fields.setdefault(heading(key), value) != value:
            raise TableError(f"It gives {key!r:.40} twice in one object, with different values.")
    return dict(pairs)


def _fields(data: object) -> Fields:
    return {heading(key): value for key, value in data.items()} if isinstance(data, dict) else {}


def _found(data: object, holder: str, outermost: bool = False) -> Iterator[_Found]:
    """Cards are known by their grids, since every program has its own names for the keys."""
    fields = _fields(data)
    grids = (_grid(fields[key]) for key in GRID_KEYS if key in fields and "cards" not in fields)
    if grid := next(filter(None, grids), None) or _grid(data):
        yield _Found(grid, fields, holder)
    elif isinstance(data, list):
        entries = [list(_found(entry, holder)) for entry in data]
        if any(entries) or outermost:
            for count, (entry, cards) in enumerate(zip(data, entries, strict=True), 1):
                if not cards and [] not in _fields(entry).values():
                    raise TableError(f'Entry {count} has no "rows", nor any grid of numbers.')
                yield from cards
    elif isinstance(data, dict):
        # The outermost "name" is more likely the evening's than a player's.
        names = [fields.get(key) for key in PLAYER_HEADINGS if not (outermost and key == "name")]
        holder = next((name for name in names if isinstance(name, str)), holder)
        is_entry = not outermost and not fields.keys().isdisjoint(LABEL_HEADINGS + PLAYER_HEADINGS)
        for key, value in data.items():
            if ("cards" in fields and heading(key) != "cards") or _NO_CARD.search(key):
                continue
            if is_entry and (grid := _grid(value)):
                yield _Found(grid, fields, holder)
            else:
                under = holder if _NO_NAME.search(key) else key
                yield from _found(value, under, outermost and heading(key) == "cards")


def _grid(data: object) -> Grid | None:
    """Rows or columns, in a list or under their names; or all the numbers in one list."""
    if fields := _fields(data):
        keys = [*DEFAULT.letters.lower()] if "b" in fields else sorted(filter(_LINE.match, fields))
        data = [fields.get(key) for key in keys]
    if not isinstance(data, list):
        return None
    rows = data if all(isinstance(row, list) for row in data) else [data]
    grid = [[_square(cell) for cell in row] for row in rows]
    cells = [cell for row in grid for cell in row]
    if any(isinstance(cell, list | dict) for cell in cells):
        return None
    # Lists that are each as long as a card are several cards.
    if len(grid) > 1 and len(grid[0]) > max(layout.columns for layout in CARD_LAYOUTS.values()):
        return None
    numbers = sum(isinstance(cell, str) and bool(ball_in(cell)) for cell in cells)
    texts = [["" if cell is None else str(cell) for cell in row] for row in grid]
    return texts if numbers >= FEWEST_NUMBERS else None


def _square(cell: object) -> object:
    """A square may be an object, such as {"number": 7, "marked": false}."""
    fields = _fields(cell)
    is_square = not any(isinstance(value, list | dict) for value in fields.values())
    return next((fields[key] for key in ("number", "value") if key in fields and is_square), cell)


def _typed(found: _Found, count: int, game: object) -> TypedCard:
    grid, fields, holder = found
    labels = (fields[key] for key in LABEL_HEADINGS if key in fields and not _grid(fields[key]))
    label = next(labels, None)
    if not isinstance(label, str | None):
        raise TableError(f"The label of entry {count} is neither text nor a number.")
    # A "name" that is the label may be the card's own.
    players = (key for key in PLAYER_HEADINGS if key != "name" or fields.get(key) != label)
    player = next((fields[key] for key in players if key in fields), holder)
    if not isinstance(player, str | None):
        raise TableError(f"The player of entry {count} is not a name.")
    if not label and not fields.keys() & {*PLAYER_HEADINGS}:
        label, player = holder, ""
    if len(grid) > len(grid[0]) and len(set(map(len, grid))) == 1 and len(grid[0]) == 3:
        grid = turned(grid)  # A ticket's columns.
    cells = tuple(cell for row in grid for cell in row)

    def likeness(layout: Layout) -> tuple[bool, ...]:
        sizes = len(layout.squares), layout.numbers_per_card
        return len(cells) in sizes, layout.name == game, layout.rows == len(grid)

    layout = max(CARD_LAYOUTS.values(), key=likeness)
    if layout.numbers_per_row and len(set(map(len, grid))) > 1:
        raise TableError(f"The rows of entry {count} differ in length.")
    return TypedCard(f"entry {count}", layout, label or None, cells, player or "")
