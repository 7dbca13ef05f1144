"""A theme's items, as people say them. Their names become numerals, and all else is as usual."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterator
from functools import lru_cache

from voicecaller.phrases.commands import Command, Expectation, Intent, Topic
from voicecaller.phrases.english import ENGLISH
from voicecaller.phrases.numbers import VALUES
from voicecaller.phrases.templates import folded, spoken, words_of

LONGEST_ITEM = 30  # Words.
NO_BALL = 0
# While items are being drawn, people shout guesses and chat about them. Only these count then.
_ASKED = {Intent.WAS_CALLED, Intent.ON_CARD, Intent.CLAIM, Intent.CLAIM_TOO}
OF_BALLS = {
    *(*_ASKED, Intent.NUMBERS, Intent.BARE_NUMBER, Intent.CORRECTION, Intent.REMOVE),
    *(Intent.YES, Intent.NO),
}
_ARTICLES = ENGLISH.lists.articles
_WORD = re.compile(r"[^\s,.;:!?/()\[\]\"\u201c\u201d]+")


@lru_cache(maxsize=4096)
def item_key(name: str) -> str:
    """Alike for names that are said alike, such as "Teapot" and "the tea pot"."""
    words = spoken(folded(words_of(name.replace("&", f" {ENGLISH.numbers.joiner} "))))
    key = "".join(words[len(words) > 1 and words[0] in _ARTICLES :]).replace("'", "")
    # In other scripts, the marks that `words_of` drops may be all that tells two words apart.
    return key if key.isascii() else "".join(unicodedata.normalize("NFC", name).casefold().split())


def with_numerals(text: str, items: tuple[str, ...]) -> str:
    """ "Have we had the kettle?" becomes "Have we had 7?"."""
    balls, words = _balls_by_key(items), list(_WORD.finditer(text))
    pieces, done, at = [], 0, 0
    while at < len(words):
        for last in reversed(range(at, min(len(words), at + LONGEST_ITEM))):
            start, end = words[at].start(), words[last].end()
            said = text[start:end]
            # "Egg, cup" is two items, if there are such.
            is_list = "," in said and all(item_key(part) in balls for part in said.split(","))
            if not is_list and (ball := balls.get(item_key(said))):
                pieces += [text[done:start], str(ball)]
                done, at = end, last
                break
        at += 1
    return _without_number_words("".join([*pieces, text[done:]])) if pieces else text


def with_a_stranger(text: str) -> Iterator[str]:
    """Each way to take "the banana" as an item that the theme lacks."""
    for length in (1, 2):
        noun = rf"(?i)\b(?:{'|'.join(_ARTICLES)})(?: \w+){{{length}}}"
        yield re.sub(noun, str(NO_BALL), text, count=1)


def names_items(command: Command, expectation: Expectation) -> bool:
    """Whether a text with numerals for its items may be taken as this command."""
    drawing = expectation.phase in (Topic.DRAWING, Topic.PACE_QUESTION) and not expectation.cage
    return bool(command.all_numbers) and command.intent in (_ASKED if drawing else OF_BALLS)


def _without_number_words(text: str) -> str:
    """In "my three are kettle, honey and sugar", the "three" is no ball. A card's number stays."""
    openers, numbers = "|".join(ENGLISH.lists.label_openers), "|".join(VALUES)
    return re.sub(rf"(?i)\b((?:{openers})(?:[ -](?:{numbers}))+)\b|\b(?:{numbers})\b", r"\1", text)


@lru_cache(maxsize=8)
def _balls_by_key(items: tuple[str, ...]) -> dict[str, int]:
    """A looser form counts only if it fits one item."""
    loose = {(key, ball) for ball, name in enumerate(items, 1) for key in _loose_keys(name)}
    counts = Counter(key for key, _ in loose)
    exact = {item_key(name): ball for ball, name in enumerate(items, 1)}
    return {key: ball for key, ball in loose if key and counts[key] == 1} | exact


def _loose_keys(name: str) -> Iterator[str]:
    """The singular or plural, and either half of "Moon River - Andy Williams"."""
    for part in (name, *re.split(r"\s[-\u2013\u2014]\s|[()]", name)):
        if len(key := item_key(part)) > 2:
            yield from (key, key + "s", key + "es", key.removesuffix("s"), re.sub("y$", "ies", key))
