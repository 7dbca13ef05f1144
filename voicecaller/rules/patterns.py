"""Patterns: which squares of a card must be covered."""

from dataclasses import dataclass
from functools import cache
from itertools import combinations

from voicecaller.rules.layouts import LAYOUTS, Layout


@dataclass(frozen=True)
class Shape:
    """One way to win."""

    name: str  # Such as "row 2". Empty where the pattern's own name says it all.
    squares: tuple[int, ...]  # Indexes, row by row.


@dataclass(frozen=True)
class Pattern:
    """Saved rounds hold these fields."""

    name: str
    game: str
    spoken: tuple[str, ...]  # The caller says the first; people may say any.
    description: str
    shapes: tuple[Shape, ...]
    lines: int = 0  # How many lines are read back, one after the other; 0 for other patterns.

    @property
    def layout(self) -> Layout:
        return LAYOUTS[self.game]

    @property
    def title(self) -> str:
        return self.spoken[0]

    @property
    def fewest_balls(self) -> int:
        """How many balls must be out before any card can win."""
        layout = self.layout
        squares = min(len({*shape.squares} - {*layout.free_squares}) for shape in self.shapes)
        # Where rows have blanks, every shape is made of whole rows.
        return squares * (layout.numbers_per_row or layout.columns) // layout.columns

    @property
    def whole_card(self) -> bool:
        return self.layout.has_cards and self.fewest_balls == self.layout.numbers_per_card

    def outgrows(self, earlier: "Pattern") -> bool:
        """Whether this may follow on the same draw: it is no smaller, and no win counts again."""
        if self.game != earlier.game or self.fewest_balls < earlier.fewest_balls:
            return False
        covered = [{*shape.squares, *self.layout.free_squares} for shape in earlier.shapes]
        return not any(won.issuperset(shape.squares) for won in covered for shape in self.shapes)


@cache
def card_lines(layout: Layout) -> tuple[Shape, ...]:
    """Every line of a card. Where rows have blanks, only rows are lines."""
    squares, width = tuple(layout.squares), layout.columns
    rows = [squares[at : at + width] for at in squares[::width]]
    if layout.numbers_per_row:
        places = zip(("top", "middle", "bottom"), rows, strict=True)
        return tuple(Shape(f"the {place} row", row) for place, row in places)
    return (
        *(Shape(f"row {number}", row) for number, row in enumerate(rows, 1)),
        *(Shape(layout.column_name(at), squares[at::width]) for at in range(width)),
        Shape("the diagonal from the top left", squares[:: width + 1]),
        Shape("the diagonal from the bottom left", squares[width - 1 : -1 : width - 1]),
    )


def _line(layout: Layout) -> Pattern:
    spoken: tuple[str, ...] = ("one line", "line", "a line", "any line", "single line")
    description = "Any row, column or diagonal."
    if layout.numbers_per_row:
        spoken, description = spoken[:2], "All five numbers of a row."
    return Pattern("line", layout.name, spoken, description, card_lines(layout), lines=1)


def _two_lines(layout: Layout) -> Pattern:
    description = "Two different rows, columns or diagonals on one card."
    if layout.numbers_per_row:
        description = "Two rows of one ticket."
    pairs = tuple(
        Shape(f"{one.name} and {other.name}", tuple(sorted({*one.squares, *other.squares})))
        for one, other in combinations(card_lines(layout), 2)
    )
    return Pattern("two-lines", layout.name, ("two lines",), description, pairs, lines=2)


def _corners(layout: Layout) -> Pattern:
    squares, width, letters = layout.squares, layout.columns, layout.letters
    columns = f"columns {letters[0]} and {letters[-1]}" if letters else "the first and last columns"
    shape = Shape("", (0, width - 1, squares[-width], squares[-1]))
    description = f"The top and bottom squares of {columns}."
    return Pattern("corners", layout.name, ("four corners", "corners"), description, (shape,))


def _whole(layout: Layout, name: str, spoken: tuple[str, ...], description: str) -> Pattern:
    return Pattern(name, layout.name, spoken, description, (Shape("", tuple(layout.squares)),))


def _blackout(layout: Layout) -> Pattern:
    spoken = ("blackout", "black out", "coverall", "cover all", "full card", "full house")
    # A game with no other pattern is for people who may not know the word.
    plain = ("a full card",) if len(layout.patterns) == 1 else ()
    return _whole(layout, "blackout", (*plain, *spoken), "Every number on the card.")


def _full_house(layout: Layout) -> Pattern:
    return _whole(layout, "full-house", ("a full house", "full house"), "All fifteen numbers.")


def _race(layout: Layout) -> Pattern:
    return _whole(layout, "race", ("the race",), "The first to cover fifteen numbers wins.")


_MAKERS = {
    "line": _line,
    "two-lines": _two_lines,
    "corners": _corners,
    "blackout": _blackout,
    "full-house": _full_house,
    "race": _race,
}
# The rules' own patterns. All others are grids, read by files/patterns.py.
STANDARD = tuple(_MAKERS[name](layout) for layout in LAYOUTS.values() for name in layout.patterns)
