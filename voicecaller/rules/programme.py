"""An evening's games and breaks, in order."""

from dataclasses import dataclass

from voicecaller.rules.layouts import Layout
from voicecaller.rules.patterns import Pattern


@dataclass(frozen=True)
class Fixture:
    """One round."""

    stages: tuple[Pattern, ...]
    prize: str | None = None

    @property
    def layout(self) -> Layout:
        return self.stages[0].layout


@dataclass(frozen=True)
class Interval:
    """A break."""


Programme = tuple[Fixture | Interval, ...]
