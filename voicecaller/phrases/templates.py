"""Words and templates: `(a|b)` is a choice, `[a]` is optional and `{slot}` stays as one word."""

import re
import unicodedata
from collections.abc import Iterator
from functools import cache
from itertools import product
from random import Random
from typing import NamedTuple

from voicecaller.phrases.english import ENGLISH, PARTS
from voicecaller.phrases.numbers import PAUSE, SOUND_ALIKES, VALUES, ZEROS, is_numeral, spell

Words = tuple[str, ...]
OPTIONAL_CHANCE = 0.35  # That a sample has an [optional] part.


class Group(NamedTuple):
    """A template, or a bracket within one."""

    choices: tuple[tuple["str | Group", ...], ...]
    optional: bool = False


@cache
def parse(template: str) -> Group:
    return _group(iter(re.findall(r"[()\[\]|]|[{<]\w+[}>]|[^()\[\]|\s]+", template)))


def _group(pieces: Iterator[str], optional: bool = False) -> Group:
    choices: list[list[str | Group]] = [[]]
    for piece in pieces:
        if piece in ")]":
            break
        if piece == "|":
            choices.append([])
        elif piece in "([":
            choices[-1].append(_group(pieces, piece == "["))
        else:
            choices[-1].append(parse(PARTS[piece[1:-1]]) if piece[0] == "<" else piece)
    return Group(tuple(map(tuple, choices)), optional)


def expand(template: str) -> list[Words]:
    """Every sentence that a template stands for."""
    return _expanded(parse(template))


def _expanded(piece: str | Group) -> list[Words]:
    if isinstance(piece, str):
        return [(piece,)]
    each = (parts for choice in piece.choices for parts in product(*map(_expanded, choice)))
    return [()] * piece.optional + [sum(parts, ()) for parts in each]


def sample(template: str, rng: Random) -> Words:
    """One of a template's sentences."""
    return _sampled(parse(template), rng)


def _sampled(piece: str | Group, rng: Random) -> Words:
    if isinstance(piece, str):
        return (piece,)
    if piece.optional and rng.random() >= OPTIONAL_CHANCE:
        return ()
    choice = piece.choices[int(rng.random() * len(piece.choices))]
    return tuple(word for part in choice for word in _sampled(part, rng))


def pieces_of(piece: str | Group) -> list[str]:
    """Every word and slot in it."""
    if isinstance(piece, str):
        return [piece]
    return [word for choice in piece.choices for part in choice for word in pieces_of(part)]


def breadth(piece: str | Group) -> int:
    """How many alternatives it has beyond the first, at any depth."""
    if isinstance(piece, str):
        return 0
    return len(piece.choices) - 1 + sum(breadth(p) for choice in piece.choices for p in choice)


def needs_a_slot(piece: str | Group) -> bool:
    if isinstance(piece, str):
        return piece[0] == "{"
    return not piece.optional and all(any(map(needs_a_slot, choice)) for choice in piece.choices)


def without_case_or_accents(text: str) -> str:
    letters = unicodedata.normalize("NFKD", text.casefold())
    return "".join(letter for letter in letters if not unicodedata.combining(letter))


def words_of(text: str) -> Words:
    """Lower-case words and numerals without accents. Punctuation that ends a phrase is a PAUSE."""
    plain = without_case_or_accents(text.replace("\u2019", "'"))
    found = re.findall(r"[0-9]{1,40}|[^\W\d_]+(?:'[^\W\d_]+)*|[,.;:!?/]", plain)
    return tuple(word if word[0].isalnum() else PAUSE for word in found)


def unpunctuated(text: str) -> Words:
    """Its words. A pause is kept only where it parts spelled-out numbers: "thirty, three"."""
    words = words_of(text)
    numeric = [word in VALUES or SOUND_ALIKES.get(word, word) in ZEROS for word in words]
    numeric += [False, False]
    return tuple(
        word
        for at, word in enumerate(words)
        if word != PAUSE or (at and numeric[at + 1] and (numeric[at - 1] or numeric[at + 2]))
    )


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
