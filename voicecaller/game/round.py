"""One round. This is what is saved, so a change here needs a new version in files/rounds.py."""

from typing import Any, Literal, Self

from pydantic import Field, model_validator

from voicecaller.game.cards.deck import Deck
from voicecaller.game.dictation.sheet import Sheet
from voicecaller.game.model import Balls, Model, Tokens
from voicecaller.game.settings import Winners
from voicecaller.rules.claims import Part
from voicecaller.rules.layouts import LAYOUTS, Layout
from voicecaller.rules.patterns import Pattern, usable_balls
from voicecaller.rules.programme import Prize

HOST = "the host"  # The name under which the host's own card wins.


class Correction(Model):
    wrong: int
    ball: int | None  # None when the entry was only removed.


class Win(Model):
    name: str | None = None
    card: str | None = None
    numbers: Balls = ()
    ruling: bool = False  # The host decided it, not the record.

    def named(self, name: str | None) -> "Win":
        return self.model_copy(update={"name": name})

    def is_for(self, name: str | None, card: str | None) -> bool:
        return bool((card and card == self.card) or (name and name == self.name))


class Result(Model):
    """One place that is closed. A stage has several when the table plays on."""

    pattern: str
    title: str
    calls: int
    wins: tuple[Win, ...]  # Empty only if a late miscall took them all away.
    stage: int = 0
    rank: int = 1  # First place in its stage, second place, and so on.
    prize: str | None = None  # What these winners really won.
    jackpot: bool = False  # They were in time for it.
    entry: str | None = None  # As its round has it.

    @property
    def winners(self) -> tuple[str, ...]:
        return tuple(
            win.name or (f"card {win.card}" if win.card else f"winner {place}")
            for place, win in enumerate(self.wins, 1)
        )


class LateMiscall(Model):
    """A wrong ball that came to light only after a win that rested on it had been closed."""

    wrong: int
    ball: int | None  # None when the entry was only removed.
    result: int  # An index of the round's results.
    wins: tuple[Win, ...]  # Those that rested on it. If they do not stand, they are only here.
    stands: bool | None = None  # The host's decision. Until it is given, they stand.

    def renaming(self, win: Win, name: str) -> "LateMiscall":
        wins = tuple(each.named(name) if each == win else each for each in self.wins)
        return self.model_copy(update={"wins": wins})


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


class Terms(Model):
    """What a round is played for."""

    stages: tuple[Pattern, ...] = Field(min_length=1)
    prizes: tuple[Prize, ...] = ()  # By stage. A stage beyond them has none.
    place: int | None = None  # In the programme.
    entry: str | None = None  # A checksum of what the programme had at that place.

    @model_validator(mode="before")
    @classmethod
    def _from_one_prize(cls, data: Any) -> Any:
        """Before version 3 a round had one prize, and each of its stages went by that."""
        if not isinstance(data, dict) or "prize" not in data:
            return data
        new = dict(data)
        if prize := new.pop("prize"):
            new["prizes"] = [Prize(prize)] * len(new.get("stages", ()))
        return new

    def prize_of(self, stage: int) -> Prize:
        return self.prizes[stage] if stage < len(self.prizes) else Prize()


class Round(Terms):
    number: int = 1  # Within the evening.
    game_name: str = "75"
    cage: bool = False
    stage: int = 0
    winners_wanted: Winners = 1  # In each stage.
    skip_unused: bool = False
    present: tuple[str, ...] = ()  # Each named person who was there for any of it.
    away: tuple[str, ...] = ()  # Those who have left, and whose cards are out of play.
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
    late_miscalls: tuple[LateMiscall, ...] = ()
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
            and (self.cage or self.skip_unused or self.order[: len(self.called)] == self.called)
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
    def prize(self) -> str | None:
        """What a win would bring now."""
        return self.open_result.prize

    @property
    def balls(self) -> Balls:
        """Those that are drawn in this stage."""
        skipping = self.skip_unused and self.game.has_cards
        return usable_balls([self.pattern]) if skipping else tuple(self.game.balls)

    @property
    def remaining(self) -> Balls:
        called = set(self.called)
        return tuple(ball for ball in self.balls if ball not in called)

    @property
    def places(self) -> tuple[Result, ...]:
        """Those of the present stage that are closed, and have kept a winner."""
        return tuple(each for each in self.results if each.stage == self.stage and each.wins)

    @property
    def winners_so_far(self) -> int:
        return sum(len(result.wins) for result in self.places)

    @property
    def cards(self) -> Deck:
        """Those in play."""
        return self.deck.without(self.away)

    @property
    def win_possible(self) -> bool:
        return self.game.has_cards and len(self.called) >= self.pattern.fewest_balls

    @property
    def open_result(self) -> Result:
        """The open place, as it would close now. Only the first can have the jackpot."""
        prize, calls = self.prize_of(self.stage), len(self.called)
        rank = max((result.rank for result in self.places), default=0) + 1
        return Result(
            pattern=self.pattern.name,
            title=self.pattern.title,
            calls=calls,
            wins=self.wins,
            stage=self.stage,
            rank=rank,
            prize=prize.earned(calls, rank),
            entry=self.entry,
            jackpot=prize.is_jackpot(calls, rank),
        )

    @property
    def part(self) -> Part:
        """What the claimant is reading now."""
        return Part(self.pattern, self.claim.first_line if self.claim else ())

    def amend(self, wrong: int, ball: int | None) -> Correction:
        """Replace an entry of the record, or take it off."""
        at = self.called.index(wrong)
        self.called = (*self.called[:at], *filter(None, [ball]), *self.called[at + 1 :])
        if ball is None:
            self.results = tuple(
                each.model_copy(update={"calls": each.calls - (at < each.calls)})
                for each in self.results
            )
        self.corrections += (Correction(wrong=wrong, ball=ball),)
        return self.corrections[-1]

    def given_up(self) -> "Round":
        """This round, left for a new one. Wins that were already checked stand."""
        results = (*self.results, self.open_result) if self.wins else self.results
        last_won = any(result.stage == len(self.stages) - 1 for result in results)
        status = "closed" if last_won else "abandoned"
        changes = {"results": results, "wins": (), "claim": None, "claimants": (), "status": status}
        return self.model_copy(update=changes)
