"""Check claims: against a known card, or by whether any legal card could hold what was read."""

from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from functools import cache, partial
from itertools import permutations

from voicecaller.rules.cards import Card
from voicecaller.rules.layouts import Layout
from voicecaller.rules.patterns import Pattern, Shape, card_lines

Balls = Sequence[int]


@dataclass(frozen=True)
class Standing:
    """A known card's nearest way to win."""

    shape: Shape
    numbers: tuple[int, ...]
    missing: tuple[int, ...]


def standing(card: Card, pattern: Pattern, called: Collection[int]) -> Standing:
    def of(shape: Shape) -> Standing:
        numbers = tuple(card.squares[square] for square in shape.squares if card.squares[square])
        return Standing(shape, numbers, tuple(n for n in numbers if n not in called))

    return min(map(of, pattern.shapes), key=lambda found: len(found.missing))


@dataclass(frozen=True)
class Part:
    """What is read back in one go: a line, or a whole pattern that is not made of lines."""

    pattern: Pattern
    first_line: tuple[int, ...] = ()  # Already read, when this is the second of two lines.

    def fits(self, balls: Balls, free: bool = False) -> bool:
        """Whether the balls could be some of this part, on some legal card."""
        return bool(self.sizes(balls, free))

    def complete(self, balls: Balls, free: bool = False) -> bool:
        return len(balls) in self.sizes(balls, free)

    def needs_free(self, balls: Balls) -> bool:
        """Whether these balls are a line only if it crosses the FREE square."""
        crosses = self.pattern.lines and self.pattern.layout.free_squares
        return bool(crosses) and self.complete(balls, free=True)

    def next_balls(self, balls: Balls, free: bool = False) -> frozenset[int]:
        every = self.pattern.layout.balls
        return frozenset(ball for ball in every if self.fits([*balls, ball], free))

    def sizes(self, balls: Balls, free: bool = False) -> set[int]:
        """How many numbers the part may have in all, given that it holds these."""
        layout = self.pattern.layout
        if len(set(balls)) < len(balls) or not all(1 <= ball <= layout.top for ball in balls):
            return set()
        if layout.numbers_per_row:
            return self._ticket_sizes(balls, layout.numbers_per_row)
        if self.first_line:
            shapes: Iterable[Shape] = self._second_lines(balls)
        else:
            shapes = card_lines(layout) if self.pattern.lines else self.pattern.shapes
        if free and self.pattern.lines and layout.free_squares:
            shapes = (shape for shape in shapes if {*shape.squares} & {*layout.free_squares})
        counts = Counter(map(layout.column_of, balls))
        capacities = (_capacity(layout, shape.squares) for shape in shapes)
        return {capacity.total() for capacity in capacities if counts <= capacity}

    def _second_lines(self, balls: Balls) -> Iterable[Shape]:
        """The lines that could hold the balls beside the first line, on one card."""
        layout = self.pattern.layout
        first = Counter(map(layout.column_of, self.first_line))
        repeated = Counter(layout.column_of(ball) for ball in balls if ball in self.first_line)
        fresh = Counter(map(layout.column_of, balls)) - repeated
        for one, other in permutations(card_lines(layout), 2):
            if first == _capacity(layout, one.squares):
                crossing = _capacity(layout, tuple({*one.squares} & {*other.squares}))
                if repeated <= crossing and fresh <= _capacity(layout, other.squares) - crossing:
                    yield other

    def _ticket_sizes(self, balls: Balls, per_row: int) -> set[int]:
        layout = self.pattern.layout
        size = per_row if self.pattern.lines else self.pattern.fewest_balls
        if len(balls) > size or set(balls) & set(self.first_line):
            return set()
        for banding in range(len(layout.bandings)):
            band = partial(layout.column_of, banding=banding)
            counts = Counter(map(band, balls))
            if not self.pattern.lines:
                empty_columns = layout.columns - len(counts)
                fullest = max(counts.values(), default=0)
                if fullest <= layout.rows and len(balls) + empty_columns <= size:
                    return {size}
                continue
            first = {band(ball): ball for ball in self.first_line}
            # Columns rise, so one row is above the other in every column that they share.
            orders = {first[band(ball)] < ball for ball in balls if band(ball) in first}
            rows_legal = len(counts) == len(balls) and len(first) == len(self.first_line)
            if rows_legal and len(orders) < 2:
                return {size}
        return set()


@cache
def _capacity(layout: Layout, squares: tuple[int, ...]) -> Counter[int]:
    """How many numbers the squares hold in each column, on a card with no blanks."""
    return Counter(at % layout.columns for at in squares if at not in layout.free_squares)
