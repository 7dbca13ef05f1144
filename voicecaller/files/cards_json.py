"""Cards as JSON."""

import json
from collections.abc import Iterator, Sequence

from voicecaller.files.cards_typed import LABEL_HEADINGS, TypedCard, heading
from voicecaller.files.tables import TableError
from voicecaller.rules.cards import Card
from voicecaller.rules.layouts import CARD_LAYOUTS, Layout

VERSION = 1


def write_json(cards: Sequence[Card], set_number: int | None) -> bytes:
    entries = []
    for card in cards:
        player = {"player": card.player} if card.player else {}
        entry = {"label": card.label, **player, "rows": card.rows}
        entries.append(json.dumps(entry, ensure_ascii=False))
    head = json.dumps({"version": VERSION, "game": cards[0].game, "set": set_number})
    # One card to a line, so that people can read and edit the file.
    body = ",\n  ".join(entries)
    return f'{head.removesuffix("}")}, "cards": [\n  {body}\n]}}\n'.encode()


def read_json(text: str) -> Iterator[TypedCard]:
    try:
        # Numbers stay text, to be judged like a spreadsheet's cells.
        data = json.loads(
            text, object_pairs_hook=_fields, parse_int=str, parse_float=str, parse_constant=str
        )
    except json.JSONDecodeError as error:
        raise TableError(
            f"It is not valid JSON at line {error.lineno}, column {error.colno}: {error.msg}."
        ) from None
    except RecursionError:
        raise TableError("Its JSON is nested too deeply.") from None
    fields = data if isinstance(data, dict) else {"cards": data}
    if (version := fields.get("version") or str(VERSION)) not in (str(VERSION), f"{VERSION}.0"):
        raise TableError(
            f"Its version is {version!r:.20}, and this voicecaller reads version {VERSION}."
        )
    entries = fields.get("cards")
    if not isinstance(entries, list):
        raise TableError('It has no list called "cards".')
    for count, entry in enumerate(entries, 1):
        yield _typed(entry, count, fields.get("game"))


def _fields(pairs: list[tuple[str, object]]) -> dict[str, object]:
    fields: dict[str, object] = {}
    for key, value in pairs:
        if fields.setdefault(heading(key), value) != value:
            raise TableError(f"It gives {key!r:.40} twice in one object, with different values.")
    return fields


def _typed(entry: object, count: int, game: object) -> TypedCard:
    fields = entry if isinstance(entry, dict) else {}
    rows = fields.get("rows")
    if not isinstance(rows, list) or not all(isinstance(row, list) for row in rows):
        raise TableError(f'Entry {count} has no "rows", which is a list of lists of numbers.')
    label = next((fields[key] for key in LABEL_HEADINGS if key in fields), str(count))
    if not isinstance(label, str | None):
        raise TableError(f"The label of entry {count} is neither text nor a number.")
    cells = tuple("" if cell is None else str(cell) for row in rows for cell in row)
    if not isinstance(player := fields.get("player"), str | None):
        raise TableError(f"The player of entry {count} is not a name.")

    def likeness(layout: Layout) -> tuple[bool, ...]:
        return len(layout.squares) == len(cells), layout.name == game, layout.rows == len(rows)

    layout = max(CARD_LAYOUTS.values(), key=likeness)
    return TypedCard(f"entry {count}", layout, label or "", cells, player or "")
