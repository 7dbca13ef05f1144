"""Cards as JSON."""

import json
from collections.abc import Iterator, Sequence

from voicecaller.files.cards_typed import LABEL_HEADINGS, CardFileError, TypedCard, heading
from voicecaller.rules.cards import Card
from voicecaller.rules.games import NINETY, SEVENTY_FIVE

VERSION = 1


def write_json(cards: Sequence[Card], set_number: int | None) -> bytes:
    game = cards[0].layout
    entries = []
    for card in cards:
        rows = [[number or None for number in card.row(row)] for row in range(game.rows)]
        entries.append(json.dumps({"label": card.label, "rows": rows}, ensure_ascii=False))
    head = json.dumps({"version": VERSION, "game": game.name, "set": set_number})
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
        raise CardFileError(
            f"It is not valid JSON at line {error.lineno}, column {error.colno}: {error.msg}."
        ) from None
    except RecursionError:
        raise CardFileError("Its JSON is nested too deeply.") from None
    fields = data if isinstance(data, dict) else {"cards": data}
    if (version := fields.get("version") or str(VERSION)) not in (str(VERSION), f"{VERSION}.0"):
        raise CardFileError(
            f"Its version is {version!r:.20}, and this voicecaller reads version {VERSION}."
        )
    entries = fields.get("cards")
    if not isinstance(entries, list):
        raise CardFileError('It has no list called "cards".')
    for count, entry in enumerate(entries, 1):
        yield _typed(entry, count)


def _fields(pairs: list[tuple[str, object]]) -> dict[str, object]:
    fields: dict[str, object] = {}
    for key, value in pairs:
        if fields.setdefault(heading(key), value) != value:
            raise CardFileError(f"It gives {key!r:.40} twice in one object, with different values.")
    return fields


def _typed(entry: object, count: int) -> TypedCard:
    fields = entry if isinstance(entry, dict) else {}
    rows = fields.get("rows")
    if not isinstance(rows, list) or not all(isinstance(row, list) for row in rows):
        raise CardFileError(f'Entry {count} has no "rows", which is a list of lists of numbers.')
    label = next((fields[key] for key in LABEL_HEADINGS if key in fields), str(count))
    if not isinstance(label, str | None):
        raise CardFileError(f"The label of entry {count} is neither text nor a number.")
    cells = tuple("" if cell is None else str(cell) for row in rows for cell in row)
    game = NINETY if len(rows) == NINETY.rows else SEVENTY_FIVE
    return TypedCard(f"entry {count}", game, label or "", cells)
