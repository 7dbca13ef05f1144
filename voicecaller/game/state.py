"""Everything that the game remembers."""

from enum import StrEnum, auto
from typing import Self

from pydantic import Field, model_validator

from voicecaller.game.cards.deck import Deck
from voicecaller.game.dictation.sheet import Sheet
from voicecaller.game.events import Say
from voicecaller.game.inputs import CardOffered
from voicecaller.game.model import Balls, Model
from voicecaller.game.round import Result, Round, Terms
from voicecaller.game.settings import Settings, Winners
from voicecaller.phrases.commands import Command
from voicecaller.rules.layouts import LAYOUTS, Layout
from voicecaller.rules.patterns import Pattern

RESULTS_REMEMBERED = 3  # Of earlier evenings.


class Mode(StrEnum):
    """What the caller is waiting for. machine/modes.py describes each."""

    LOBBY = auto()
    SOUND_CHECK = auto()
    SET_CHECK = auto()
    OFFER = auto()
    BREAK = auto()
    ASK_QUIT = auto()
    ASK_ABANDON = auto()
    ASK_MEANT = auto()
    ASK_SURE = auto()

    NEW_NAME = auto()
    ASK_HOLDER = auto()
    ENROLLING = auto()
    ASK_SQUARE = auto()
    ASK_ENROL = auto()
    ASK_FORGET = auto()

    DRAWING = auto()
    ASK_PACE = auto()
    RESTATING = auto()
    RESTATED = auto()
    PAUSED = auto()
    ASK_WAIT = auto()
    ASK_THERE = auto()
    STALLED = auto()
    EXHAUSTED = auto()
    RECONCILING = auto()
    REPLACING = auto()
    ASK_REMOVE = auto()
    ASK_RECORD = auto()
    ASK_STANDS = auto()

    SUSPECTING = auto()
    ASK_CLAIM = auto()
    READING = auto()
    WAITING = auto()
    ASK_MORE_TIME = auto()
    ASK_SAME_CLAIM = auto()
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


class Plan(Terms):
    """What the next round will be. What is None here is left to the settings."""

    winners_wanted: Winners | None = None
    skip_unused: bool | None = None

    @property
    def prize(self) -> str | None:
        return self.prize_of(0).text

    @property
    def game(self) -> Layout:
        return self.stages[0].layout


class Enrolment(Model):
    """A card that is to become a known one."""

    game_name: str = ""
    player: str | None = None
    hosts: bool = False
    pictured: bool = False  # It is the first of `State.offered`, and was not read out.
    sheet: Sheet = Field(default_factory=Sheet)
    doubts: Balls = ()  # Numbers still to be asked about.
    questions: int = 0  # Asked so far.
    read_back: bool = False  # The whole card has been said back once.

    @property
    def game(self) -> Layout:
        return LAYOUTS[self.game_name]


# Between rounds, these are about the last one.
_MENDING = (Mode.REPLACING, Mode.ASK_REMOVE, Mode.ASK_STANDS)


class State(Model):
    plan: Plan
    settings: Settings = Settings()
    deck: Deck = Deck()  # Every known card, of any game.
    offered: tuple[CardOffered, ...] = ()  # From pictures, and waiting for a yes.
    away: tuple[str, ...] = ()  # Those who have left this evening.
    round: Round | None = None  # In the lobby, the one just played.
    rounds_begun: int = 0
    place: int = 0  # The programme's next item.
    won: frozenset[tuple[int, str]] = frozenset()  # Its stages that were won: place and pattern.
    patterns_listed: int = 0
    tonight: tuple[Result, ...] = ()  # Oldest first.
    past: tuple[Result, ...] = ()  # The last few of earlier evenings.
    best_score: int | None = None
    saved_age: float = 0.0  # Seconds, of the round on offer.

    modes: tuple[Mode, ...] = (Mode.LOBBY,)  # A stack: a question lies on what it interrupted.
    question: int = 0  # Changes with the modes, so that a late button press can be told.
    held: str | None = None  # Why the draw is stopped.
    pending: Command | None = None  # What the open question is about.
    asking: Say | None = None  # The words of the question "are you sure?".
    reminders: int = 0  # Since anyone last gave a command.
    unheard: int = 0  # Utterances not understood since then.
    hushed_until: float = 0.0  # Before then, speech that was not understood gets no reply.
    bare_number_due: float = 0.0  # Before then, a bare number at a cage gets no reminder.
    bare_number_gap: float = 0.0

    enrolment: Enrolment | None = None
    spelling: str = ""
    set_seen: Balls = ()
    entry: int = 0  # The cage entry that is being replaced or removed.
    names_asked: int = 0  # The stage's wins before this one need no name.
    looked_back: int = 0  # How many calls back "the one before" has reached.

    welcome_owed: bool = False  # The first run began with no sound.
    pace_asked: bool = False
    explained: frozenset[str] = frozenset()  # What was said in full this evening.

    automatic: bool = False
    drawn_at: float = 0.0
    next_at: float | None = None  # When "next" was last obeyed.
    next_pending: bool = False
    call_owed: bool = False  # The last call was cut off.
    cut: tuple[Say, ...] = ()  # What a suspected claim cut off.

    faults: tuple[str, ...] = ()
    new_fault: bool = False  # Nobody has yet chosen to play on despite it.
    speaker_changed: bool = False  # And nobody has answered since.
    quiet_calls: int = 0  # Since anyone spoke.
    last_heard: str = ""
    last_understood: bool = True
    ended: bool = False

    @model_validator(mode="after")
    def _from_version_2(self) -> Self:
        """A case that was cut then has a new card only for the next game, and its host no name."""
        if self.enrolment and not self.enrolment.game_name:
            self.enrolment.game_name = self.plan.game.name
            self.enrolment.hosts = self.enrolment.player is None
        return self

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
    def after_win(self) -> bool:
        """The draw could go on from a win, with the cards as they are marked."""
        round_ = self.round
        if not (round_ and round_.game.has_cards):
            return False
        return (
            bool(round_.wins and not round_.claim) if self.in_round else round_.status == "closed"
        )

    @property
    def game(self) -> Layout:
        about_round = self.in_round or self.mode in _MENDING
        return self.round.game if self.round and about_round else self.plan.game

    @property
    def pattern(self) -> Pattern:
        return self.round.pattern if self.round and self.in_round else self.plan.stages[0]

    @property
    def cage(self) -> bool:
        if self.round and self.in_round:
            return self.round.cage
        return self.settings.cage and self.plan.game.has_cards

    @property
    def cards(self) -> Deck:
        """The known cards of this round, or of the next."""
        if self.round and self.in_round:
            return self.round.cards
        return self.deck.in_play(self.game.name).without(self.away)

    @property
    def players(self) -> tuple[str, ...]:
        """Those who are here: the listed ones, then others who hold a known card."""
        holders = (self.cards if self.in_round else self.deck).holders
        taken = {name.casefold() for name in (*self.settings.players, *self.away)}
        listed = (name for name in self.settings.players if name not in self.away)
        return (*listed, *(name for name in holders if name.casefold() not in taken))

    @property
    def names(self) -> tuple[str, ...]:
        """All that may be spoken of."""
        return tuple(dict.fromkeys(filter(None, (*self.players, *self.away, self.settings.host))))

    def draft(self) -> "State":
        """A copy that can be changed freely."""
        copy = self.model_copy()
        if self.round:
            copy.round = self.round.model_copy()
            if self.round.claim:
                copy.round.claim = self.round.claim.draft()
        if self.enrolment:
            copy.enrolment = self.enrolment.model_copy(deep=True)
        return copy
