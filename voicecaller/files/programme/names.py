"""Whether some words of a programme name a pattern, and which."""

import os
import re
from collections.abc import Sequence
from difflib import get_close_matches
from itertools import product, takewhile
from pathlib import Path

from voicecaller.errors import UserError
from voicecaller.files.patterns import find_pattern, named_pattern, nearest_patterns
from voicecaller.phrases.templates import spoken, words_of
from voicecaller.rules.layouts import CARD_LAYOUTS, Layout
from voicecaller.rules.patterns import STANDARD, Pattern

MOST_WORDS = 12  # In a name, with the filler around it.
TYPO = 0.82  # Words this much like a pattern's name are taken for a slip of the hand.
# Words that may stand around a pattern's name, and add nothing to it.
FILLER = frozenset(
    "a an the we well ll will lets let s play playing plays played is it its be this just only "  # noqa: SIM905
    "with on to of all go get first last finally next now start begin finish end up one more "
    "bingo game round pattern shape special jackpot usual normal standard ordinary again".split()
)
# Words that say where on a card a win lies.
_OF_SHAPES = frozenset(
    "any all every or no not way direction directions across down up row rows column columns "  # noqa: SIM905
    "horizontal horizontally vertical vertically diagonal diagonally diagonals top middle bottom "
    "left right line lines corner corners four five two in free space square squares centre center "
    "hard number numbers card covered cover marked whole straight count counts b i n g o".split()
)


def _words(text: str) -> list[str]:
    return re.findall(r"[^\W_]+", text.lower())


def _likest(name: str, pattern: Pattern) -> str:
    """To someone who wrote "full hose", the pattern is "full house" and not "blackout"."""
    return get_close_matches(name.lower(), pattern.spoken, n=1, cutoff=0)[0]


class PatternNames:
    def __init__(self, folder: Path, patterns: Sequence[Pattern]) -> None:
        self._folder = folder
        self._patterns = [pattern for pattern in patterns if pattern.layout.has_cards]
        self._all = list(patterns)
        self._found: dict[str, str | None] = {}
        said = (name for pattern in self._patterns for name in (pattern.name, *pattern.spoken))
        self._vocabulary = {word for name in said for word in spoken(words_of(name))} - {"a", "the"}

    def name_in(self, text: str) -> str | None:
        """The text without its filler, if that is a pattern of any game, or a file."""
        if text not in self._found:
            self._found[text] = self._search(text)
        return self._found[text]

    def _search(self, text: str) -> str | None:
        bare = text.strip(" \"'\u201c\u201d!")
        if re.search(r"(?i)\w\.(?:txt|csv|tsv)$", bare) or os.path.isfile(self._folder / bare):
            return bare
        words = _words(text)
        if len(words) > MOST_WORDS or self._vocabulary.isdisjoint(spoken(words_of(text))):
            return None
        before, after = (len(list(takewhile(FILLER.__contains__, w))) for w in (words, words[::-1]))
        for start, cut in sorted(product(range(before + 1), range(after + 1)), key=sum):
            name = " ".join(words[start : len(words) - cut])
            if FILLER.issuperset(name.split()) and (start or cut or len(name) > 1):
                continue
            if any(find_pattern(name, game, self._patterns) for game in CARD_LAYOUTS):
                return name
        return None

    def is_usual(self, name: str) -> bool:
        """Lines, corners and a full card, which are never the names of prizes."""
        return any(find_pattern(name, game, STANDARD) for game in CARD_LAYOUTS)

    def find(self, name: str, layout: Layout) -> Pattern | None:
        return find_pattern(name, layout.name, self._all)

    def pattern(self, name: str, layout: Layout) -> Pattern:
        if found := self.find(name, layout):
            return found
        beside = self._folder / name
        if os.path.isfile(beside):
            return named_pattern(os.path.abspath(beside), layout.name, self._all)
        if "." in name:
            return named_pattern(name, layout.name, self._all)
        raise UserError(self.unknown(name, layout))

    def unknown(self, name: str, layout: Layout) -> str:
        ours = [pattern for pattern in self._all if pattern.game == layout.name]
        start = f"{layout.title.capitalize()} has no pattern called {name[:80]!r}."
        words = f" {' '.join(_words(name))} "
        near = nearest_patterns(name, layout.name, ours)
        near += [each for each in ours if any(f" {said} " in words for said in each.spoken)]
        if offered := list(dict.fromkeys(_likest(name, each) for each in dict.fromkeys(near)))[:3]:
            return f"{start} Did you mean {' or '.join(offered)}?"
        usual = ", ".join(pattern.title for pattern in ours if pattern in STANDARD)
        return f"{start} The usual ones are: {usual}."

    @staticmethod
    def is_typo(text: str) -> bool:
        """Only the usual patterns count, since many a prize is spelled nearly like a shape."""
        names = [said for pattern in STANDARD for said in pattern.spoken if len(said) > 4]
        words = " ".join(spoken(words_of(text)))
        return bool(get_close_matches(words, names, n=1, cutoff=TYPO))

    @staticmethod
    def is_filler(text: str) -> bool:
        return FILLER.issuperset(_words(text))

    @staticmethod
    def is_about_shape(text: str) -> bool:
        words = set(spoken(words_of(text)))
        return bool(words & _OF_SHAPES - {"two", "four", "five"}) and words <= _OF_SHAPES | FILLER
