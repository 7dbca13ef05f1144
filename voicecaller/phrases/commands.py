"""What people can mean, and what makes sense to listen for."""

from dataclasses import dataclass
from enum import StrEnum, auto


class Intent(StrEnum):
    """What a command asks for. The comments name the fields of `Command` that come with it.

    "People" are `players`, who may be new, and a `count` of them all if some went unnamed, as in
    "Ann and I". "Whose card" is `card` or `player`, or with neither the host's, and perhaps `nth`.
    """

    CLAIM = auto()  # Perhaps people, each with a claim; perhaps `card`, `nth` or `numbers`.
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
    WINNERS = auto()  # How many win on one draw: `count`; with none, everybody.
    ALSO_IN = auto()  # The calls' second `language`; with none, English alone.

    RECENT = auto()  # Perhaps `count`.
    PREVIOUS = auto()  # "The one before".
    MISSED = auto()  # "What did I miss?"
    WAS_CALLED = auto()  # One number or more.
    READ_RECORD = auto()  # Perhaps one column's `letter`.
    RECORD_IN_ORDER = auto()
    STATUS = auto()
    BALLS_LEFT = auto()
    HOW_TO_WIN = auto()
    PRIZE = auto()  # This game's, or by its number or `pattern`. The next one's is PROGRAMME.
    ALL_READY = auto()  # "Is everybody ready?" It is a question, and starts nothing.
    WHICH_SETTING = auto()  # "Is the chime on?": `switch`; with none, the pace and the voice.
    WHICH_CARDS = auto()  # "What sort of cards are these?"
    ARE_YOU_THERE = auto()
    HELP = auto()
    WHAT_HEARD = auto()
    WHO_WON = auto()
    ANY_WINNER = auto()  # "Has anybody won?"
    WHO_IS_CLOSE = auto()
    WHO_HAS_NOT_WON = auto()
    READ_CARD = auto()  # Whose card, and perhaps one `row` or `column`.
    CARD_PROGRESS = auto()  # Whose card.
    CARD_NEEDS = auto()  # Whose card.
    ON_CARD = auto()  # Whose card, and numbers; with none, the last call.
    CLOSER_CARD = auto()  # Among those of `player`; with none, the host's.
    LIST_PATTERNS = auto()  # Perhaps of one `kind`.
    MORE_PATTERNS = auto()
    DESCRIBE_PATTERN = auto()  # `pattern`.

    PATTERN = auto()  # `pattern`.
    GAME = auto()  # `game`.
    PRACTICE = auto()
    KEEP_CARDS = auto()  # Perhaps `pattern`.
    PLAY_ON = auto()  # After a win, for the same pattern. Perhaps a `count` of further winners.
    SET_CHECK = auto()
    SOUND_CHECK = auto()
    REMOVE = auto()  # One number, from a read-back or a cage's record; with none, the last.
    NEW_ROUND = auto()
    BREAK = auto()
    QUIT = auto()

    CARD = auto()  # Whose card.
    PLAYER = auto()  # People, or a seat as one number.
    WRONG_NAME = auto()  # "No, it was Bob". Perhaps the right people.
    START_AGAIN = auto()
    NEVER_MIND = auto()
    ONE_AT_A_TIME = auto()
    RULING = auto()

    ADD_CARD = auto()  # Perhaps `nth`; perhaps `player`, who may be new, or else the host's own.
    ADD_OTHER_CARD = auto()  # For someone whose name was not given, or not understood.
    LIST_CARDS = auto()
    GIVE_CARD = auto()  # Whose card, and `recipient`.
    SPARE_CARD = auto()  # Perhaps the people who each want one.
    PUT_ASIDE = auto()  # Whose card.
    BRING_BACK = auto()  # The same.
    FORGET_CARD = auto()  # The same.
    ADD_PLAYER = auto()  # Perhaps people, who are new or back again.
    REMOVE_PLAYER = auto()  # People.
    HOST_NAME = auto()  # "My name is Ann": `player`.
    LIST_PLAYERS = auto()  # Perhaps `players`, as in "is Ann playing?"
    SEATS = auto()  # "There are five of us": `count`, which includes the speaker.
    SPELLING = auto()  # The letters of a name so far, as `spelling`.

    SKIP_GAME = auto()  # Perhaps its number.
    REPLAY_GAME = auto()
    RESTART_PROGRAMME = auto()
    PROGRAMME = auto()  # "What is the next game?"
    READ_PROGRAMME = auto()

    @property
    def reported(self) -> str:
        """Its name in a `heard` event, where near relations go by one name."""
        return _REPORTED_AS.get(self, self).value


