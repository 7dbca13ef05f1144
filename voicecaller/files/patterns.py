"""Find patterns: the rules' own, those shipped, the user's folder, and `--pattern FILE`."""

import os
import re
from collections.abc import Iterable
from contextlib import nullcontext, suppress
from dataclasses import replace
from difflib import get_close_matches
from functools import cache, lru_cache
from pathlib import Path

from voicecaller import folders
from voicecaller.errors import UserError
from voicecaller.files.pattern_grids import parse_pattern
from voicecaller.files.tables import TableError
from voicecaller.files.text import read_text
from voicecaller.phrases.templates import spoken, words_of
from voicecaller.rules.layouts import DEFAULT, LAYOUTS
from voicecaller.rules.patterns import STANDARD, Pattern, standard_patterns
from voicecaller.rules.placing import crazy, hard_way

SIZE_LIMIT = 20_000
_FILES = "patterns/[!.]*.[tT][xX][tT]"
_NEEDLESS_WORDS = frozenset({"a", "an", "the", "any", "for", "letter", "straight"})
_VARIATIONS = {r"\bhard[\s-]?way\b": hard_way, r"\bcrazy\b": crazy}
# Each game has its own word for a full card, and people mix them up.
_FULL_CARD = ("house", *(said for each in STANDARD if each.whole_card for said in each.spoken))


def known_patterns(home: Path | None = None) -> tuple[list[Pattern], list[str]]:
    """Every pattern, and what is wrong with each of the user's files that was left out."""
    own, problems = {}, []
    for path in sorted(home.glob(_FILES)) if home else ():
        try:
            pattern = read_pattern(path)
            own[pattern.name] = pattern
        except UserError as error:
            problems.append(str(error))
    # Whatever a user's pattern is called, a shipped grid is called so no longer.
    taken = {_key(said, True) for pattern in own.values() for said in pattern.spoken} - {""}
    shipped = (
        replace(each, spoken=tuple(said for said in each.spoken if _key(said, True) not in taken))
        for each in _shipped()
        if each.name not in own and taken.isdisjoint(_key(s, True) for s in (each.name, each.title))
    )
    return [*STANDARD, *(shipped if own else _shipped()), *own.values()], problems


@cache
def _shipped() -> list[Pattern]:
    paths = sorted(folders.PACKAGE.glob(_FILES))
    return [parse_pattern(path.read_text("utf-8"), path.stem) for path in paths]


def read_pattern(path: Path) -> Pattern:
    try:
        pattern = parse_pattern(read_text(path, "pattern file", SIZE_LIMIT), path.stem)
    except TableError as error:
        raise UserError(f"The pattern file {path} cannot be used: {error}.") from None
    if any(pattern.name == each.name for each in STANDARD):
        raise UserError(f"A pattern file cannot be called {pattern.name}: rename it.")
    return pattern


def choose_patterns(choice: str | None, game: str, known: list[Pattern]) -> tuple[Pattern, ...]:
    """The stages that `--pattern` asks for: names or files, with commas between."""
    if choice is None:
        return tuple(named_pattern(name, game, known) for name in LAYOUTS[game].stages)
    parts = [choice] if os.path.isfile(os.path.expanduser(choice)) else choice.split(",")
    return tuple(named_pattern(part.strip(), game, known) for part in parts)


def named_pattern(name: str, game: str, known: list[Pattern]) -> Pattern:
    """One stage, by its name or its file."""
    is_path = os.sep in name or name.lower().endswith((".txt", ".csv", ".tsv"))
    path = Path(os.path.expanduser(name))
    found = None if is_path else find_pattern(name, game, known)
    if game == DEFAULT.name and (is_path or os.path.isfile(path)) and found not in STANDARD:
        # A grid that is given by its file comes before a shipped one of that name.
        with suppress(UserError) if found else nullcontext():
            return read_pattern(path)
    if found:
        return found
    if is_path:
        raise UserError(f"A pattern file such as {name} works only in {DEFAULT.title}.")
    nearest = " or ".join(pattern.name for pattern in nearest_patterns(name, game, known))
    names = ", ".join(pattern.name for pattern in _of_game(game, known))
    advice = f"Did you mean {nearest}?" if nearest else f"Choose from: {names}."
    title = LAYOUTS[game].title.capitalize()
    raise UserError(f"{title} has no pattern called {name[:80]!r}. {advice}")


def find_pattern(name: str, game: str, known: Iterable[Pattern]) -> Pattern | None:
    """The game's pattern that people call this. Any may be "crazy" or "the hard way"."""
    ours = _of_game(game, known)
    sayings = _sayings(ours)
    for loosely in (False, True):
        if wanted := _key(name, loosely):
            for said, pattern in sayings:
                if _key(said, loosely) == wanted:
                    return pattern
    for words, vary in _VARIATIONS.items():
        plain, count = re.subn(words, " ", name, flags=re.IGNORECASE)
        if count and (found := find_pattern(plain, game, ours)):
            return vary(found)
    return None


def nearest_patterns(name: str, game: str, known: Iterable[Pattern]) -> list[Pattern]:
    """Up to three whose names are spelled much like this one, the likeliest first."""
    by_key = {_key(said, True): each for said, each in reversed(_sayings(_of_game(game, known)))}
    close = get_close_matches(_key(name[:80], True), by_key.keys() - {""}, cutoff=0.7)
    return list(dict.fromkeys(by_key[key] for key in close))


def _of_game(game: str, known: Iterable[Pattern]) -> list[Pattern]:
    """A theme's game is made when it is needed, so its patterns may not be known yet."""
    ours = [pattern for pattern in known if pattern.game == game]
    return ours or list(standard_patterns(LAYOUTS[game]))


def _sayings(patterns: list[Pattern]) -> list[tuple[str, Pattern]]:
    """A pattern's own name comes first: it may also be one of the things another is called."""
    return [
        *((pattern.name, pattern) for pattern in patterns),
        *((said, pattern) for pattern in patterns for said in pattern.spoken),
        *((said, pattern) for pattern in patterns if pattern.whole_card for said in _FULL_CARD),
    ]


@lru_cache(maxsize=2048)
def _key(name: str, loosely: bool) -> str:
    """Loosely, "a 6-pack" is "sixpack"."""
    words = spoken(words_of(name))
    return "".join(w for w in words if w not in _NEEDLESS_WORDS) if loosely else " ".join(words)
