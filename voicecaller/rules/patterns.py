"""Patterns: which squares of a card must be covered."""

from dataclasses import dataclass
from itertools import combinations

from voicecaller.rules.cards import CENTRE, NUMBERS_PER_TICKET_ROW
from voicecaller.rules.games import LETTERS, NINETY, RACE


@dataclass(frozen=True)
class Shape:
    """One way to win."""

    name: str  # Such as "row 2". Empty where the pattern's own name says it all.
    squares: tuple[int, ...]  # Indexes, row by row.


@dataclass(frozen=True)
class Pattern:
    name: str
    game: str
    spoken: tuple[str, ...]  # The caller says the first; people may say any.
    description: str
    shapes: tuple[Shape, ...]
    lines: int = 0  # How many lines are read back, one after the other; 0 for other patterns.

    @property
    def title(self) -> str:
        return self.spoken[0]

    @property
    def fewest_balls(self) -> int:
        """How many balls must be out before any card can win."""
        if self.game == NINETY.name:
            return len(self.shapes[0].squares) // NINETY.columns * NUMBERS_PER_TICKET_ROW
        free = {CENTRE} if self.game != RACE.name else set()
        return min(len(set(shape.squares) - free) for shape in self.shapes)

    @property
    def whole_card(self) -> bool:
        return self.name in ("blackout", "full-house")


CARD_LINES = (
    *(Shape(f"row {row + 1}", tuple(range(row * 5, row * 5 + 5))) for row in range(5)),
    *(Shape(f"column {letter}", tuple(range(at, 25, 5))) for at, letter in enumerate(LETTERS)),
    Shape("the diagonal from the top left", (0, 6, 12, 18, 24)),
    Shape("the diagonal from the bottom left", (4, 8, 12, 16, 20)),
)
TICKET_ROWS = tuple(
    Shape(f"the {place} row", tuple(range(row * 9, row * 9 + 9)))
    for row, place in enumerate(("top", "middle", "bottom"))
)


def _pairs(lines: tuple[Shape, ...]) -> tuple[Shape, ...]:
    return tuple(
        Shape(f"{one.name} and {other.name}", tuple(sorted({*one.squares, *other.squares})))
        for one, other in combinations(lines, 2)
    )


def _whole(squares: int) -> tuple[Shape, ...]:
    return (Shape("", tuple(range(squares))),)


# The rules' own patterns. All others are grids, read by files/patterns.py.
STANDARD = (
    Pattern(
        "line",
        "75",
        ("one line", "line", "a line", "any line", "single line"),
        "Any row, column or diagonal.",
        CARD_LINES,
        lines=1,
    ),
    Pattern(
        "corners",
        "75",
        ("four corners", "corners"),
        "The top and bottom squares of columns B and O.",
        (Shape("", (0, 4, 20, 24)),),
    ),
    Pattern(
        "two-lines",
        "75",
        ("two lines",),
        "Two different rows, columns or diagonals on one card.",
        _pairs(CARD_LINES),
        lines=2,
    ),
    Pattern(
        "blackout",
        "75",
        ("blackout", "black out", "coverall", "cover all", "full card", "full house"),
        "Every number on the card.",
        _whole(25),
    ),
    Pattern("line", "90", ("one line", "line"), "All five numbers of a row.", TICKET_ROWS, lines=1),
    Pattern(
        "two-lines", "90", ("two lines",), "Two rows of one ticket.", _pairs(TICKET_ROWS), lines=2
    ),
    Pattern("full-house", "90", ("a full house", "full house"), "All fifteen numbers.", _whole(27)),
    Pattern("race", "race", ("the race",), "The first to cover fifteen numbers wins.", _whole(15)),
)
