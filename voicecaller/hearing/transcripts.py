"""What a recogniser's transcript means, allowing for the ways in which models mishear."""

import re
from functools import lru_cache

from voicecaller.phrases import numbers
from voicecaller.phrases.commands import Command, Expectation, Intent
from voicecaller.phrases.english import ENGLISH
from voicecaller.phrases.phrasebook import Phrasebook, phrasebook

HESITATIONS = ENGLISH.lists.hesitations
MUMBLES = ENGLISH.by_ear.mumbles
AROUND_NUMBERS = ENGLISH.by_ear.around_numbers
MINOR_CLAIMS = ENGLISH.by_ear.minor_claims
_AFTER_TENS = re.compile(rf"\b({'|'.join(numbers.TENS)}) ({'|'.join(ENGLISH.homophones)})\b")


def interpret(text: str, expectation: Expectation) -> Command | None:
    """The text is in lower case, with numbers in words and a comma at each pause."""
    return _parse(phrasebook(expectation), text)


def is_plain(text: str, expectation: Expectation) -> bool:
    """Whether it is numbers, with only such words around them as a read-back has."""
    return phrasebook(expectation).read_back(text, plain=True) is not None


def is_shout(word: str, expectation: Expectation) -> bool:
    """Whether the word is a claim by itself, and no ordinary word."""
    command = interpret(word, expectation)
    return bool(command and command.intent is Intent.CLAIM and word not in MINOR_CLAIMS)


def mended(text: str) -> str:
    """With "forty for" as "forty four"."""
    return _AFTER_TENS.sub(lambda said: f"{said[1]} {ENGLISH.homophones[said[2]]}", text)


def reads_numbers(expectation: Expectation) -> bool:
    """Whether bare numbers are awaited."""
    return phrasebook(expectation).reads_numbers


def hears_claims(expectation: Expectation) -> bool:
    return any(entry.intent is Intent.CLAIM for entry in phrasebook(expectation).entries)


@lru_cache(maxsize=2048)
def _parse(book: Phrasebook, text: str) -> Command | None:
    if not text or text.endswith(ENGLISH.by_ear.unfinished):
        return None
    return book.parse(text) or _garbled_shouts(book, text) or _misspelled_numbers(book, text)


def _misspelled_numbers(book: Phrasebook, text: str) -> Command | None:
    """Among numbers "won" means "one", and before one "called" means "card"."""
    count = sum(word.rstrip(",") in numbers.VALUES for word in text.split())
    first, _, rest = text.partition(" ")
    respelled = (
        f"{ENGLISH.by_ear.before_a_number.get(first, first)} {rest}" if count and rest else text
    )
    if count >= 2:
        respelled = re.sub(
            r"[a-z']+", lambda word: ENGLISH.homophones.get(word[0], word[0]), respelled
        )
    return book.parse(respelled) if respelled != text else None


def _garbled_shouts(book: Phrasebook, text: str) -> Command | None:
    """The claim in "whoa, bingo", or in "bingo, they go, bingo", where one shout was misheard."""
    words = text.replace(numbers.PAUSE, "").split()
    word = max(reversed(words), key=words.count)
    repeated = 2 <= words.count(word) >= len(words) - 2
    if (
        not (repeated or (len(words) == 2 and words[0] in ENGLISH.by_ear.cries))
        or word in MINOR_CLAIMS
    ):
        return None
    command = book.parse(word)
    return command if command and command.intent is Intent.CLAIM else None
