"""Words that both recognisers favour."""

from functools import lru_cache

from voicecaller.phrases.commands import Expectation, Intent
from voicecaller.phrases.english import ENGLISH
from voicecaller.phrases.phrasebook import Phrasebook
from voicecaller.phrases.templates import spoken, words_of


@lru_cache(maxsize=64)
def shout_words(book: Phrasebook) -> tuple[str, ...]:
    """Those that claim by themselves, and are no ordinary words."""
    alone = {w[0] for intent, w in book.sentences() if intent is Intent.CLAIM and len(w) == 1}
    return tuple(sorted(alone.difference(ENGLISH.by_ear.minor_claims)))


def item_names(expectation: Expectation) -> list[str]:
    """In a themed game these are said in place of numbers."""
    return [" ".join(spoken(words_of(item))) for item in expectation.items]
