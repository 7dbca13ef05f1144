"""What people can mean, and what makes sense to listen for."""

from dataclasses import dataclass
from enum import StrEnum, auto


class Intent(StrEnum):
    """What a command asks for. The comments name the fields of `Command` that come with it."""

    CLAIM = auto()  # Perhaps `player`, `card` or `numbers`.
    CLAIM_TOO = auto()  # "So have I". The same fields.
    REPEAT = auto()
    CORRECTION = auto()  # Perhaps `wrong`; perhaps the right number, and more read on after it.
    START = auto()
    NEXT = auto()
    PAUSE = auto()
    RESUME = auto()
    YES = auto()  # Perhaps one number.
    NO = auto()  # Perhaps one number, or the right `player`.
    NUMBERS = auto()
    BARE_NUMBER = auto()  # With a cage: one number, with nothing to show that it is a call.
    DONE = auto()  # "That's all": the end of a list.

    FASTER = auto()
    SLOWER = auto()
    PACE = auto()  # One number, of seconds.
    MANUAL = auto()
    AUTOMATIC = auto()
    LOUDER = auto()
    QUIETER = auto()
    SPEAK_FASTER = auto()
    SPEAK_SLOWER = auto()
    SWITCH_ON = auto()  # `switch`.
    SWITCH_OFF = auto()

    RECENT = auto()  # Perhaps `count`.
    PREVIOUS = auto()  # "The one before".
    MISSED = auto()  # "What did I miss?"
    WAS_CALLED = auto()  # One number or more.
    READ_RECORD = auto()  # Perhaps one column's `letter`.
    RECORD_IN_ORDER = auto()
    STATUS = auto()
    HOW_TO_WIN = auto()
    ARE_YOU_THERE = auto()
    HELP = auto()
    WHAT_HEARD = auto()
    WHO_WON = auto()
    ANY_WINNER = auto()  # "Has anybody won?"
    WHO_IS_CLOSE = auto()
    READ_CARD = auto()  # `card` or `player`; with neither, the host's own.
    CARD_PROGRESS = auto()  # The same.
    LIST_PATTERNS = auto()

    PATTERN = auto()  # `pattern`.
    GAME = auto()  # `game`.
    PRACTICE = auto()
    KEEP_CARDS = auto()  # Perhaps `pattern`.
    SET_CHECK = auto()
    SOUND_CHECK = auto()
    REMOVE = auto()  # One number, from a read-back or a cage's record; with none, the last.
    NEW_ROUND = auto()
    BREAK = auto()
    QUIT = auto()

    CARD = auto()  # `card`.
    PLAYER = auto()  # `player`, or a seat as one number.
    WRONG_NAME = auto()  # "No, it was Bob". Perhaps the right `player`.
    START_AGAIN = auto()
    NEVER_MIND = auto()
    ONE_AT_A_TIME = auto()
    RULING = auto()

    ADD_CARD = auto()  # Perhaps `player`, who may be new; with none, the host's own.
    ADD_OTHER_CARD = auto()  # For someone whose name was not given, or not understood.
    LIST_CARDS = auto()
    GIVE_CARD = auto()  # `card` or `player` as for READ_CARD, and `recipient`.
    PUT_ASIDE = auto()  # `card` or `player` as for READ_CARD.
    BRING_BACK = auto()  # The same.
    FORGET_CARD = auto()  # The same.
    ADD_PLAYER = auto()  # Perhaps `player`, who is new.
    REMOVE_PLAYER = auto()  # `player`.
    LIST_PLAYERS = auto()
    SEATS = auto()  # "There are five of us": `count`.
    SPELLING = auto()  # The letters of a name so far, as `spelling`.

    SKIP_GAME = auto()
    REPLAY_GAME = auto()
    PROGRAMME = auto()  # "What is the next game?"

    @property
    def reported(self) -> str:
        """Its name in a `heard` event, where near relations go by one name."""
        return _REPORTED_AS.get(self, self).value


_REPORTED_AS = {
    Intent.CLAIM_TOO: Intent.CLAIM,
    Intent.DONE: Intent.NEXT,
    Intent.PREVIOUS: Intent.RECENT,
    Intent.MISSED: Intent.RECENT,
    Intent.RECORD_IN_ORDER: Intent.READ_RECORD,
    Intent.HOW_TO_WIN: Intent.STATUS,
    Intent.ARE_YOU_THERE: Intent.STATUS,
    Intent.WRONG_NAME: Intent.PLAYER,
    Intent.ADD_OTHER_CARD: Intent.ADD_CARD,
}


