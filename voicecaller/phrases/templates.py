"""Words and templates: `(a|b)` is a choice, `[a]` is optional and `{slot}` stays as one word."""

import re
import unicodedata
from collections.abc import Iterator

from voicecaller.phrases.numbers import PAUSE, spell

Words = tuple[str, ...]


def expand(template: str) -> list[Words]:
    """Every sentence that a template stands for."""
    return _choices(iter(re.findall(r"[()\[\]|]|[^()\[\]|\s]+", template)))


def _choices(pieces: Iterator[str]) -> list[Words]:
    finished: list[Words] = []
    current: list[Words] = [()]
    for piece in pieces:
        if piece in ")]":
            break
        if piece == "|":
            finished, current = finished + current, [()]
            continue
        endings: list[Words] = _choices(pieces) if piece in "([" else [(piece,)]
        if piece == "[":
            endings.insert(0, ())
        current = [start + ending for start in current for ending in endings]
    return finished + current


def without_case_or_accents(text: str) -> str:
    letters = unicodedata.normalize("NFKD", text.casefold())
    return "".join(letter for letter in letters if not unicodedata.combining(letter))


def words_of(text: str) -> Words:
    """Lower-case words and numerals without accents. Punctuation that ends a phrase is a PAUSE."""
    plain = without_case_or_accents(text.replace("\u2019", "'"))
    found = re.findall(r"[0-9]{1,9}|[^\W\d_]+(?:'[^\W\d_]+)*|[,.;:!?/]", plain)
    return tuple(word if word[0].isalnum() else PAUSE for word in found)


def spoken(words: Words) -> Words:
    """The words as a recogniser would give them: no pauses, and numerals spelled out."""
    return tuple(part for word in words if word != PAUSE for part in _spelled(word))


def _spelled(word: str) -> list[str]:
    if not (word.isascii() and word.isdigit()):
        return [word]
    numbers = [int(word)] if len(word) <= 3 else [int(digit) for digit in word]
    return " ".join(map(spell, numbers)).split()
