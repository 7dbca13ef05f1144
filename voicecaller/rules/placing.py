"""Every place in which a drawn shape may lie on a square card."""

from collections.abc import Collection, Iterable
from dataclasses import replace

from voicecaller.rules.english import ENGLISH
from voicecaller.rules.layouts import Layout
from voicecaller.rules.patterns import Pattern, Shape

Squares = tuple[int, ...]
_Points = list[tuple[int, int]]  # Rows and columns.

MOVED, TURNED, MIRRORED = FREEDOMS = ("moved", "turned", "mirrored")


def placings(layout: Layout, drawn: Iterable[Squares], freedoms: Collection[str]) -> list[Squares]:
    """Each once, in the order of the drawings."""
    side, found = layout.columns, []
    for squares in drawn:
        forms = [[divmod(at, side) for at in squares]]
        for _ in range(3 * (TURNED in freedoms)):
            forms.append([(column, side - 1 - row) for row, column in forms[-1]])
        if MIRRORED in freedoms:
            forms += [[(row, side - 1 - column) for row, column in form] for form in forms]
        if MOVED in freedoms:
            forms = [moved for form in forms for moved in _moved(form, side)]
        found += sorted(tuple(sorted(row * side + at for row, at in form)) for form in forms)
    return list(dict.fromkeys(found))


def _moved(form: _Points, side: int) -> list[_Points]:
    rows, columns = zip(*form, strict=True)
    return [
        [(row + down, column + across) for row, column in form]
        for down in range(-min(rows), side - max(rows))
        for across in range(-min(columns), side - max(columns))
    ]


def crazy(pattern: Pattern) -> Pattern | None:
    """The pattern in each of its quarter turns, if the card can be turned."""
    if pattern.layout.rows != pattern.layout.columns:
        return None
    turned = placings(pattern.layout, (shape.squares for shape in pattern.shapes), [TURNED])
    return _varied(pattern, "crazy", turned)


def hard_way(pattern: Pattern) -> Pattern | None:
    """The pattern without the free square, if it can be won so."""
    free = set(pattern.layout.free_squares)
    ways = [shape.squares for shape in pattern.shapes if free.isdisjoint(shape.squares)]
    return _varied(pattern, "hard-way", ways) if ways else None


def _varied(pattern: Pattern, variation: str, ways: list[Squares]) -> Pattern:
    names = {shape.squares: shape.name for shape in pattern.shapes}
    if names.keys() == set(ways):
        return pattern
    words = ENGLISH["variations"][variation]
    return replace(
        pattern,
        name=f"{variation}-{pattern.name}",
        spoken=(words["title"].format(title=pattern.title),),
        description=f"{pattern.description} {words['description']}",
        shapes=tuple(Shape(names.get(squares, ""), squares) for squares in ways),
        lines=int(pattern.lines == 1),  # Two lines are read apart only when any two will do.
    )
