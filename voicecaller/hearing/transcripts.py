"""What a recogniser's transcript means, allowing for the ways in which models mishear."""

import re
from functools import lru_cache

from voicecaller.phrases import numbers
from voicecaller.phrases.commands import Command, Expectation, Intent
from voicecaller.phrases.phrasebook import Phrasebook, phrasebook

HOMOPHONES = {"won": "one", "to": "two", "too": "two", "for": "four"}
HESITATIONS = {"uh", "um", "ah", "er", "hmm"}
# What the model makes of a cry before a claim.
CRIES = {"wow", "ooh", "ha", "yeah", "hi", "well", "who", "help", "go", "got", "the", "a", "and"}
# Nobody says these alone, but the model offers them for any unclear word.
MUMBLES = {"that", "the", "a", "he", "they", "there", "to", "it", "and", "be", "as", "of", "i"}
AROUND_NUMBERS = (
    *("it's", "that's", "there's", "i have", "i've got", "got", "and", "then", "um", "okay"),
    *("ball", "number", "card", "no", "yes", "sorry", "correction", "i mean", "i think", "space"),
)
MINOR_CLAIMS = {"line", "house"}  # They are ordinary words too.


def interpret(text: str, expectation: Expectation) -> Command | None:
    """The text is in lower case, with numbers in words and a comma at each pause."""
    return _parse(phrasebook(expectation), text)


def reads_numbers(expectation: Expectation) -> bool:
    """Whether bare numbers are awaited."""
    return phrasebook(expectation).reads_numbers


def hears_claims(expectation: Expectation) -> bool:
    return any(entry.intent is Intent.CLAIM for entry in phrasebook(expectation).entries)


@lru_cache(maxsize=2048)
def _parse(book: Phrasebook, text: str) -> Command | None:
    if not text:
        return None
    return book.parse(text) or _garbled_shouts(book, text) or _misspelled_numbers(book, text)


def _misspelled_numbers(book: Phrasebook, text: str) -> Command | None:
    """Among numbers "won" means "one", and before one "called" means "card"."""
    count = sum(word.rstrip(",") in numbers.VALUES for word in text.split())
    respelled = re.sub(r"^(call|called|cards|car) ", "card ", text) if count else text
    if count >= 2:
        respelled = re.sub(r"[a-z']+", lambda word: HOMOPHONES.get(word[0], word[0]), respelled)
    return book.parse(respelled) if respelled != text else None


def _garbled_shouts(book: Phrasebook, text: str) -> Command | None:
    """The claim in "whoa, bingo", or in "bingo, they go, bingo", where one shout was misheard."""
    words = text.replace(numbers.PAUSE, "").split()
    word = max(reversed(words), key=words.count)
    repeated = 2 <= words.count(word) >= len(words) - 2
    if not (repeated or (len(words) == 2 and words[0] in CRIES)) or word in MINOR_CLAIMS:
        return None
    command = book.parse(word)
    return command if command and command.intent is Intent.CLAIM else None
