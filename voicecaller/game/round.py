"""One round. This is what is saved, so a change here needs a new version in files/rounds.py."""

from typing import Literal, Self

from pydantic import BaseModel, ConfigDict, Field, model_validator

from voicecaller.rules.claims import Part
from voicecaller.rules.games import GAMES, RACE, Game
from voicecaller.rules.patterns import Pattern

Balls = tuple[int, ...]
LONGEST_ECHO = 6


class Model(BaseModel):
    """Collections are tuples, so a shallow copy shares nothing that changes."""

    model_config = ConfigDict(extra="forbid")


class Correction(Model):
    wrong: int
    ball: int | None  # None when the entry was only removed.


class Win(Model):
    name: str | None = None
    card: str | None = None
    numbers: Balls = ()
    ruling: bool = False  # The host decided it, not the record.


class Result(Model):
    """A closed stage."""

    pattern: str
    title: str
    calls: int
    wins: tuple[Win, ...]

    @property
    def winners(self) -> tuple[str, ...]:
        return tuple(
            win.name or (f"card {win.card}" if win.card else f"winner {place}")
            for place, win in enumerate(self.wins, 1)
        )


class Claim(Model):
    """A claim being checked."""

    name: str | None = None
    card: str | None = None
    first_line: Balls = ()  # Of two.
    tokens: tuple[str, ...] = ()  # The words of the part being read.
    later_tokens: tuple[str, ...] = ()  # A second line, read in the same breath as the first.
    balls: Balls = ()  # What `tokens` is taken to mean.
    free: bool = False
    echo_from: int = 0  # Where the latest breath starts in `balls`.
    asked: Balls = ()  # What the open question is about.
    rejected: tuple[Balls, ...] = ()  # Readings that the claimant denied.
    admitted: Balls = ()  # Uncalled numbers that the claimant confirmed.
    unsure: bool = False  # Something was poorly heard, so a win needs a yes first.
    singly: bool = False
    failures: int = 0
    ruling: bool | None = None  # The host's decision, before it is confirmed.
    others_waiting: bool = False
    another_card: bool = False  # Its numbers have won already, and the table vouches for it.

    @property
    def echo(self) -> Balls:
        """What to say back: all of a short read-back, and the latest breath of a long one."""
        if len(self.balls) <= LONGEST_ECHO:
            return self.balls
        return self.balls[self.echo_from :] or self.balls[-1:]


class Round(Model):
    number: int = 1  # Within the evening.
    game_name: Literal["75", "90", "race"] = "75"
    cage: bool = False
    stages: tuple[Pattern, ...] = Field(min_length=1)
    stage: int = 0
    order: Balls = ()  # The whole shuffled draw; empty with a cage.
    hands: tuple[Balls, ...] = ()  # The race's two sets of numbers.
    called: Balls = ()
    corrections: tuple[Correction, ...] = ()
    claim: Claim | None = None
    wins: tuple[Win, ...] = ()  # Of the open stage.
    results: tuple[Result, ...] = ()
    score: int | None = None
    status: Literal["unfinished", "closed", "abandoned"] = "unfinished"

    @model_validator(mode="after")
    def _playable(self) -> Self:
        balls = set(self.game.balls)
        if not (
            0 <= self.stage < len(self.stages)
            and all(stage.game == self.game_name and stage.shapes for stage in self.stages)
            and len(balls & set(self.called)) == len(self.called)
            and (self.cage or sorted(self.order) == sorted(balls))
            and (self.cage or self.order[: len(self.called)] == self.called)
            and len(self.hands) == (2 if self.game is RACE else 0)
        ):
            raise ValueError("the round contradicts itself")
        return self

    @property
    def game(self) -> Game:
        return GAMES[self.game_name]

    @property
    def pattern(self) -> Pattern:
        return self.stages[self.stage]

    @property
    def remaining(self) -> Balls:
        called = set(self.called)
        return tuple(ball for ball in self.game.balls if ball not in called)

    @property
    def win_possible(self) -> bool:
        return self.game is not RACE and len(self.called) >= self.pattern.fewest_balls

    @property
    def open_result(self) -> Result:
        """The open stage, as it would close now."""
        pattern, calls = self.pattern, len(self.called)
        return Result(pattern=pattern.name, title=pattern.title, calls=calls, wins=self.wins)

    def given_up(self) -> "Round":
        """This round, left for a new one. Wins that were already checked stand."""
        results = (*self.results, self.open_result) if self.wins else self.results
        status = "closed" if len(results) == len(self.stages) else "abandoned"
        changes = {"results": results, "wins": (), "claim": None, "status": status}
        return self.model_copy(update=changes)

    @property
    def part(self) -> Part:
        """What the claimant is reading now."""
        return Part(self.pattern, self.claim.first_line if self.claim else ())
