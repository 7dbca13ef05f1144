"""An evening's games, breaks and notices, in order."""

from dataclasses import dataclass, field
from hashlib import sha256
from typing import Literal

from voicecaller.rules.layouts import Layout
from voicecaller.rules.patterns import Pattern


@dataclass(frozen=True)
class Prize:
    """What one stage is played for. With `within`, it is a jackpot."""

    text: str | None = None
    within: int | None = None  # `text` is won only within so many calls.
    otherwise: str | None = None  # What is won after that.
    runners_up: tuple[str, ...] = ()  # For second place, third place and so on, if they differ.

    def is_jackpot(self, calls: int, rank: int = 1) -> bool:
        return self.within is not None and calls <= self.within and rank == 1

    def earned(self, calls: int, rank: int = 1) -> str | None:
        """By a win on that call, in that place."""
        if rank > 1 and self.runners_up:
            return next(iter(self.runners_up[rank - 2 :]), None) or None
        return self.text if self.within is None or self.is_jackpot(calls, rank) else self.otherwise


@dataclass(frozen=True)
class Fixture:
    """One round. A choice that is None is left to the table's settings."""

    stages: tuple[Pattern, ...]
    prize: str | None = None  # That of every stage, if alike. Old recordings have only this.
    prizes: tuple[Prize, ...] = ()  # One to a stage.
    winners: int | Literal["all"] | None = None
    skip_unused: bool | None = None
    text: str = field(default="", compare=False)  # As it was written.

    def __post_init__(self) -> None:
        if not self.prizes:
            object.__setattr__(self, "prizes", (Prize(self.prize),) * len(self.stages))
        elif set(self.prizes) == {Prize(self.prizes[0].text)}:
            object.__setattr__(self, "prize", self.prizes[0].text)

    @property
    def layout(self) -> Layout:
        return self.stages[0].layout


@dataclass(frozen=True)
class Interval:
    """A break."""

    text: str = field(default="", compare=False)
    kind: Literal["break"] = "break"


@dataclass(frozen=True)
class Notice:
    """Words to announce, such as a welcome or a raffle."""

    text: str
    kind: Literal["notice"] = "notice"


Entry = Fixture | Interval | Notice
Programme = tuple[Entry, ...]
Won = frozenset[tuple[int, str]]  # Stages that are done with: the game's place, and the pattern.


def games_of(programme: Programme) -> dict[int, Fixture]:
    """By their places."""
    return {at: entry for at, entry in enumerate(programme) if isinstance(entry, Fixture)}


def checksum(entries: Programme) -> str:
    """Of the games alone. Saved rounds and version 1 of a place hold it, so it cannot change."""
    games = []
    for game in games_of(entries).values():
        prizes = [prize.text for prize in game.prizes]
        stages = [(stage.game, stage.name) for stage in game.stages]
        games.append((stages, prizes if len(set(prizes)) > 1 else prizes[0]))
    return sha256(repr(games).encode()).hexdigest()[:16]


def places_by_checksum(programme: Programme) -> dict[str, int]:
    """A game is known by itself and those before it, so later ones may be edited meanwhile."""
    return {checksum(programme[: at + 1]): at for at in games_of(programme)}


def stages_left(programme: Programme, place: int, won: Won) -> range:
    """Of the game at that place, those after the last that was won."""
    stages = games_of(programme)[place].stages
    done = (at + 1 for at, stage in enumerate(stages) if (place, stage.name) in won)
    return range(max(done, default=0), len(stages))


def next_game(programme: Programme, place: int, won: Won) -> int | None:
    """The first from that place on that has a stage left to win."""
    coming = (at for at in games_of(programme) if at >= place)
    return next((at for at in coming if stages_left(programme, at, won)), None)
