"""Whether some words of a programme name a game or a pattern, and which."""

import os
import re
from collections.abc import Sequence
from difflib import get_close_matches
from functools import cache, partial
from itertools import product, takewhile
from pathlib import Path

from voicecaller.errors import UserError
from voicecaller.files.patterns import find_pattern, named_pattern, nearest_patterns
from voicecaller.files.programme.vocabulary import any_of, form, has, number_in
from voicecaller.files.themes import find_theme
from voicecaller.phrases.templates import spoken, words_of
from voicecaller.rules.layouts import CARD_LAYOUTS, LAYOUTS, RACE, Layout
from voicecaller.rules.patterns import STANDARD, Pattern, standard_patterns

MOST_WORDS = 12  # In a name, with the filler around it.
TYPO = 0.82  # Words this much like a pattern's name are taken for a slip of the hand.


def _words(text: str) -> list[str]:
    return re.findall(r"[^\W_]+", text.lower())


def _is_filler(word: str) -> bool:
    return bool(form("<filler>").fullmatch(word))


def _likest(name: str, pattern: Pattern) -> str:
    """To someone who wrote "full hose", the pattern is "full house" and not "blackout"."""
    return get_close_matches(name.lower(), pattern.spoken, n=1, cutoff=0)[0]


class PatternNames:
    def __init__(self, folder: Path, patterns: Sequence[Pattern]) -> None:
        self._folder = folder
        self._patterns = [pattern for pattern in patterns if pattern.layout.has_cards]
        self._all = list(patterns)
        self._theme = cache(partial(find_theme, folder=folder))
        self._found: dict[str, str | None] = {}
        said = (name for pattern in self._patterns for name in (pattern.name, *pattern.spoken))
        self._vocabulary = " ".join("".join(spoken(words_of(name))) for name in said)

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
        if len(words) > MOST_WORDS:
            return None
        before, after = (len(list(takewhile(_is_filler, w))) for w in (words, words[::-1]))
        for start, cut in sorted(product(range(before + 1), range(after + 1)), key=sum):
            name = " ".join(words[start : len(words) - cut])
            if self.is_filler(name) and (start or cut or len(name) > 1):
                continue
            # Most words are in no name at all, which is much quicker to see.
            likely = all(word in self._vocabulary for word in spoken(words_of(name)))
            if likely and any(find_pattern(name, game, self._patterns) for game in CARD_LAYOUTS):
                return name
            if short := any_of("shorthand").fullmatch(name):
                return str(short.lastgroup).replace("_", " ")
        return None

    def parted(self, text: str) -> str:
        """With a dash after a usual pattern that runs straight on, as in "full house hamper"."""
        words = text.split()
        for count in range(min(len(words) - 1, MOST_WORDS), 0, -1):
            first, rest = " ".join(words[:count]), " ".join(words[count:])
            name = self.name_in(first)
            if name and self.is_usual(name) and (name != "house" or has(rest, "^<amount>$")):
                more_of_it = self.is_about_shape(words[count]) or self.name_in(rest)
                return text if more_of_it else f"{first} - {rest}"
        return text

    def layout(self, text: str) -> Layout:
        """The game that is called "90-ball", "the race" or "theme: kitchen"."""
        if has(text, "^<theme_label>"):
            name = form("<theme_label>").sub("", text, count=1)
            if not (theme := self._theme(name)):
                raise UserError(f"There is no theme, file or folder called {name!r}.")
            return theme
        if has(text, RACE.name):
            return RACE
        if (name := str(number_in(re.sub(r"(?i)\W|ball.*", " ", text)))) in LAYOUTS:
            return LAYOUTS[name]
        games = ", ".join(each.title for each in LAYOUTS.values())
        raise UserError(f"There is no game called {text}. Choose from: {games}.")

    def is_theme(self, text: str) -> bool:
        """Such as "kitchen bingo"."""
        try:
            return has(text, r"\w (?:theme|bingo)$|^theme ") and bool(self._theme(text))
        except UserError:
            return True  # Its fault is reported with its line.

    def is_usual(self, name: str) -> bool:
        """Lines, corners and a full card, which are never the names of prizes."""
        return any(find_pattern(name, game, STANDARD) for game in CARD_LAYOUTS)

    def size(self, name: str) -> int:
        """The fewest balls that win it, in the first game that has it; 0 in none."""
        found = (self.find(name, layout) for layout in CARD_LAYOUTS.values())
        return next((pattern.fewest_balls for pattern in found if pattern), 0)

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
        standard = standard_patterns(layout)
        ours = [pattern for pattern in self._all if pattern.game == layout.name] or standard
        start = f"{layout.title.capitalize()} has no pattern called {name[:80]!r}."
        words = f" {' '.join(_words(name))} "
        near = nearest_patterns(name, layout.name, ours)
        near += [each for each in ours if any(f" {said} " in words for said in each.spoken)]
        if offered := list(dict.fromkeys(_likest(name, each) for each in near))[:3]:
            return f"{start} Did you mean {', or '.join(offered)}?"
        usual = ", ".join(pattern.title for pattern in standard)
        return f"{start} The usual ones are: {usual}."

    @staticmethod
    def is_typo(text: str) -> bool:
        """Only the usual patterns count, since many a prize is spelled nearly like a shape."""
        names = [said for pattern in STANDARD for said in pattern.spoken if len(said) > 4]
        words = " ".join(spoken(words_of(text)))
        return bool(get_close_matches(words, names, n=1, cutoff=TYPO))

    @staticmethod
    def is_filler(text: str) -> bool:
        return all(map(_is_filler, _words(text)))

    @staticmethod
    def is_about_shape(text: str) -> bool:
        words = _words(text)
        known = all(map(form("<of_shapes>|<filler>|<number>").fullmatch, words))
        return known and any(map(form("<of_shapes>").fullmatch, words))

    def narrowed(self, name: str, words: str, layout: Layout) -> str | None:
        """What "line" is called, given such words as "horizontal only" or "no free space"."""
        if has(words, r"\bno free\b"):
            return name if has(name, "hard") else f"hard way {name}"
        words = " ".join(word for word in _words(words) if word != "only")
        both = (f"{words} {name}", f"{name} {words}")
        return next((each for each in both if self.find(each, layout)), None)
