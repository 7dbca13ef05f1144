"""Cards, and what makes one legal."""

from dataclasses import dataclass
from functools import cache
from itertools import pairwise

from voicecaller.rules.layouts import LAYOUTS, Layout


@dataclass(frozen=True)
class Card:
    label: str
    squares: tuple[int, ...]  # Row by row; 0 where there is no number.
    game: str  # The name of its layout.
    player: str | None = None  # Who holds it.
    hosts: bool = False  # It is the host's own.

    @property
    def layout(self) -> Layout:
        return LAYOUTS[self.game]

    @property
    def numbers(self) -> tuple[int, ...]:
        return tuple(filter(None, self.squares))

    @property
    def rows(self) -> list[list[int | None]]:
        """As JSON shows them, with None where there is no number."""
        return [[number or None for number in self.row(at)] for at in range(self.layout.rows)]

    @property
    def written_rows(self) -> list[list[int | str | None]]:
        """The same, with a theme's items in place of numbers."""
        item = self.layout.item
        return [
            [named.name if (named := item(number or 0)) else number for number in row]
            for row in self.rows
        ]

    def row(self, index: int) -> tuple[int, ...]:
        width = self.layout.columns
        return self.squares[index * width : (index + 1) * width]

    def column(self, index: int) -> tuple[int, ...]:
        return self.squares[index :: self.layout.columns]


@cache
def square_names(layout: Layout) -> tuple[str, ...]:
    return tuple(
        f"{layout.letters[column]}{row + 1}" if layout.lettered else f"R{row + 1}C{column + 1}"
        for row in range(layout.rows)
        for column in range(layout.columns)
    )


def problem(card: Card) -> str | None:
    """Why the card is illegal, naming the square, or None."""
    layout = card.layout
    names = square_names(layout)
    if len(card.squares) != len(names):
        return f"it has {len(card.squares)} squares, not {len(names)}"
    for index, number in enumerate(card.squares):
        if number and number not in layout.balls:
            return f"square {names[index]} holds {number}, but the balls are 1 to {layout.top}"
        if number and (first := card.squares.index(number)) != index:
            return f"square {names[index]} repeats {number}, which is in square {names[first]}"
    if layout.numbers_per_row:
        return _stray_number(card) or _ticket_problem(card)
    return _misplaced_gap(card) or _stray_number(card)


def _misplaced_gap(card: Card) -> str | None:
    layout = card.layout
    for index, (name, number) in enumerate(zip(square_names(layout), card.squares, strict=True)):
        if number and index in layout.free_squares:
            return f"square {name} is the centre and must be FREE, not {number}"
        if not number and index not in layout.free_squares:
            return f"square {name} has no number"
    return None


def _stray_number(card: Card) -> str | None:
    """A number outside its column, by the banding that suits the card best."""
    layout, width = card.layout, card.layout.columns
    filled = [(index, number) for index, number in enumerate(card.squares) if number]
    strays = (
        [(index, number, band[index % width]) for index, number in filled]
        for band in layout.bandings
    )
    fewest = min(([each for each in found if each[1] not in each[2]] for found in strays), key=len)
    for index, number, band in fewest:
        found = f"square {square_names(layout)[index]} holds {number}"
        if len(layout.bandings) > 1:
            return f"{found}, which belongs in another column"
        return f"{found}, but {layout.column_name(index % width)} takes {band[0]} to {band[-1]}"
    return None


def _ticket_problem(card: Card) -> str | None:
    layout = card.layout
    for row in range(layout.rows):
        if (count := sum(map(bool, card.row(row)))) != layout.numbers_per_row:
            return f"row {row + 1} has {count} numbers, not {layout.numbers_per_row}"
    for column in range(layout.columns):
        numbers = list(filter(None, card.column(column)))
        if not numbers:
            return f"column {column + 1} has no number"
        for above, below in pairwise(numbers):
            if above > below:
                square = square_names(layout)[card.squares.index(below)]
                return f"square {square} holds {below}, but columns must rise and {above} is above"
    return None
