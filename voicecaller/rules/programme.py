"""An evening's games, breaks and notices, in order."""

from dataclasses import dataclass, field
from typing import Literal

from voicecaller.rules.layouts import Layout
from voicecaller.rules.patterns import Pattern


@dataclass(frozen=True)
class Prize:
    """What one stage is played for. With `within`, it is a jackpot."""

    text: str | None = None
    within: int | None = None  # `text` is won only within so many calls.
    otherwise: str | None = None  # What is won after that.

    def after(self, calls: int) -> str | None:
        """What a win on that call earns."""
        return self.text if self.within is None or calls <= self.within else self.otherwise


@dataclass(frozen=True)
class Fixture:
    """One round. A choice that is None is left to the table's settings."""

    stages: tuple[Pattern, ...]
    prize: str | None = None  # For every stage, as recorded evenings of version 2 have it.
    prizes: tuple[Prize, ...] = ()  # One to a stage.
    winners: int | Literal["all"] | None = None
    skip_unused: bool | None = None
    text: str = field(default="", compare=False)  # As it was written.

    def __post_init__(self) -> None:
        if not self.prizes:
            object.__setattr__(self, "prizes", (Prize(self.prize),) * len(self.stages))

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
