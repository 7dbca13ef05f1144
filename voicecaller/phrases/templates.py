"""Words and templates: `(a|b)` is a choice, `[a]` is optional and `{slot}` stays as one word."""

import re
import unicodedata
from collections.abc import Iterator
from random import Random

from voicecaller.phrases.english import ENGLISH
from voicecaller.phrases.numbers import PAUSE, is_numeral, spell

Words = tuple[str, ...]


def expand(template: str) -> list[Words]:
    """Every sentence that a template stands for."""
    return _choices(pieces_of(template))


def pieces_of(template: str) -> Iterator[str]:
    """Its words, brackets and bars."""
    return iter(re.findall(r"[()\[\]|]|\{\w+\}|[^()\[\]|\s]+", template))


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


def sample(template: str, rng: Random, optional: float = 0.35) -> Words:
    """One of a template's sentences. `optional` is the chance of each [part]."""
    return _sampled(pieces_of(template), rng, optional)


def _sampled(pieces: Iterator[str], rng: Random, optional: float) -> Words:
    choices: list[Words] = [()]
    for piece in pieces:
        if piece in ")]":
            break
        if piece == "|":
            choices.append(())
        elif piece in "([":
            words = _sampled(pieces, rng, optional)
            choices[-1] += words if piece == "(" or rng.random() < optional else ()
        else:
            choices[-1] += (piece,)
    return choices[int(rng.random() * len(choices))]


def without_case_or_accents(text: str) -> str:
    letters = unicodedata.normalize("NFKD", text.casefold())
    return "".join(letter for letter in letters if not unicodedata.combining(letter))


def words_of(text: str) -> Words:
    """Lower-case words and numerals without accents. Punctuation that ends a phrase is a PAUSE."""
    plain = without_case_or_accents(text.replace("\u2019", "'"))
    found = re.findall(r"[0-9]{1,40}|[^\W\d_]+(?:'[^\W\d_]+)*|[,.;:!?/]", plain)
    return tuple(word if word[0].isalnum() else PAUSE for word in found)


def folded(words: Words) -> Words:
    """The words in the one form that wordings are matched in: "what's" is "what is"."""
    return tuple(part for word in words for part in _folded(word))


def _folded(word: str) -> list[str]:
    if word in ENGLISH.same:
        return ENGLISH.same[word].split()
    if "'" in word:
        for ending, meant in ENGLISH.endings.items():
            if word.endswith(ending):
                stem = word.removesuffix(ending)
                return [*_folded(stem), meant] if stem else [meant]
    return [word]


def spoken(words: Words) -> Words:
    """The words as a recogniser would give them: no pauses, and numerals spelled out."""
    return tuple(part for word in words if word != PAUSE for part in _spelled(word))


def _spelled(word: str) -> list[str]:
    if not is_numeral(word):
        return [word]
    numbers = [int(word)] if len(word) <= 3 and word[0] != "0" else [int(digit) for digit in word]
    return " ".join(map(spell, numbers)).split()
