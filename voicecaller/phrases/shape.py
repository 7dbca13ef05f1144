"""The shape of a sentence, told from its folded words alone: speech has no punctuation."""

from voicecaller.phrases import names
from voicecaller.phrases.english import ENGLISH
from voicecaller.phrases.matcher import SKIPPED, any_of
from voicecaller.phrases.templates import Words

_LISTS, _WORDS = ENGLISH.lists, ENGLISH.sentences
OPENERS = any_of(*_LISTS.courtesies, *_LISTS.openers)
CLOSERS = any_of(*_LISTS.courtesies, *_LISTS.closers)
_COURTESIES = any_of(*_LISTS.courtesies, *_LISTS.hesitations)
_INQUIRIES, _POLITE = any_of(*_WORDS.inquiries), any_of(*_WORDS.polite_requests)
_VOCATIVES, _APPEALS = any_of(*_WORDS.vocatives), any_of(*_WORDS.appeals)
_CLAUSE_OPENERS, _BINDERS = any_of(*_WORDS.clause_openers), any_of(*_WORDS.binders)
_ASIDES = any_of(*_LISTS.asides)
_LEAD_UPS = any_of(*_WORDS.lead_ups)


def is_courtesy(words: Words) -> bool:
    """Whether they are only the likes of "oh dear" and "please"."""
    ends = {end for end, _, _ in _COURTESIES.matches(words, 0)}
    return any(end == len(words) or is_courtesy(words[end:]) for end in ends)


def without_courtesies(words: Words) -> Words:
    """Without hesitations, or the courtesies at either end."""
    words = tuple(word for word in words if word not in _LISTS.hesitations)
    start = max(at for at in range(len(words) or 1) if not at or is_courtesy(words[:at]))
    ends = (at for at in range(start + 1, len(words)) if _ASIDES.fits(words[at:]))
    return words[start : next(ends, None)]


def is_lead_up(words: Words) -> bool:
    """Whether, beside another phrase, they only lead up to it: "hang on", "too fast"."""
    return _LEAD_UPS.fits(words)


def inquires(words: Words) -> bool:
    """Whether it asks how things stand, and not that something be done."""
    return any(
        _INQUIRIES.longest(words, at) > at and _POLITE.longest(words, at) == at
        for at in _starts(words)
    )


def negates(words: Words) -> bool:
    return not set(words).isdisjoint(_WORDS.negations)


def for_the_caller(words: Words) -> bool:
    """Whether it calls the caller by name, or asks it something about the game."""
    starts = _starts(words)
    if any(_VOCATIVES.longest(words, at) > at for at in starts[:2]):
        return True
    last = len(words) - 1
    if last > 0 and _VOCATIVES.fits(words[last:]) and not _BINDERS.fits(words[last - 1 : last]):
        return True
    to_another = {words[0], words[-1]} & names.first_names().keys()
    about_the_game = set(words) & set(_WORDS.game_words)
    appeals = any(_APPEALS.longest(words, at) > at for at in starts)
    return bool(appeals and about_the_game and not to_another)


def parts_clauses(words: Words, at: int) -> bool:
    """Whether what comes before this place can stand apart from what follows."""
    return not _BINDERS.fits(words[at - 1 : at])


def opens_a_clause(words: Words, at: int) -> bool:
    return words[at] in names.first_names() or _CLAUSE_OPENERS.longest(words, at) > at


def _starts(words: Words) -> list[int]:
    """Where the sentence proper may start: after any of its opening courtesies."""
    starts = [0]
    for at in starts:
        ends = {end for end, _, _ in OPENERS.matches(words, at)}
        if at < len(words) and (words[at] in SKIPPED or _COURTESIES.fits(words[at : at + 1])):
            ends.add(at + 1)
        starts += sorted(ends.difference(starts))
    return starts
