"""Card labels and players' names: how each may be said, and which cannot be told apart."""

from collections.abc import Iterable
from functools import cache, lru_cache
from itertools import groupby

from voicecaller.phrases import numbers
from voicecaller.phrases.english import ENGLISH, read_lines
from voicecaller.phrases.numbers import PAUSE
from voicecaller.phrases.templates import Words, folded, spoken, words_of

REMEMBERED = 2048  # Runs of words. Every wording with a name asks about the same ones.
LETTER_NAMES = {name: letter for letter, said in ENGLISH.letters.items() for name in said.split()}
_OPENERS, _MARKS = ENGLISH.lists.label_openers, ENGLISH.lists.label_marks
_NUMBER_WORDS = {
    *numbers.VALUES,
    *numbers.ZEROS,
    *(numbers.WORDS.hundred, numbers.WORDS.thousand, numbers.WORDS.joiner),
    *(numbers.WORDS.double, numbers.WORDS.triple),
}


def sound_alike(names: Iterable[str]) -> tuple[str, str] | None:
    """The first two that would be said in the same way, such as "A-1" and "A1"."""
    seen: dict[str, str] = {}
    for name in names:
        sound = _sound(_plain(folded(words_of(name))))
        if sound in seen:
            return seen[sound], name
        seen[sound] = name
    return None


def sayable(name: str) -> bool:
    """Whether it has a letter or a digit, without which nobody could name it."""
    return bool(spoken(words_of(name)))


class Directory:
    """Finds one of some names from the folded words that were said, however many there are."""

    def __init__(self, names: tuple[str, ...]) -> None:
        self._by_sound: dict[str, str] = {}
        self._by_writing: dict[str, list[str]] = {}
        self.find = lru_cache(maxsize=REMEMBERED)(self._find)
        self.longest = 0  # The most words that can name one of them.
        self.shapes: dict[Words, None] = {}  # Their words, with "" for each number: ("b", "").
        for name in names:
            said = folded(words_of(name))
            words = _plain(said)
            shape = ("" if numbers.is_numeral(word) else word for word in said if word != PAUSE)
            self.shapes[tuple(word for word, _ in groupby(shape))] = None
            self._by_sound.setdefault(_sound(words), name)
            self._by_writing.setdefault(_writing(words), []).append(name)
            self.longest = max(self.longest, 2 * len(said) + len(spoken(said)) + 6)

    def _find(self, said: Words) -> str | None:
        """A name's own words always name it. Other groupings of its digits must fit it alone."""
        words = _plain(said)
        if not words:
            return None
        if name := self._by_sound.get(_sound(words)):
            return name
        fitting = self._by_writing.get(_writing(words), [])
        return fitting[0] if len(fitting) == 1 else None


directory = lru_cache(maxsize=8)(Directory)


@cache
def first_names() -> dict[str, str]:
    """Common first names by their lower-case spelling."""
    return {words_of(name)[0]: name for group in _name_groups() for name in group}


@cache
def _name_groups() -> list[list[str]]:
    return [group.split("/") for line in read_lines("first-names.txt") for group in line.split()]


@cache
def _same_sounds() -> dict[str, str]:
    names = {name.lower(): group[0].lower() for group in _name_groups() for name in group[1:]}
    return names | ENGLISH.sound_alikes | LETTER_NAMES | ENGLISH.homophones


def _plain(said: Words) -> Words:
    same = _same_sounds()
    words = [word for word in said if word != PAUSE]
    while len(words) > 1 and words[0] in _OPENERS:
        del words[0]
    return tuple(same.get(word, word) for word in [w for w in words if w not in _MARKS] or words)


def _sound(words: Words) -> str:
    return "".join(numbers.WORDS.oh if word in numbers.ZEROS else word for word in spoken(words))


def _writing(words: Words) -> str:
    """Letters and digits alone, without leading zeros."""
    parts = []
    for numeric, group in groupby(words, lambda w: w in _NUMBER_WORDS or numbers.is_numeral(w)):
        run = tuple(group)
        digits = numbers.digits_of(run) if numeric else None
        parts.append(digits.lstrip("0") or "0" if digits else "".join(run))
    return "".join(parts)
