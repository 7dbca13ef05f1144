"""The three games, as data."""

from dataclasses import dataclass

LETTERS = "BINGO"
BALLS_PER_LETTER = 15


@dataclass(frozen=True)
class Game:
    name: str
    top: int  # Balls run from 1 to this.
    rows: int
    columns: int
    stages: tuple[str, ...]  # The patterns of a round, unless others are chosen.
    lettered: bool = False

    @property
    def balls(self) -> range:
        return range(1, self.top + 1)

    def letter(self, ball: int) -> str:
        return LETTERS[(ball - 1) // BALLS_PER_LETTER] if self.lettered else ""

    def ball_name(self, ball: int) -> str:
        return f"{self.letter(ball)} {ball}".strip() if ball in self.balls else str(ball)


SEVENTY_FIVE = Game("75", 75, 5, 5, ("line",), lettered=True)
NINETY = Game("90", 90, 3, 9, ("line", "two-lines", "full-house"))
RACE = Game("race", 99, 3, 5, ("race",))
GAMES = {game.name: game for game in (SEVENTY_FIVE, NINETY, RACE)}