class Switch(StrEnum):
    """A setting that is on or off. Each is the name of a field of the settings."""

    DOUBLE_CALLS = auto()  # The number, then its digits.
    SAY_TWICE = auto()  # The whole call, twice.
    CUE_WORDS = auto()
    CHIME = auto()
    NICKNAMES = auto()
    HINTS = auto()
    SPOT_WINNERS = auto()
    CARD_SOUND = auto()  # For a ball on the host's own card.
    CAGE = auto()
    TAKE_TURNS = auto()  # At drawing from the cage.


@dataclass(frozen=True)
class Command:
    """Something that was said, typed or pressed, and understood."""

    intent: Intent
    text: str = ""
    numbers: tuple[int, ...] = ()  # The likeliest reading of `tokens`.
    tokens: tuple[str, ...] = ()  # The number words, for the game to read by what a card allows.
    doubtful: bool = False  # Poorly heard: confirm it before anything is won with it.
    rivals: tuple[tuple[int, ...], ...] = ()  # What else `numbers` may have been, likeliest first.
    wrong: int | None = None  # The number to be replaced. It is in neither `numbers` nor `tokens`.
    player: str | None = None
    recipient: str | None = None  # The player who is handed a card.
    card: str | None = None  # Its label.
    pattern: str | None = None  # Its name.
    game: str | None = None
    switch: Switch | None = None
    letter: str | None = None  # Of a column.
    count: int | None = None
    spelling: str = ""

    @property
    def all_numbers(self) -> tuple[int, ...]:
        """Every number that was said, as a `heard` event lists them."""
        if self.card and self.card.isascii() and self.card.isdigit():
            return (int(self.card), *self.numbers)
        return self.numbers if self.wrong is None else (self.wrong, *self.numbers)


@dataclass(frozen=True)
class ClaimBegun:
    """A claim may be under way. Another kind of hearing always follows."""


@dataclass(frozen=True)
class ClaimUnclear:
    """That was probably a claim. Ask."""


@dataclass(frozen=True)
class Unsure:
    """That was probably this command. Ask."""

    command: Command


@dataclass(frozen=True)
class Overheard:
    """Speech that was no command."""

    text: str
    addressed: bool = False  # It was probably meant for the caller.


Hearing = Command | ClaimBegun | ClaimUnclear | Unsure | Overheard


class Topic(StrEnum):
    """What the talk is about. It settles words that mean different things at different times."""

    LOBBY = "lobby"  # Between rounds.
    OFFER = "offer"  # An unfinished round was found.
    SOUND_CHECK = "sound-check"
    SET_CHECK = "set-check"  # The cage's balls are read out.
    DRAWING = "drawing"
    PACE_QUESTION = "pace-question"  # Drawing, just after "Does this pace suit you?"
    CORRECTING = "correcting"  # "Correction" was just said, and a bare number may follow.
    PAUSED = "paused"
    BREAK = "break"  # The table is chatting.
    READING = "reading"  # A card is being read out, for a claim or to be enrolled.
    CONFIRM_NUMBER = "confirm-number"  # A question about numbers: the answer may bring others.
    CONFIRM = "confirm"  # Any other question that takes yes or no.
    NAMING = "naming"  # Which of the players won?
    NEW_NAME = "new-name"  # Any common first name, or a spelling.
    SHARING = "sharing"  # "Anyone else?"


@dataclass(frozen=True)
class Expectation:
    """All that hearing may know of the game. It never learns which balls were called."""

    phase: str = Topic.DRAWING
    game: str = "75"
    cage: bool = False
    claim_possible: bool = True
    claim_word: str | None = None
    players: tuple[str, ...] = ()
    cards: tuple[str, ...] = ()  # Labels.
    patterns: tuple[tuple[str, str], ...] = ()  # A way to say a pattern, and its name.
    legal_balls: frozenset[int] | None = None  # What a read-back could still hold; None is all.
    intents: frozenset[Intent] = frozenset(Intent)  # What the game has an action for.
    lines: int = 1  # Of the pattern in play; 0 if it is not made of lines.
    whole_card: bool = False  # That pattern is the whole card.
    enrolling: bool = False  # The numbers are those of a whole card, in order.
