"""Boards, cards and patterns as rows of squares, each row with words for a screen reader."""

from collections.abc import Collection, Sequence
from typing import Any

from voicecaller.board.items import PICTURES
from voicecaller.rules.layouts import Layout
from voicecaller.rules.patterns import Pattern

Json = dict[str, Any]

ROW = 10  # Balls, where the game has no columns that people name.
MOST_ROWS = 9  # With more, the rows are twice as long.


def sentence(text: str) -> str:
    return text[:1].upper() + text[1:]


def ordinal(number: int) -> str:
    ending = {1: "st", 2: "nd", 3: "rd"}.get(0 if number % 100 // 10 == 1 else number % 10, "th")
    return f"{number}{ending}"


def ball(game: Layout, number: int) -> Json:
    shown = {"letter": game.letter(number), "number": number}
    if game.themed:
        shown |= {"text": game.ball_name(number)} | _picture(game, number)
    return shown | _colour(game, game.column_of(number))


def _picture(game: Layout, number: int) -> Json:
    item = game.item(number)
    return {"picture": f"{PICTURES}{game.name}/{number}"} if item and item.picture else {}


def flashboard(game: Layout, called: Sequence[int]) -> list[Json]:
    """A row for each column of a card, if the columns have letters or colours."""
    named = game.lettered or bool(game.column_colours)
    width = game.top if game.themed else ROW if game.top <= ROW * MOST_ROWS else 2 * ROW
    bands = (
        game.bandings[0] if named else [game.balls[at:][:width] for at in range(0, game.top, width)]
    )
    rows = []
    for at, balls in enumerate(bands):
        letter, colour = game.letter(balls[0]), _colour(game, at)
        span = "Called" if game.themed else f"{balls[0]} to {balls[-1]}"
        name = f"Under {letter}" if letter else span
        if colour:
            name = f"{sentence(colour['colour'])}, {name}"
        out = ", ".join(game.square_text(number) for number in balls if number in called)
        squares = [_square(game, number, called) for number in balls]
        words = f"{name}: {out or 'nothing'}"
        rows.append({"letter": letter, "words": words, "squares": squares} | colour)
    return rows


def card_grid(
    game: Layout, numbers: Sequence[int], called: Sequence[int], line: Collection[int] = ()
) -> list[Json]:
    """`line` holds the indexes of the squares that win, or that come nearest to it."""
    squares = [
        _square(game, number, called, at in line) | _picture(game, number)
        for at, number in enumerate(numbers)
    ]
    for at in game.free_squares:
        squares[at]["marks"] += ["called"]
    return [_marked_row(f"Row {place}", row) for place, row in enumerate(_rows(game, squares), 1)]


def unmarked_grid(game: Layout, numbers: Sequence[int], asked: Collection[int]) -> list[Json]:
    """A card that is being read out. Those in `asked` are in doubt."""
    squares = [
        {"text": str(number or ""), "marks": ["missing"] if number in asked else []}
        for number in numbers
    ]
    rows = []
    for place, row in enumerate(_rows(game, squares), 1):
        read = [square["text"] for square in row if square["text"]]
        words = "not read yet" if read in ([], ["FREE"]) else ", ".join(read)
        rows.append({"words": f"Row {place}: {words}", "squares": row})
    return rows


def number_strip(game: Layout, numbers: Sequence[int], called: Sequence[int]) -> list[Json]:
    """What was read from a card that we do not know, so we cannot say where it sits."""
    squares = [_square(game, number, called, claimed=True) for number in numbers]
    return (
        [_marked_row("Items read" if game.themed else "Numbers read", squares, "")]
        if squares
        else []
    )


def pattern_pictures(pattern: Pattern) -> list[list[list[bool]]]:
    """Up to three of the ways to win. For one line they are a row, a column and a diagonal."""
    game, count = pattern.layout, len(pattern.shapes)
    if not game.has_cards:
        return []
    return [
        [
            [row * game.columns + column in shape.squares for column in range(game.columns)]
            for row in range(game.rows)
        ]
        for shape in (pattern.shapes[at] for at in sorted({0, count // 2, count - 1}))
    ]


def _colour(game: Layout, column: int) -> Json:
    return {"colour": game.column_colours[column]} if game.column_colours else {}


def _rows(game: Layout, squares: list[Json]) -> list[list[Json]]:
    """The squares as a card has them: in rows, with its free square and its colours."""
    for at in game.free_squares:
        squares[at] |= {"text": "FREE", "marks": [*squares[at]["marks"], "free"]}
    squares = [square | _colour(game, at % game.columns) for at, square in enumerate(squares)]
    return [squares[at : at + game.columns] for at in range(0, len(squares), game.columns)]


def _square(game: Layout, number: int, called: Sequence[int], claimed: bool = False) -> Json:
    marks = {
        "called": number in called,
        "latest": number in called[-1:],
        "claimed": claimed,
        "missing": bool(claimed and number and number not in called),
    }
    text = game.square_text(number) if number else ""
    return {"text": text, "marks": [mark for mark, on in marks.items() if on]}


def _marked_row(name: str, squares: list[Json], claimed: str = " in the pattern") -> Json:
    words = ", ".join(
        square["text"]
        + (" called" if "called" in square["marks"] else " not called")
        + (claimed if "claimed" in square["marks"] else "")
        for square in squares
        if square["text"]
    )
    return {"words": f"{name}: {words}", "squares": squares}
