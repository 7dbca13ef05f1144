"""One round. This is what is saved, so a change here needs a new version in files/rounds.py."""

from typing import Literal, Self

from pydantic import Field, model_validator

from voicecaller.game.cards.deck import Deck
from voicecaller.game.dictation.sheet import Sheet
from voicecaller.game.model import Balls, Model, Tokens
from voicecaller.rules.claims import Part
from voicecaller.rules.layouts import LAYOUTS, Layout
from voicecaller.rules.patterns import Pattern

HOST = "the host"  # The name under which the host's own card wins.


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
    sheet: Sheet = Field(default_factory=Sheet)  # The line or pattern being read.
    first_line: Balls = ()  # Of two.
    later_tokens: Tokens = ()  # A second line, read in the same breath as the first.
    admitted: Balls = ()  # Uncalled numbers that the claimant confirmed.
    singly: bool = False
    failures: int = 0
    ruling: bool | None = None  # The host's decision, before it is confirmed.
    another_card: bool = False  # It might have won already, and the table says not.

    @property
    def read(self) -> Balls:
        return tuple(dict.fromkeys(self.first_line + self.sheet.balls))

    def draft(self) -> "Claim":
        return self.model_copy(update={"sheet": self.sheet.model_copy()})


class Claimant(Model):
    """Someone who shouted during another's check."""

    name: str | None = None
    card: str | None = None
    certain: bool = True  # False if it may have been the first claimant again.


class Round(Model):
    number: int = 1  # Within the evening.
    game_name: str = "75"
    cage: bool = False
    stages: tuple[Pattern, ...] = Field(min_length=1)
    stage: int = 0
    prize: str | None = None
    place: int | None = None  # In the programme.
    deck: Deck = Deck()  # The known cards that it is played with.
    order: Balls = ()  # The whole shuffled draw; empty with a cage.
    hands: tuple[Balls, ...] = ()  # The race's two sets of numbers.
    called: Balls = ()
    corrections: tuple[Correction, ...] = ()
    claim: Claim | None = None
    claimants: tuple[Claimant, ...] = ()  # Waiting their turn.
    lapsed: Claim | None = None  # Dropped in mid-reading, and offered to the next claimant.
    wins: tuple[Win, ...] = ()  # Of the open stage.
    results: tuple[Result, ...] = ()
    score: int | None = None
    status: Literal["unfinished", "closed", "abandoned"] = "unfinished"

    @model_validator(mode="after")
    def _playable(self) -> Self:
        if self.game_name not in LAYOUTS:
            raise ValueError("the round is of an unknown game")
        balls = set(self.game.balls)
        if not (
            0 <= self.stage < len(self.stages)
            and all(stage.game == self.game_name and stage.shapes for stage in self.stages)
            and len(balls & set(self.called)) == len(self.called)
            and (self.cage or sorted(self.order) == sorted(balls))
            and (self.cage or self.order[: len(self.called)] == self.called)
            and len(self.hands) == (0 if self.game.has_cards else 2)
        ):
            raise ValueError("the round contradicts itself")
        return self

    @property
    def game(self) -> Layout:
        return LAYOUTS[self.game_name]

    @property
    def pattern(self) -> Pattern:
        return self.stages[self.stage]

    @property
    def remaining(self) -> Balls:
        called = set(self.called)
        return tuple(ball for ball in self.game.balls if ball not in called)

    @property
    def win_possible(self) -> bool:
        return self.game.has_cards and len(self.called) >= self.pattern.fewest_balls

    @property
    def open_result(self) -> Result:
        """The open stage, as it would close now."""
        pattern, calls = self.pattern, len(self.called)
        return Result(pattern=pattern.name, title=pattern.title, calls=calls, wins=self.wins)

    @property
    def part(self) -> Part:
        """What the claimant is reading now."""
        return Part(self.pattern, self.claim.first_line if self.claim else ())

    def given_up(self) -> "Round":
        """This round, left for a new one. Wins that were already checked stand."""
        results = (*self.results, self.open_result) if self.wins else self.results
        status = "closed" if len(results) == len(self.stages) else "abandoned"
        changes = {"results": results, "wins": (), "claim": None, "claimants": (), "status": status}
        return self.model_copy(update=changes)
