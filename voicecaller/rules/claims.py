"""Check claims: against a known card, or by whether any legal card could hold what was read."""

from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import permutations

from voicecaller.rules.cards import BANDINGS, CENTRE, NUMBERS_PER_TICKET_ROW, Card, letter_column
from voicecaller.rules.games import GAMES, NINETY
from voicecaller.rules.patterns import CARD_LINES, Pattern, Shape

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
        return bool(self.pattern.lines) and len(balls) == 4 and self.complete(balls)

    def next_balls(self, balls: Balls, free: bool = False) -> frozenset[int]:
        every = GAMES[self.pattern.game].balls
        return frozenset(ball for ball in every if self.fits([*balls, ball], free))

    def sizes(self, balls: Balls, free: bool = False) -> set[int]:
        """How many numbers the part may have in all, given that it holds these."""
        top = GAMES[self.pattern.game].top
        if len(set(balls)) < len(balls) or not all(1 <= ball <= top for ball in balls):
            return set()
        if self.pattern.game == NINETY.name:
            return self._ticket_sizes(balls)
        if self.first_line:
            shapes: Iterable[Shape] = self._second_lines(balls)
        else:
            shapes = CARD_LINES if self.pattern.lines else self.pattern.shapes
        if free and self.pattern.lines:
            shapes = (shape for shape in shapes if CENTRE in shape.squares)
        counts = Counter(map(letter_column, balls))
        return {_capacity(shape).total() for shape in shapes if counts <= _capacity(shape)}

    def _second_lines(self, balls: Balls) -> Iterable[Shape]:
        """The lines that could hold the balls beside the first line, on one card."""
        first = Counter(map(letter_column, self.first_line))
        repeated = set(balls) & set(self.first_line)
        fresh = Counter(letter_column(ball) for ball in balls if ball not in repeated)
        for one, other in permutations(CARD_LINES, 2):
            if first == _capacity(one):
                crossing = _capacity(Shape("", tuple({*one.squares} & {*other.squares})))
                if (
                    Counter(map(letter_column, repeated)) <= crossing
                    and fresh <= _capacity(other) - crossing
                ):
                    yield other

    def _ticket_sizes(self, balls: Balls) -> set[int]:
        size = NUMBERS_PER_TICKET_ROW if self.pattern.lines else self.pattern.fewest_balls
        if len(balls) > size or set(balls) & set(self.first_line):
            return set()
        for band in BANDINGS:
            counts = Counter(map(band, balls))
            if not self.pattern.lines:
                empty_columns = NINETY.columns - len(counts)
                if max(counts.values(), default=0) <= 3 and len(balls) + empty_columns <= size:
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
def _capacity(shape: Shape) -> Counter[int]:
    """How many numbers a 75-ball shape has in each column."""
    return Counter(square % 5 for square in shape.squares if square != CENTRE)
