"""What Moonshine's searches are kept to at one moment of the game."""

from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache

from voicecaller.hearing.moonshine.search import Guide, Listed, Spellings
from voicecaller.hearing.transcripts import AROUND_NUMBERS, MINOR_CLAIMS, reads_numbers
from voicecaller.phrases import numbers
from voicecaller.phrases.commands import Expectation, Intent
from voicecaller.phrases.english import ENGLISH
from voicecaller.phrases.phrasebook import NUMBER_SLOTS, phrasebook
from voicecaller.rules.layouts import LAYOUTS

# How many transcripts each kind of search keeps.
FREE_WIDTH, NUMBERS_WIDTH, PROPOSED_WIDTH = 2, 5, 4
SHOUTS_WIDTH, WORDS_WIDTH, PHRASES_WIDTH, MARKED_WIDTH = 3, 6, 8, 6
LONGEST_WORDING = 4  # Words. The model needs no help with a whole sentence.
MOST_CARDS = 200


class Guides:
    def __init__(self, pieces: Sequence[str]) -> None:
        self._spellings = Spellings(pieces)
        self.free = Guide(self._spellings, FREE_WIDTH)
        words = [*numbers.VALUES, *numbers.ZEROS, *numbers.LETTER_TOKENS, *numbers.SOUND_ALIKES]
        words += [numbers.FREE, numbers.WORDS.double, *AROUND_NUMBERS]
        digits = [space + str(digit) for space in ("", " ") for digit in range(10)]
        texts = [f" {word}" for word in words] + digits
        self.numbers = Listed(self._spellings, NUMBERS_WIDTH, texts, repeated=True)

    def proposed(self, texts: Sequence[str]) -> list[Guide]:
        return _listed(self._spellings, (PROPOSED_WIDTH, [text for text in texts if text]))

    def wordings(self, expectation: Expectation) -> list[Guide]:
        return _wordings(self._spellings, _general(expectation))

    def marked_numbers(self, expectation: Expectation) -> list[Guide]:
        """Such as "B 7" and "card 12", where they may be said."""
        return _marked_numbers(self._spellings, _general(expectation))


def shouts(expectation: Expectation) -> frozenset[str]:
    """The words that claim by themselves, and mean nothing else."""
    return _shouts(_general(expectation))


def _general(expectation: Expectation) -> Expectation:
    return replace(expectation, claim_possible=True, legal_balls=None)


@lru_cache(maxsize=16)
def _shouts(expectation: Expectation) -> frozenset[str]:
    sentences = phrasebook(expectation).sentences()
    alone = {words[0] for intent, words in sentences if intent is Intent.CLAIM and len(words) == 1}
    return frozenset(alone.difference(MINOR_CLAIMS))


@lru_cache(maxsize=6)
def _wordings(spellings: Spellings, expectation: Expectation) -> list[Guide]:
    """Apart, since a rare word such as "bingo" begins too poorly to stay in a beam with others."""
    claims, singles, phrases = [], [], []
    for _, words in phrasebook(expectation).sentences():
        text = " ".join(words)
        if len(words) > LONGEST_WORDING or set(words) & set(NUMBER_SLOTS):
            continue
        if len(words) > 1:
            phrases.append(text)
        elif text in _shouts(expectation):
            claims += [" ".join(words * times) for times in (1, 2, 3)]
            claims += [f"{opening} {text}" for opening in ENGLISH.by_ear.shout_openings]
        else:
            singles.append(text)
    groups = (SHOUTS_WIDTH, claims), (WORDS_WIDTH, singles), (PHRASES_WIDTH, phrases)
    return _listed(spellings, *groups)


@lru_cache(maxsize=4)
def _marked_numbers(spellings: Spellings, expectation: Expectation) -> list[Guide]:
    layout, marked = LAYOUTS[expectation.game], []
    if expectation.cage and not reads_numbers(expectation):
        marked += [(layout.letter(ball).lower() or numbers.BALL, ball) for ball in layout.balls]
    labels = [int(label) for label in expectation.cards if numbers.is_numeral(label)]
    for intent, words in phrasebook(expectation).sentences():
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
