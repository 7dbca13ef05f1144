"""What Moonshine's searches are kept to at one moment of the game."""

import re
from collections.abc import Sequence
from functools import lru_cache

from voicecaller.hearing.expected import item_names, shout_words
from voicecaller.hearing.moonshine.search import Guide, Listed, Spellings
from voicecaller.phrases import numbers
from voicecaller.phrases.commands import Intent
from voicecaller.phrases.english import ENGLISH
from voicecaller.phrases.phrasebook import NUMBER_SLOTS, Phrasebook
from voicecaller.rules.layouts import LAYOUTS

# How many transcripts each kind of search keeps.
FREE_WIDTH, NUMBERS_WIDTH, PROPOSED_WIDTH = 2, 5, 5
SHOUTS_WIDTH, WORDS_WIDTH, PHRASES_WIDTH, MARKED_WIDTH = 3, 6, 8, 6
LONGEST_WORDING = 4  # Words. The model needs no help with a whole sentence.
MOST_CARDS = 200

_NUMERALS = {numbers.spell(number): str(number) for number in range(99, 0, -1)}
_SPELLED = re.compile(rf"\b({'|'.join(_NUMERALS)})\b")


class Guides:
    def __init__(self, pieces: Sequence[str]) -> None:
        self._spellings = Spellings(pieces)
        self.free = Guide(self._spellings, FREE_WIDTH)
        words = [*numbers.VALUES, *numbers.ZEROS, *numbers.LETTER_TOKENS, *numbers.SOUND_ALIKES]
        words += [numbers.FREE, numbers.WORDS.double, *ENGLISH.by_ear.around_numbers]
        digits = [space + str(digit) for space in ("", " ") for digit in range(10)]
        texts = [f" {word}" for word in words] + digits
        self._numbers = Listed(self._spellings, NUMBERS_WIDTH, texts, repeated=True)

    def read_back(self, book: Phrasebook) -> Guide:
        return _items(self._spellings, book) if book.expectation.items else self._numbers

    def proposed(self, texts: Sequence[str]) -> list[Guide]:
        """The model writes most numbers in figures."""
        spelled = [text.replace(numbers.PAUSE, "") for text in texts if text]
        figures = [_SPELLED.sub(lambda found: _NUMERALS[found[0]], text) for text in spelled]
        return _listed(self._spellings, (PROPOSED_WIDTH, spelled + figures))

    def shouts(self, book: Phrasebook) -> list[Guide]:
        """Apart, since a rare word such as "bingo" begins too poorly to stay in any other beam."""
        return _shouts(self._spellings, book)

    def wordings(self, book: Phrasebook) -> list[Guide]:
        return _wordings(self._spellings, book)

    def marked_numbers(self, book: Phrasebook) -> list[Guide]:
        """Such as "B 7" and "card 12", where they may be said."""
        return _marked_numbers(self._spellings, book)


@lru_cache(maxsize=2)
def _items(spellings: Spellings, book: Phrasebook) -> Guide:
    words = (*item_names(book.expectation), *ENGLISH.by_ear.around_numbers)
    return Listed(spellings, NUMBERS_WIDTH, [f" {word}" for word in words], repeated=True)


@lru_cache(maxsize=6)
def _shouts(spellings: Spellings, book: Phrasebook) -> list[Guide]:
    said = [" ".join([word] * times) for word in shout_words(book) for times in (1, 2, 3)]
    said += [f"{o} {word}" for word in shout_words(book) for o in ENGLISH.by_ear.shout_openings]
    return _listed(spellings, (SHOUTS_WIDTH, said))


@lru_cache(maxsize=6)
def _wordings(spellings: Spellings, book: Phrasebook) -> list[Guide]:
    plain = [words for _, words in book.sentences() if not set(words) & set(NUMBER_SLOTS)]
    singles = [words[0] for words in plain if len(words) == 1]
    phrases = [" ".join(words) for words in plain if 1 < len(words) <= LONGEST_WORDING]
    return _listed(spellings, (WORDS_WIDTH, singles), (PHRASES_WIDTH, phrases))


@lru_cache(maxsize=4)
def _marked_numbers(spellings: Spellings, book: Phrasebook) -> list[Guide]:
    expectation = book.expectation
    layout, marked = LAYOUTS[expectation.game], []
    if expectation.cage and not book.reads_numbers:
        marked += [(layout.letter(ball).lower() or numbers.BALL, ball) for ball in layout.balls]
    labels = [int(label) for label in expectation.cards if numbers.is_numeral(label)]
    for intent, words in book.sentences():
        if intent is Intent.CARD and len(words) == 2 and words[1] in NUMBER_SLOTS:
            marked += [(words[0], label) for label in labels if label <= MOST_CARDS]
    texts = [
        text
        for mark, number in marked
        for text in (f"{mark} {numbers.spell(number)}", f"{mark} {number}", f"{mark}{number}")
    ]
    return _listed(spellings, (MARKED_WIDTH, texts))


def _listed(spellings: Spellings, *groups: tuple[int, Sequence[str]]) -> list[Guide]:
    return [
        Listed(spellings, width, [f" {text}" for text in texts]) for width, texts in groups if texts
    ]
