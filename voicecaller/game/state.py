"""Everything that the controller remembers."""

from enum import StrEnum, auto
from typing import Literal

from voicecaller.game.events import Say
from voicecaller.game.round import Balls, Model, Result, Round
from voicecaller.game.settings import Settings
from voicecaller.rules.games import GAMES, Game
from voicecaller.rules.patterns import Pattern


class Mode(StrEnum):
    """What the caller is waiting for. modes.py says what happens in each."""

    LOBBY = auto()
    SOUND_CHECK = auto()
    SET_CHECK = auto()
    OFFER = auto()
    BREAK = auto()
    ASK_QUIT = auto()
    ASK_ABANDON = auto()

    DRAWING = auto()
    RESTATING = auto()
    PAUSED = auto()
    STALLED = auto()  # Paused by a fault, until it is mended.
    EXHAUSTED = auto()
    RECONCILING = auto()
    REPLACING = auto()
    ASK_REMOVE = auto()
    ASK_CLAIM = auto()

    READING = auto()
    ASK_NUMBER = auto()
    ASK_READING = auto()
    ASK_FREE = auto()
    ASK_UNCALLED = auto()
    ASK_IMPOSSIBLE = auto()
    ASK_REMAINING = auto()
    ASK_CARD = auto()
    ASK_ANOTHER_CARD = auto()
    ASK_RULING = auto()
    CONFIRM_RULING = auto()

    NAMING = auto()
    SHARING = auto()
    LAST_CHANCE = auto()
    ASK_WITHDRAW = auto()


class Plan(Model):
    """What the next round will be."""

    stages: tuple[Pattern, ...]
    cage: bool = False

    @property
    def game(self) -> Game:
        return GAMES[self.stages[0].game]


class State(Model):
    plan: Plan
    settings: Settings = Settings()
    round: Round | None = None  # In the lobby, the one just played.
    rounds_begun: int = 0
    past: tuple[Result, ...] = ()  # The latest few, oldest first.
    best_score: int | None = None
    saved_age: float = 0.0  # Seconds, of the round on offer.

    modes: tuple[Mode, ...] = (Mode.LOBBY,)  # A stack: a question lies on what it interrupted.
    held: str | None = None  # Why the draw is stopped.
    reminders: int = 0  # Since anyone last gave a command.
    unheard: int = 0  # Utterances not understood since then.
    waiting: bool = False  # The table asked for time during a check.
    follow_up: Literal["pace-question", "correcting"] | None = None  # Also listened for, briefly.
    welcome_owed: bool = False  # The first run began with no sound.
    pace_asked: bool = False

    automatic: bool = False
    drawn_at: float = 0.0
    next_at: float | None = None  # When "next" was last obeyed.
    next_pending: bool = False
    call_owed: bool = False  # The last call was cut off.
    suspecting: bool = False  # A claim may be under way.
    suspected_at: float = 0.0
    cut: tuple[Say, ...] = ()  # What that suspicion cut off.

    faults: tuple[str, ...] = ()
    new_fault: bool = False  # Nobody has yet chosen to play on despite it.
    entry: int = 0  # The cage entry that is being replaced or removed.
    set_seen: Balls = ()
    last_heard: str = ""
    last_understood: bool = True
    ended: bool = False

    @property
    def mode(self) -> Mode:
        return self.modes[-1]

    @property
    def in_round(self) -> bool:
        return self.modes[0] is Mode.DRAWING

    @property
    def checking(self) -> bool:
        """A claim is being checked, or its win is not yet closed."""
        return bool(self.in_round and self.round and (self.round.claim or self.round.wins))

    @property
    def game(self) -> Game:
        return self.round.game if self.round and self.in_round else self.plan.game

    def draft(self) -> "State":
        """A copy that can be changed freely."""
        copy = self.model_copy()
        if self.round:
            copy.round = self.round.model_copy()
            if self.round.claim:
                copy.round.claim = self.round.claim.model_copy()
        return copy
