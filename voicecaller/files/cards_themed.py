"""Cards that hold a theme's items: one to a row as `cards` writes them, or typed as they look."""

import json
from collections.abc import Iterator, Sequence

from voicecaller.files.cards_captions import Caption, caption_of
from voicecaller.files.cards_typed import PLAYER_HEADINGS, TypedCard, heading
from voicecaller.files.tables import Row, TableError
from voicecaller.phrases.items import item_key
from voicecaller.rules.layouts import Layout


def read_themed_json(text: str, layout: Layout) -> Iterator[TypedCard]:
    try:
        entries = [
            (
                str(each["label"]),
                [str(cell) for row in each["rows"] for cell in row],
                each.get("player"),
            )
            for each in json.loads(text)["cards"]
        ]
    except (ValueError, LookupError, TypeError, RecursionError):
        raise TableError('It is not JSON with "cards", each with a "label" and "rows".') from None
    for count, (label, names, player) in enumerate(entries, 1):
        yield _typed(f"entry {count}", layout, label, names, str(player or ""))


def read_themed_rows(rows: Sequence[Row], layout: Layout) -> Iterator[TypedCard]:
    size, header = len(layout.squares), list[str]()
    caption, block = Caption(), list[Row]()
    for row in rows:
        filled = list(filter(None, row.cells))
        if "r1c1" in (names := list(map(heading, row.cells))):
            header = names
            if f"r{layout.rows}c{layout.rows}" not in names or f"r1c{layout.rows + 1}" in names:
                raise TableError(f"Its cards are not {layout.rows}x{layout.rows}. Give --size.")
        elif header:
            cells = dict(zip(header, row.cells, strict=False))
            places = (divmod(at, layout.columns) for at in range(size))
            squares = [cells.get(f"r{down + 1}c{across + 1}", "") for down, across in places]
            player = next((cells[name] for name in PLAYER_HEADINGS if name in cells), "")
            yield _typed(row.place, layout, cells.get("card", filled[0]), squares, player)
        elif len(filled) < layout.columns and not block:
            caption = caption_of(row.cells)
        elif len(block := [*block, row]) == layout.rows:
            squares = [cell for each in block for cell in each.cells if cell]
            yield _typed(block[0].place, layout, caption.label or None, squares, caption.player)
            caption, block = Caption(), []
    if block:
        raise TableError(f"The card at {block[0].place} does not have {layout.rows} rows.")


def _typed(
    place: str, layout: Layout, label: str | None, names: list[str], player: str
) -> TypedCard:
    balls = {item_key(layout.ball_name(ball)): str(ball) for ball in layout.balls}
    if len(names) != len(layout.squares):
        size = f"{layout.rows}x{layout.rows}"
        raise TableError(f"The card at {place} has {len(names)} items, and is not {size}.")
    for at, name in enumerate(names):
        if not name:
            raise TableError(f"The card at {place} has an empty square.")
        if item_key(name[:200]) not in balls:
            raise TableError(f"The card at {place} has {name!r:.70}, which {layout.title} lacks.")
        if item_key(name) in map(item_key, names[:at]):
            raise TableError(f"The card at {place} has {name!r} twice.")
    return TypedCard(place, layout, label, tuple(balls[item_key(name)] for name in names), player)
