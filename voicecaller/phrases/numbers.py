"""Turn number words into numbers. "Thirty three" may be 33 or 30, 3, so there can be several ways.

A token is a number word, a typed numeral, a column letter, "double", "and", or a mark below.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

from voicecaller.phrases.english import ENGLISH
from voicecaller.rules.layouts import LAYOUTS, Layout

PAUSE = ","  # The speaker paused here.
END = "|"  # No number reaches across this.

WORDS = ENGLISH.numbers
FREE = WORDS.free
BALL = WORDS.ball  # The word was said, which marks a ball from the cage.
UNIT_WORDS, TEEN_WORDS, TENS_WORDS = WORDS.units, WORDS.teens, WORDS.tens
UNITS = {word: value for value, word in enumerate(UNIT_WORDS, 1)}
TEENS = {word: value for value, word in enumerate(TEEN_WORDS, 10)}
TENS = {word: value * 10 for value, word in enumerate(TENS_WORDS, 2)}
VALUES = UNITS | TEENS | TENS
ZEROS = (WORDS.zero, WORDS.oh)
LETTER_TOKENS = tuple({c.lower(): c for layout in LAYOUTS.values() for c in layout.letters})
SOUND_ALIKES = ENGLISH.sound_alikes

# How unnatural each way of reading is. Only the order and rough ratios matter.
DIGIT_PAIR = 0.2  # "one six" as 16.
LONE_DIGIT = 0.25  # "one six" as 1, 6.
SPLIT = 1.0  # "thirty three" as 30, 3.
STRAINED = 2.0  # A number across a pause.
IMPOSSIBLE = 3.0  # A wrong letter, or a ball that the game lacks.
BEAM = 48


@dataclass(frozen=True)
class Reading:
    balls: tuple[int, ...] = ()
    free: bool = False
    cost: float = 0.0
    mislettered: tuple[tuple[str, int], ...] = ()  # Balls said with another column's letter.


def readings(
    tokens: Sequence[str], game: Layout, allowed: Callable[[tuple[int, ...]], bool] | None = None
) -> list[Reading]:
    """The ways to read the tokens, most natural first. `allowed` judges every prefix."""
    reached: list[list[Reading]] = [[] for _ in range(len(tokens) + 1)]
    reached[0].append(Reading())
    for position in range(len(tokens)):
        steps = list(_steps(tokens, position, game))
        for before in _best(reached[position]):
            for end, step in steps:
                balls = before.balls + step.balls
                if not step.balls or allowed is None or allowed(balls):
                    reached[end].append(
                        Reading(
                            balls,
                            before.free or step.free,
                            before.cost + step.cost,
                            before.mislettered + step.mislettered,
                        )
                    )
    return _best(reached[-1])


def single_ball(tokens: Sequence[str], game: Layout) -> Reading | None:
    """The tokens as one ball, which may have been said twice, as in "I 22, I two two"."""
    found = readings(tokens, game, lambda balls: len(set(balls)) == 1)
    return next((reading for reading in found if reading.balls), None)


def has_value(token: str) -> bool:
    return token in VALUES or is_numeral(token)


def is_numeral(token: str) -> bool:
    return token.isascii() and token.isdigit()


def digits_of(words: Sequence[str]) -> str | None:
    """A number of any size, however it is grouped: "one twenty three", "double oh seven"."""
    words = [SOUND_ALIKES.get(word, word) for word in words if word != PAUSE]
    for scale, width in (WORDS.thousand, 3), (WORDS.hundred, 2):
        if scale in words:
            at = words.index(scale)
            rest = words[at + 1 + (WORDS.joiner in words[at + 1 : at + 2]) :]
            high = digits_of(words[:at]) if at else "1"
            low = digits_of(rest) if rest else "0"
            return high + low.zfill(width) if high and low and len(low) <= width else None
    digits, times = "", 1
    for before, word in zip(["", *words], words, strict=False):
        if word in (WORDS.double, WORDS.triple):
            times = 2 if word == WORDS.double else 3
            continue
        if not (has_value(word) or word in ZEROS):
            return None
        if before in TENS and word in UNITS:
            digits = digits[:-1]
        digits += (word if is_numeral(word) else str(VALUES.get(word, 0))) * times
        times = 1
    return digits if digits and times == 1 else None


def spell(number: int) -> str:
    """A number below 1,000 in words."""
    if number >= 100:
        rest = f" {WORDS.joiner} {spell(number % 100)}" if number % 100 else ""
        return f"{spell(number // 100)} {WORDS.hundred}{rest}"
    if number >= 20:
        rest = f" {spell(number % 10)}" if number % 10 else ""
        return TENS_WORDS[number // 10 - 2] + rest
    return (WORDS.zero, *UNIT_WORDS, *TEEN_WORDS)[number]


def _best(found: list[Reading]) -> list[Reading]:
    distinct: dict[tuple[tuple[int, ...], bool], Reading] = {}
    for reading in sorted(found, key=lambda reading: reading.cost):
        distinct.setdefault((reading.balls, reading.free), reading)
    return list(distinct.values())[:BEAM]


def _steps(tokens: Sequence[str], at: int, game: Layout) -> Iterator[tuple[int, Reading]]:
    """Each thing that can start at this token, with the position after it."""
    token = tokens[at]
    if token == FREE:
        yield at + 1, Reading(free=True)
    elif token in (PAUSE, END, BALL, WORDS.joiner):
        yield at + 1, Reading()
    elif token not in VALUES and not token.isdigit():
        yield at + 1, Reading(cost=IMPOSSIBLE + STRAINED)

    letter, start = None, at
    if token in LETTER_TOKENS and game.lettered:
        letter, start = token.upper(), _after_pause(tokens, at + 1)
        if FREE in tokens[start : start + 1]:
            yield start, Reading()
    for end, ball, cost in _numbers(tokens, start):
        if not 1 <= ball <= game.top:
            yield end, Reading((ball,), cost=cost + IMPOSSIBLE)
        elif letter and letter != game.letter(ball):
            yield end, Reading((ball,), cost=cost + IMPOSSIBLE, mislettered=((letter, ball),))
        else:
            yield end, Reading((ball,), cost=cost)
    if letter and token == WORDS.oh:  # As a zero: "oh five".
        for end, ball, cost in _numbers(tokens, at):
            yield end, Reading((ball,), cost=cost)


def _numbers(tokens: Sequence[str], at: int) -> Iterator[tuple[int, int, float]]:
    """The end, value and cost of each number that starts at this token."""
    if at >= len(tokens):
        return
    first = tokens[at]
    second_at = _after_pause(tokens, at + 1)
    gap = STRAINED if second_at > at + 1 else 0.0
    if first in UNITS and WORDS.joiner in tokens[at + 1 : at + 2]:
        second_at, gap = at + 2, SPLIT  # The 90-ball custom: "two and three".
    second = tokens[second_at] if second_at < len(tokens) else END
    end = second_at + 1

    if first.isdigit():
        yield at + 1, int(first), 0.0
    elif first in TEENS:
        yield at + 1, TEENS[first], 0.0
    elif first in TENS:
        yield at + 1, TENS[first], SPLIT if second in UNITS and not gap else 0.0
        if second in UNITS:
            yield end, TENS[first] + UNITS[second], gap
    elif first in UNITS:
        yield at + 1, UNITS[first], LONE_DIGIT if second in UNITS and not gap else 0.0
        if second in UNITS or second in ZEROS:
            yield end, UNITS[first] * 10 + UNITS.get(second, 0), gap + DIGIT_PAIR
    elif first in ZEROS and second in UNITS:
        yield end, UNITS[second], gap + SPLIT
    elif first == WORDS.double and second in UNITS:
        yield end, UNITS[second] * 11, gap


def _after_pause(tokens: Sequence[str], at: int) -> int:
    return at + 1 if at < len(tokens) and tokens[at] == PAUSE else at
