"""Choose what a read-back's words mean, by what a legal card allows."""

from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass, replace
from functools import cache

from voicecaller.game.model import Balls, Tokens
from voicecaller.phrases.numbers import SPLIT, STRAINED, Reading, readings
from voicecaller.rules.claims import Part
from voicecaller.rules.layouts import Layout

PART_COLUMN = 0.6  # A whole card is read by columns, so "three seven" among the Bs is not 37.
LONGEST_LINE = 40  # Tokens.
FURTHEST = 2.5  # A legal reading that is this much less natural is not what was said.


@dataclass(frozen=True)
class Choice:
    balls: Balls
    free: bool
    strained: bool = False  # An unnatural reading, so a win needs a yes first.
    ask: Balls = ()  # Another reading is legal too, so this one must be put to the claimant.


def choose(
    tokens: Tokens, part: Part, rejected: Collection[Balls] = (), unsure: bool = False
) -> Choice:
    """It is not told which balls were called, so it cannot favour a win."""
    game = part.pattern.layout
    natural = readings(tokens, game)[0]
    # A number read twice counts once, but no number may be split to make such a pair.
    twice = _repeats(natural.balls)
    fits = cache(part.fits)

    def allowed(balls: Balls) -> bool:
        return _repeats(balls) <= twice and fits(tuple(sorted(set(balls))))

    legal = [
        reading
        for reading in map(_once_each, readings(tokens, game, allowed))
        if part.fits(reading.balls, reading.free) and reading.cost <= natural.cost + FURTHEST
    ]
    if part.pattern.whole_card and not game.numbers_per_row:
        legal.sort(
            key=lambda reading: reading.cost + PART_COLUMN * _part_columns(reading.balls, game)
        )
    open_ = [reading for reading in legal if reading.balls not in rejected]
    if not open_:
        return Choice((), False) if legal else Choice(_once_each(natural).balls, natural.free)
    best = open_[0]
    complete = [
        reading
        for reading in legal
        if part.complete(reading.balls, reading.free) and reading.cost < best.cost + STRAINED
    ]
    candidate = next((reading for reading in complete if reading in open_), None)
    if candidate and candidate.cost < best.cost + SPLIT:
        rivals = len({frozenset(reading.balls) for reading in complete}) > 1
        return _choice(candidate, natural, candidate.balls if rivals else ())
    whole = (r.balls for r in complete if r in open_ and (r.free or not part.needs_free(r.balls)))
    # Poorly heard, a short line has more likely lost a number. It can be split to fill the gap in
    # many ways, as 23 into "20, 3", and at each such question a misheard "no" would win.
    likely = (balls for balls in whole if not unsure or _in_card_order(balls, part))
    return _choice(best, natural, next(likely, ()))


def _in_card_order(balls: Balls, part: Part) -> bool:
    columns = list(map(part.pattern.layout.column_of, balls))
    return not part.pattern.lines or sorted(columns) in (columns, columns[::-1])


def _part_columns(balls: Balls, game: Layout) -> int:
    """How many columns are begun but not finished."""
    counts = Counter(map(game.column_of, balls))
    counts.update(
        square % game.columns for square in game.free_squares if square % game.columns in counts
    )
    return sum(count < game.rows for count in counts.values())


def _choice(reading: Reading, natural: Reading, ask: Balls) -> Choice:
    strained = reading.cost - natural.cost >= STRAINED or bool(reading.mislettered)
    return Choice(reading.balls, reading.free, strained, ask)


def _once_each(reading: Reading) -> Reading:
    return replace(reading, balls=tuple(dict.fromkeys(reading.balls)))


def _repeats(balls: Balls) -> set[int]:
    return {ball for at, ball in enumerate(balls) if ball in balls[:at]}


def split_lines(tokens: Tokens, part: Part) -> tuple[Tokens, Tokens]:
    """The first of two lines, and whatever was read beyond it in the same breath."""
    game = part.pattern.layout
    whole = readings(tokens, game)[0]
    if not part.fits(_once_each(whole).balls, whole.free):
        for end in range(min(len(tokens) - 1, LONGEST_LINE), 0, -1):
            first = readings(tokens[:end], game)[0]
            if not part.complete(_once_each(first).balls, first.free):
                continue
            if first.balls + readings(tokens[end:], game)[0].balls == whole.balls:
                # A stray number after a whole line is a mishearing, not a second line.
                if len(whole.balls) - len(first.balls) > 1:
                    return tokens[:end], tokens[end:]
                break
    return tokens, ()
