"""How a step can end. modes.py says what follows each outcome, so no step calls another."""

from enum import Enum, auto

from voicecaller.game.state import Mode


class Outcome(Enum):
    CALLED = auto()  # A ball joined the record.
    CLAIMED = auto()  # The command begins a check.
    CARD_NAMED = auto()  # It names the claim's card,
    HOLDER_NAMED = auto()  # or someone whose cards are known,
    NUMBERS_READ = auto()  # or reads numbers from it,
    CARD_DENIED = auto()  # or says that its number was misheard,
    READING_DENIED = auto()  # or that what was read is wrong.
    READING_CHANGED = auto()
    UNFINISHED = auto()  # The check goes on.
    SETTLED = auto()  # The open question about a claim or a win needs nothing more.
    CLAIMANT_WAITING = auto()
    NOBODY_ELSE = auto()  # The open place has all its winners.
    ENOUGH_WINNERS = auto()  # The stage has too.
    SOMEONE_LEFT = auto()
    MENDED = auto()  # A cage's record was put right.
    WIN_IN_DOUBT = auto()  # A closed win rested on a miscall.
    HOLDER_GIVEN = auto()  # It is known whose the new card is.
    NEXT_PICTURE = auto()  # A card from a picture has been dealt with.
    DISMISSED = auto()  # The open question is over.
    GOING_ON = auto()  # An interruption is over.
    READY = auto()  # Only the prompt is owed.


Next = Outcome | Mode | None
"""A mode is a question to ask in place of the open one. None waits for the table."""
