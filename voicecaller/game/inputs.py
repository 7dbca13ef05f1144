"""What the world tells the controller."""

from dataclasses import dataclass
from functools import cached_property

from voicecaller.game.events import Say
from voicecaller.phrases.commands import Command, Hearing, Overheard, Unsure
from voicecaller.rules.cards import Card
from voicecaller.rules.dealer import Dealer
from voicecaller.rules.layouts import Layout
from voicecaller.rules.patterns import Pattern, standard_patterns
from voicecaller.rules.programme import Programme


@dataclass(frozen=True)
class Table:
    """What stays the same all evening."""

    deal: Dealer  # Seeded at start-up, so that the same inputs give the same evening.
    patterns: tuple[Pattern, ...]
    claim_word: str | None = None
    programme: Programme = ()
    unknown_names: frozenset[str] = frozenset()  # Players whom the speech model cannot hear.
    stay: bool = False  # "Quit" goes back to waiting.

    def patterns_of(self, game: Layout) -> list[Pattern]:
        """A saved round may have a theme that this evening was not given."""
        ours = [pattern for pattern in self.patterns if pattern.layout is game]
        return ours or list(standard_patterns(game))

    @cached_property
    def themes(self) -> dict[str, str]:
        """The game of each theme, by its name. Of two with one name, the later is meant."""
        games = (pattern.layout for pattern in self.patterns)
        return {game.theme.name: game.name for game in games if game.theme}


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
    meaning: Command | Unsure | Overheard | None = None  # The loop works it out.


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
    """Something that the table should know, and that does not stop play unless it `holds`."""

    text: str
    holds: bool = False  # Perhaps nobody can hear the caller, so no ball comes until one answers.


@dataclass(frozen=True)
class CardOffered:
    """A card that was not read out. It needs a yes before it counts."""

    card: Card
    doubts: tuple[int, ...] = ()  # Indexes of squares to ask about.


Input = Hearing | Tick | Typed | Pressed | Faults | Notice | CardOffered
