"""Cards, and what makes one legal."""

from dataclasses import dataclass
from itertools import pairwise

from voicecaller.rules.games import BALLS_PER_LETTER, LETTERS, NINETY, SEVENTY_FIVE, Game

CENTRE = 12  # The FREE square of a 75-ball card.
NUMBERS_PER_TICKET_ROW = 5


@dataclass(frozen=True)
class Card:
    label: str
    squares: tuple[int, ...]  # Row by row; 0 where there is no number.

    @property
    def game(self) -> Game:
        return NINETY if len(self.squares) == NINETY.rows * NINETY.columns else SEVENTY_FIVE

    @property
    def numbers(self) -> tuple[int, ...]:
        return tuple(filter(None, self.squares))

    def row(self, index: int) -> tuple[int, ...]:
        width = self.game.columns
        return self.squares[index * width : (index + 1) * width]

    def column(self, index: int) -> tuple[int, ...]:
        return self.squares[index :: self.game.columns]


def letter_column(ball: int) -> int:
    return (ball - 1) // BALLS_PER_LETTER


def _usual_column(ball: int) -> int:
    return min(ball // 10, 8)


def _shifted_column(ball: int) -> int:
    return (ball - 1) // 10


# Makers band 90-ball tickets 1-9, 10-19, ... 80-90, or else 1-10, 11-20, ... 81-90.
BANDINGS = (_usual_column, _shifted_column)


def square_names(game: Game) -> list[str]:
    return [
        f"{LETTERS[column]}{row + 1}" if game.lettered else f"R{row + 1}C{column + 1}"
        for row in range(game.rows)
        for column in range(game.columns)
    ]


def problem(card: Card) -> str | None:
    """Why the card is illegal, naming the square, or None."""
    game = card.game
    names = square_names(game)
    if len(card.squares) != len(names):
        return f"it has {len(card.squares)} squares, not {len(names)}"
    for index, number in enumerate(card.squares):
        if number and number not in game.balls:
            return f"square {names[index]} holds {number}, but the balls are 1 to {game.top}"
        if number and (first := card.squares.index(number)) != index:
            return f"square {names[index]} repeats {number}, which is in square {names[first]}"
    return _card_problem(card, names) if game.lettered else _ticket_problem(card, names)


def _card_problem(card: Card, names: list[str]) -> str | None:
    for index, number in enumerate(card.squares):
        column = index % len(LETTERS)
        if index == CENTRE:
            if number:
                return f"square {names[index]} is the centre and must be FREE, not {number}"
        elif not number:
            return f"square {names[index]} has no number"
        elif letter_column(number) != column:
            low = column * BALLS_PER_LETTER + 1
            return (
                f"square {names[index]} holds {number}, but column {LETTERS[column]} "
                f"takes {low} to {low + BALLS_PER_LETTER - 1}"
            )
    return None


def _ticket_problem(card: Card, names: list[str]) -> str | None:
    filled = [(index, number) for index, number in enumerate(card.squares) if number]
    strays = min(
        (
            [(index, number) for index, number in filled if band(number) != index % NINETY.columns]
            for band in BANDINGS
        ),
        key=len,
    )
    for index, number in strays:
        return f"square {names[index]} holds {number}, which belongs in another column"
    for row in range(NINETY.rows):
        if (count := sum(map(bool, card.row(row)))) != NUMBERS_PER_TICKET_ROW:
            return f"row {row + 1} has {count} numbers, not {NUMBERS_PER_TICKET_ROW}"
    for column in range(NINETY.columns):
        numbers = list(filter(None, card.column(column)))
        if not numbers:
            return f"column {column + 1} has no number"
        for above, below in pairwise(numbers):
            if above > below:
                square = names[card.squares.index(below)]
                return f"square {square} holds {below}, but columns must rise and {above} is above"
    return None
