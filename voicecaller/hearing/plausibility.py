"""How unlikely some numbers are on a card, whoever heard them. The called balls play no part."""

from voicecaller.phrases.commands import Command, Expectation, Intent
from voicecaller.phrases.numbers import FREE, readings
from voicecaller.rules.layouts import LAYOUTS, Layout

# Log odds against each such ball.
IMPOSSIBLE = 1.5  # The game or the card has no room for it, its letter is wrong, or it came twice.
OUT_OF_LINE = 0.5
WHOLE_LINE = 2.5  # For a breath that is just one row or column. Slips seldom make one.
FREE_UNSAID = 0.7  # For one that would be, with the free square.


def implausibility(command: Command, expectation: Expectation) -> float:
    if command.card:
        return IMPOSSIBLE * (command.card not in expectation.cards)
    balls, layout = command.numbers, LAYOUTS[expectation.game]
    if command.intent is not Intent.NUMBERS:
        return IMPOSSIBLE * (command.wrong in balls)
    # Four numbers or more may be the whole line, read afresh.
    room = expectation.legal_balls if len(balls) < 4 else None
    impossible = sum(ball not in (room or layout.balls) for ball in balls)
    impossible += len(balls) - len(set(balls))
    impossible += len(readings(command.tokens, layout)[0].mislettered)
    if layout.themed:
        return IMPOSSIBLE * impossible
    row = layout.numbers_per_row or layout.columns
    count = len(balls) + (FREE in command.tokens)
    strays = _out_of_line(balls, layout) if 3 <= len(balls) <= row else 0
    free_columns = {square % layout.columns for square in layout.free_squares}
    columns = set(map(layout.column_of, balls))
    # A row that holds the free square has no number in its column.
    if FREE in command.tokens and free_columns and len(balls) < row:
        impossible += columns > free_columns
        # It lies in the middle, unless it is named first or last. "Fifty, free" was 53.
        before = len(readings(command.tokens[: command.tokens.index(FREE)], layout)[0].balls)
        impossible += row // 2 < before < len(balls)
    if impossible or strays:
        return IMPOSSIBLE * impossible + OUT_OF_LINE * strays
    crosses_free = len(free_columns | columns) == row > len(balls)
    if FREE not in command.tokens and crosses_free:
        return -FREE_UNSAID
    return -WHOLE_LINE * (count == row)


def _out_of_line(balls: tuple[int, ...], layout: Layout) -> int:
    """How many of a line's worth of balls must change to give a row, a column or the corners."""
    columns = [layout.column_of(ball) for ball in balls]
    in_line = len(set(columns))
    if not layout.numbers_per_row:
        corners = min(columns.count(0), 2) + min(columns.count(layout.columns - 1), 2)
        in_line = max(in_line, corners, *map(columns.count, columns))
    return len(balls) - in_line
