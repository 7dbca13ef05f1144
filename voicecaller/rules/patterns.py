"""Patterns: which squares of a card must be covered."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cache, cached_property
from itertools import combinations

from voicecaller.rules.english import ENGLISH
from voicecaller.rules.layouts import LAYOUTS, Layout

_PARTS = ENGLISH["parts"]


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
    kind: str = ""  # What it is listed under, in the plural: "letters", "blocks".

    @property
    def layout(self) -> Layout:
        return LAYOUTS[self.game]

    @property
    def title(self) -> str:
        return self.spoken[0]

    @cached_property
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


def usable_balls(stages: Iterable[Pattern]) -> tuple[int, ...]:
    """In order, the balls of each column in which some stage has a numbered square."""
    balls: set[int] = set()
    for stage in stages:
        layout = stage.layout
        squares = {at for shape in stage.shapes for at in shape.squares} - {*layout.free_squares}
        for column in {at % layout.columns for at in squares}:
            balls.update(*(banding[column] for banding in layout.bandings))
    return tuple(sorted(balls))


@cache
def card_lines(layout: Layout) -> tuple[Shape, ...]:
    """Every line of a card. Where rows have blanks, only rows are lines."""
    squares, width = tuple(layout.squares), layout.columns
    rows = [squares[at : at + width] for at in squares[::width]]
    if layout.numbers_per_row:
        return tuple(map(Shape, _PARTS["ticket_rows"], rows))
    diagonals = squares[:: width + 1], squares[width - 1 : -1 : width - 1]
    return (
        *(Shape(_PARTS["row"].format(number=at + 1), row) for at, row in enumerate(rows)),
        *(Shape(layout.column_name(at), squares[at::width]) for at in range(width)),
        *map(Shape, _PARTS["diagonals"], diagonals),
    )


def corner_squares(layout: Layout) -> tuple[int, ...]:
    return 0, layout.columns - 1, layout.squares[-layout.columns], layout.squares[-1]


def _pairs_of_lines(layout: Layout) -> tuple[Shape, ...]:
    return tuple(
        Shape(
            _PARTS["two_lines"].format(one=one.name, other=other.name),
            tuple(sorted({*one.squares, *other.squares})),
        )
        for one, other in combinations(card_lines(layout), 2)
    )


def _corners(layout: Layout) -> tuple[Shape, ...]:
    return (Shape("", corner_squares(layout)),)


def _whole(layout: Layout) -> tuple[Shape, ...]:
    return (Shape("", tuple(layout.squares)),)


# Each pattern's shapes, and how many lines are read back.
_RULES: dict[str, tuple[Callable[[Layout], tuple[Shape, ...]], int]] = {
    "line": (card_lines, 1),
    "two-lines": (_pairs_of_lines, 2),
    "corners": (_corners, 0),
    "blackout": (_whole, 0),
    "full-house": (_whole, 0),
    "race": (_whole, 0),
}


def _standard(name: str, layout: Layout) -> Pattern:
    shapes, lines = _RULES[name]
    words = ENGLISH["patterns"][name]
    words = words | words.get("themed" if layout.themed else layout.name, {})
    spoken, kind = tuple(words["spoken"]), ENGLISH["kinds"]["standard"]
    return Pattern(name, layout.name, spoken, words["description"], shapes(layout), lines, kind)


@cache
def standard_patterns(layout: Layout) -> tuple[Pattern, ...]:
    """The rules' own patterns. All others are grids, read by files/patterns.py."""
    return tuple(_standard(name, layout) for name in layout.patterns)


STANDARD = tuple(each for layout in LAYOUTS.values() for each in standard_patterns(layout))
