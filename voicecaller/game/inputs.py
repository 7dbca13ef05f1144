"""What the world tells the controller."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

from voicecaller.game.events import Say
from voicecaller.phrases.commands import Command, Hearing
from voicecaller.rules.cards import Card
from voicecaller.rules.dealer import Deal
from voicecaller.rules.games import Game
from voicecaller.rules.patterns import Pattern


@dataclass(frozen=True)
class Table:
    """What stays the same all evening."""

    deal: Callable[[Game, int], Deal]  # For a game and a round's number.
    patterns: tuple[Pattern, ...]
    cards: tuple[Card, ...] = ()  # All of one game.
    claim_word: str | None = None
    unknown_names: frozenset[str] = frozenset()  # Players whom the speech model cannot hear.
    stay: bool = False  # "Quit" goes back to waiting.

    def labels(self, game: Game) -> tuple[str, ...]:
        return self._labels if self.cards and self.cards[0].game is game else ()

    def card(self, label: str, game: Game) -> Card | None:
        return self._by_label.get(label.casefold()) if self.labels(game) else None

    @cached_property
    def _labels(self) -> tuple[str, ...]:
        return tuple(card.label for card in self.cards)

    @cached_property
    def _by_label(self) -> dict[str, Card]:
        return {card.label.casefold(): card for card in self.cards}


@dataclass(frozen=True)
class Moment:
    """How things stand as an input arrives."""

    now: float = 0.0  # Seconds of audio.
    quiet: float = 0.0  # Seconds since the caller fell silent.
    unsaid: tuple[Say, ...] = ()  # The line being spoken, and those queued behind it.
    talking: bool = False  # Someone at the table is speaking.
    deaf: bool = False  # Silence proves nothing: the table cannot hear us, or we it.


@dataclass(frozen=True)
class Tick:
    pass


@dataclass(frozen=True)
class Typed:
    """A line from the keyboard or a script."""

    text: str


@dataclass(frozen=True)
class Pressed:
    """A key or a button."""

    command: Command
    question: int | None = None  # The `State.question` that its page was showing.


@dataclass(frozen=True)
class Faults:
    """All that is now wrong with the sound, each with its remedy."""

    messages: tuple[str, ...]


@dataclass(frozen=True)
class Notice:
    """Something that the table should know, and that does not stop play."""

    text: str


Input = Hearing | Tick | Typed | Pressed | Faults | Notice
