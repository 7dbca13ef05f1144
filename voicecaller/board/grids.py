"""Boards, cards and patterns as rows of squares, each row with words for a screen reader."""

from collections.abc import Collection, Sequence
from typing import Any

from voicecaller.rules.layouts import Layout
from voicecaller.rules.patterns import Pattern

Json = dict[str, Any]


def flashboard(game: Layout, called: Sequence[int]) -> list[Json]:
    width = game.top // game.columns if game.lettered else 10 if game.has_cards else 20
    rows = []
    for start in range(0, game.top, width):
        balls = game.balls[start : start + width]
        letter = game.letter(balls[0])
        name = f"Under {letter}" if letter else f"{balls[0]} to {balls[-1]}"
        out = ", ".join(str(ball) for ball in balls if ball in called)
        squares = [_square(ball, called) for ball in balls]
        rows.append({"letter": letter, "words": f"{name}: {out or 'nothing'}", "squares": squares})
    return rows


def card_grid(
    game: Layout, numbers: Sequence[int], called: Sequence[int], line: Collection[int] = ()
) -> list[Json]:
    """`line` holds the indexes of the squares that win, or that come nearest to it."""
    squares = [_square(number, called, at in line) for at, number in enumerate(numbers)]
    for square in squares:
        if game.lettered and not square["text"]:
            square["text"] = "FREE"
            square["marks"] += ["called", "free"]
    rows = [squares[at : at + game.columns] for at in range(0, len(squares), game.columns)]
    return [_row(f"Row {place}", row) for place, row in enumerate(rows, 1)]


def number_strip(numbers: Sequence[int], called: Sequence[int]) -> list[Json]:
    """What was read from a card that we do not know, so we cannot say where it sits."""
    squares = [_square(number, called, claimed=True) for number in numbers]
    return [_row("Numbers read", squares, "")] if squares else []


def pattern_pictures(pattern: Pattern) -> list[list[list[bool]]]:
    """Up to three of the ways to win. For one line they are a row, a column and a diagonal."""
    if not pattern.layout.has_cards:
        return []
    game, count = pattern.layout, len(pattern.shapes)
    return [
        [
            [row * game.columns + column in shape.squares for column in range(game.columns)]
            for row in range(game.rows)
        ]
        for shape in (pattern.shapes[at] for at in sorted({0, count // 2, count - 1}))
    ]


def _square(number: int, called: Sequence[int], claimed: bool = False) -> Json:
    marks = {
        "called": number in called,
        "latest": number in called[-1:],
        "claimed": claimed,
        "missing": bool(claimed and number and number not in called),
    }
    return {"text": str(number or ""), "marks": [mark for mark, on in marks.items() if on]}


def _row(name: str, squares: list[Json], claimed: str = " in the pattern") -> Json:
    words = ", ".join(
        square["text"]
        + (" called" if "called" in square["marks"] else " not called")
        + (claimed if "claimed" in square["marks"] else "")
        for square in squares
        if square["text"]
    )
    return {"words": f"{name}: {words}", "squares": squares}
