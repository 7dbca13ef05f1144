"""Sentences of each command and of mere talk, for a model or a recogniser to learn from."""

import re
from functools import cache
from itertools import groupby
from random import Random

from voicecaller.phrases import grammar
from voicecaller.phrases.english import ENGLISH, read_lines
from voicecaller.phrases.names import first_names
from voicecaller.phrases.numbers import BALL, WORDS, has_value
from voicecaller.phrases.people import NAME_SLOTS
from voicecaller.phrases.phrasebook import Phrasebook
from voicecaller.phrases.slots import nicknames
from voicecaller.phrases.templates import Words, breadth, parse, sample, spoken, words_of
from voicecaller.rules.layouts import LAYOUTS

# In place of a command's key: mere talk, and what is asked of the caller but is beyond it.
TALK, BEYOND = "talk", "beyond"
# What examples have for any of their kind.
NUMBER, PLAYER, PATTERN, LANGUAGE = (
    ENGLISH.stand_ins[slot] for slot in ("number", "name", "pattern", "language")
)
STAND_INS = {
    **{f"{{{slot}}}": word for slot, word in ENGLISH.stand_ins.items() if word != NUMBER},
    **dict.fromkeys(NAME_SLOTS, PLAYER),
    **dict.fromkeys(("{other_pattern}", "{usual_pattern}"), PATTERN),
    "{several}": f"{PLAYER} {WORDS.joiner} {PLAYER}",
    "{other_language}": LANGUAGE,
}


@cache
def written() -> dict[str, list[Words]]:
    """Those of grammars/examples/, by the command's key."""
    found: dict[str, list[Words]] = {}
    for name in TALK, BEYOND, "commands":
        key = name
        for line in read_lines(f"examples/{name}.txt"):
            if heading := re.fullmatch(r"\[(\w+)\]", line):
                key = grammar.entries()[heading[1]].key
            else:
                found.setdefault(key, []).extend(map(words_of, line.split(";")))
    return found


def key_of(text: str) -> str | None:
    """The key of the written example that has these very words, whatever its numbers."""
    return _shapes().get(_shape(words_of(text)))


@cache
def _shapes() -> dict[Words, str]:
    return {_shape(words): key for key, each in written().items() for words in each}


def _shape(words: Words) -> Words:
    runs = groupby(spoken(words), has_value)
    return tuple(word for number, run in runs for word in ((NUMBER,) if number else run))


def sampled(entry: grammar.Entry, effort: float) -> list[Words]:
    """Some of a command's listed wordings, more for a wider template. Slots are left in."""
    rng = Random(entry.key)
    found = [
        sample(template, rng)
        for template in (*entry.say, *entry.also)
        for _ in range(round(effort * (1 + breadth(parse(template))) ** 0.5))
    ]
    return list(dict.fromkeys(filter(None, found)))


def filled(words: Words) -> Words:
    return tuple(" ".join(STAND_INS.get(w, NUMBER) if w[0] == "{" else w for w in words).split())


def text_of(words: Words) -> str:
    return " ".join(words).replace(" '", "'").replace(" ,", ",")


def varied(words: Words, book: Phrasebook, rng: Random) -> Words:
    """With each slot and stand-in filled by one of the things that this moment has for it."""
    slots = {NUMBER: "{number}", PLAYER: "{name}", PATTERN: "{pattern}", LANGUAGE: "{language}"}
    return tuple(part for word in words for part in _any(slots.get(word, word), book, rng))


def _any(word: str, book: Phrasebook, rng: Random) -> Words:
    layout = LAYOUTS[book.expectation.game]
    ball = rng.choice(layout.balls) if word[0] == "{" else 0
    match word:
        case "{ball}":
            return spoken(words_of(f"{layout.letter(ball) or BALL} {ball}"))
        case "{call}":
            return spoken((str(ball // 10), WORDS.joiner, str(ball % 10), str(ball)))
        case "{nickname}":
            return sample(rng.choice(nicknames())[1], rng)
        case "{several}":
            return (*_any("{name}", book, rng), WORDS.joiner, *_any("{name}", book, rng))
        case "{name}" | "{recipient}" | "{people}" if rng.random() < 0.5:
            return (rng.choice(list(first_names())),)
        case "{other_pattern}" | "{other_language}":
            return _any(word.replace("other_", ""), book, rng)
    if word[0] != "{":
        return (word,)
    if word == "{card}":
        shape = rng.choice(book.fillings(word))
        return spoken(tuple(str(ball) if part == word else part for part in shape))
    if word in STAND_INS or word == "{game}":
        return rng.choice(book.fillings(word) or [(STAND_INS[word],)])
    return spoken((str(ball),))
