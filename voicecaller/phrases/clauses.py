"""Divide a sentence with no commas: at an "and", or where a listed wording opens or closes it."""

from functools import lru_cache

from voicecaller.phrases import shape
from voicecaller.phrases.english import ENGLISH
from voicecaller.phrases.numbers import has_value
from voicecaller.phrases.phrasebook import Phrasebook
from voicecaller.phrases.templates import Words

Clauses = tuple[Words, Words]
MOST_DIVISIONS = 3
SHORTEST_REASON = 2  # Words.


@lru_cache(maxsize=64)
def divisions(words: Words, book: Phrasebook) -> list[Clauses]:
    """The likeliest ways to part the folded words in two."""
    opening = (at for at in book.openings(words) if shape.opens_a_clause(words, at))
    partings = (at for at in range(1, len(words)) if shape.parts_clauses(words, at))
    closing = (at for at in partings if book.listed(words[at:], ""))
    places = [(at, at) for at in (next(opening, 0), next(closing, 0))]
    places += [(at, at + 1) for at, word in enumerate(words) if word in ENGLISH.sentences.joiners]
    found = [
        (words[:end], words[start:])
        for end, start in dict.fromkeys(places)
        if end and start < len(words)
        if not (has_value(words[end - 1]) and has_value(words[start]))
    ]
    return [each for each in found if all(_stands(part, book) for part in each)][:MOST_DIVISIONS]


def _stands(clause: Words, book: Phrasebook) -> bool:
    if shape.is_courtesy(clause):
        return False
    return len(clause) >= SHORTEST_REASON or book.listed(clause, "") is not None
