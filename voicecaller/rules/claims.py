"""Check claims: against a known card, or by whether any legal card could hold what was read."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache, partial
from itertools import chain, permutations

from voicecaller.rules.cards import Card
from voicecaller.rules.layouts import Layout
from voicecaller.rules.patterns import Pattern, Shape, card_lines

Balls = Sequence[int]
# Of some balls, in order. Without blanks, nothing else matters to a shape.
Columns = tuple[int, ...]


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
        """Whether these balls are all only if the FREE square is used, which must then be asked."""
        if not (_crossing_free(self.pattern) and self.complete(balls, free=True)):
            return False
        return bool(self.pattern.lines) or self._open_without_free(balls)

    def _open_without_free(self, balls: Balls) -> bool:
        """Whether they may instead be most of a shape that lies clear of the FREE square."""
        layout = self.pattern.layout
        clear = set(self.pattern.shapes).difference(_crossing_free(self.pattern))
        sizes = _sizes(layout, clear, _columns(layout, balls))
        return bool(sizes) and len(balls) not in sizes

    def next_balls(self, balls: Balls, free: bool = False) -> frozenset[int]:
        """The balls that could be read next."""
        layout = self.pattern.layout
        bandings = range(len(layout.bandings))
        # Balls in one column fit alike, unless a ball of the first line parts them.
        alike: defaultdict[tuple[int, ...], list[int]] = defaultdict(list)
        for ball in set(layout.balls).difference(balls):
            columns = (layout.column_of(ball, banding) for banding in bandings)
            below = sum(read < ball for read in self.first_line)
            alike[*columns, below, ball in self.first_line].append(ball)
        fitting = (group for group in alike.values() if self.fits([*balls, group[0]], free))
        return frozenset(chain.from_iterable(fitting))

    def sizes(self, balls: Balls, free: bool = False) -> set[int]:
        """How many numbers the part may have in all, given that it holds these."""
        layout = self.pattern.layout
        if len(set(balls)) < len(balls) or not all(1 <= ball <= layout.top for ball in balls):
            return set()
        if layout.numbers_per_row:
            return self._ticket_sizes(balls, layout.numbers_per_row)
        if layout.themed:
            return self._themed_sizes(balls)
        columns = _columns(layout, balls)
        if self.pattern.lines < 2:
            shapes = self.pattern.shapes
            if free and layout.free_squares:
                # Said beside a shape that never uses it, "free" is only a remark.
                shapes = _crossing_free(self.pattern) or (() if self.pattern.lines else shapes)
            return _sizes(layout, shapes, columns)
        first = _columns(layout, self.first_line)
        repeated = _columns(layout, set(balls).intersection(self.first_line))
        return set(_line_sizes(layout, columns, first, repeated, free))

    def _themed_sizes(self, balls: Balls) -> set[int]:
        """Any item may lie anywhere, so only the count matters. Two lines cross at most once."""
        size = self.pattern.layout.rows if self.pattern.lines else self.pattern.fewest_balls
        return {size} if len(balls) <= size and len({*balls} & {*self.first_line}) < 2 else set()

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


def _columns(layout: Layout, balls: Iterable[int]) -> Columns:
    return tuple(sorted(map(layout.column_of, balls)))


def _crossing_free(pattern: Pattern) -> tuple[Shape, ...]:
    free = set(pattern.layout.free_squares)
    return tuple(shape for shape in pattern.shapes if not free.isdisjoint(shape.squares))


def _sizes(layout: Layout, shapes: Iterable[Shape], columns: Columns) -> set[int]:
    """The sizes of those shapes that have room for balls in these columns."""
    counts = Counter(columns).items()
    capacities = (_capacity(layout, shape.squares) for shape in shapes)
    return {room.total() for room in capacities if all(n <= room[at] for at, n in counts)}


@lru_cache(maxsize=4096)
def _line_sizes(
    layout: Layout, columns: Columns, first: Columns, repeated: Columns, free: bool
) -> frozenset[int]:
    """`first` is for the first of two lines, and `repeated` for the balls that are in both."""
    lines: Iterable[Shape] = card_lines(layout)
    if first:
        again = Counter(repeated)
        fresh = Counter(columns) - again
        lines = (
            line
            for line, crossing in _beside(layout, first)
            if again <= crossing and fresh <= _capacity(layout, line.squares) - crossing
        )
    if free and layout.free_squares:
        lines = (line for line in lines if {*line.squares} & {*layout.free_squares})
    return frozenset(_sizes(layout, lines, columns))


@lru_cache(maxsize=64)
def _beside(layout: Layout, first: Columns) -> list[tuple[Shape, Counter[int]]]:
    """The lines that could share a card with this one, and where each would cross it."""
    return [
        (other, _capacity(layout, tuple({*one.squares} & {*other.squares})))
        for one, other in permutations(card_lines(layout), 2)
        if Counter(first) == _capacity(layout, one.squares)
    ]


@cache
def _capacity(layout: Layout, squares: tuple[int, ...]) -> Counter[int]:
    """How many numbers the squares hold in each column, on a card with no blanks."""
    return Counter(at % layout.columns for at in squares if at not in layout.free_squares)