_REPORTED_AS = {
    Intent.CLAIM_TOO: Intent.CLAIM,
    Intent.DONE: Intent.NEXT,
    Intent.PLAY_ON: Intent.RESUME,
    Intent.PREVIOUS: Intent.RECENT,
    Intent.MISSED: Intent.RECENT,
    Intent.RECORD_IN_ORDER: Intent.READ_RECORD,
    Intent.HOW_TO_WIN: Intent.STATUS,
    Intent.ARE_YOU_THERE: Intent.STATUS,
    Intent.BALLS_LEFT: Intent.STATUS,
    Intent.PRIZE: Intent.PROGRAMME,
    Intent.ALL_READY: Intent.STATUS,
    Intent.WHICH_SETTING: Intent.STATUS,
    Intent.DESCRIBE_PATTERN: Intent.STATUS,
    Intent.WHICH_CARDS: Intent.HELP,
    Intent.CARD_NEEDS: Intent.CARD_PROGRESS,
    Intent.CLOSER_CARD: Intent.CARD_PROGRESS,
    Intent.MORE_PATTERNS: Intent.LIST_PATTERNS,
    Intent.READ_PROGRAMME: Intent.PROGRAMME,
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
    CHECK_TABLE = auto()  # After a long silence, ask whether anybody is there.
    SKIP_UNUSED = auto()  # Columns that the pattern cannot use.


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
    player: str | None = None  # The first who was named. `players` has them all.
    more_players: tuple[str, ...] = ()
    recipient: str | None = None  # The player who is handed a card.
    card: str | None = None  # Its label.
    nth: int | None = None  # Which of one holder's cards, from 1.
    row: int | None = None  # From 1 at the top. The card may have no such row or column.
    column: int | None = None  # From 1 at the left.
    pattern: str | None = None  # Its name.
    kind: str | None = None  # Of patterns.
    game: str | None = None
    switch: Switch | None = None
    letter: str | None = None  # Of a column.
    count: int | None = None
    spelling: str = ""
    language: str | None = None  # Its ISO 639 code, such as "es".

    @property
    def players(self) -> tuple[str, ...]:
        return (self.player, *self.more_players) if self.player else ()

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
    several: bool = False  # It asked for more than one command can hold, so nothing was done.


Understood = Command | Unsure | Overheard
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
    players: tuple[str, ...] = ()  # With the host's name, and those who are away.
    cards: tuple[str, ...] = ()  # Labels.
    patterns: tuple[tuple[str, str], ...] = ()  # A way to say a pattern, and its name.
    pattern_kinds: tuple[str, ...] = ()  # Each as it is said, such as "letters".
    legal_balls: frozenset[int] | None = None  # What a read-back could still hold; None is all.
    intents: frozenset[Intent] = frozenset(Intent)  # What the game has an action for.
    lines: int = 1  # Of the pattern in play; 0 if it is not made of lines.
    whole_card: bool = False  # That pattern is the whole card.
    enrolling: bool = False  # The numbers are those of a whole card, in order.
    after_win: bool = False  # The draw could go on from a win, with the cards as they are marked.
    away: tuple[str, ...] = ()  # Those of `players` who have left.
    pattern: str | None = None  # The name of the one in play.
    items: tuple[str, ...] = ()  # In a themed game, what the balls are called: ball N at index N-1.
    themes: tuple[tuple[str, str], ...] = ()  # A theme that may be chosen, as said, and its game.
