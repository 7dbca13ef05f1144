"""Read the names in a sentence. Speech has no commas, so "Doris Frank and Mabel" must be three."""

from collections.abc import Iterator
from functools import cache

from voicecaller.phrases import grammar, names
from voicecaller.phrases.commands import Expectation
from voicecaller.phrases.english import ENGLISH, read_lines
from voicecaller.phrases.matcher import Fields, Fillings, any_of
from voicecaller.phrases.numbers import has_value
from voicecaller.phrases.templates import Words, folded, parse, pieces_of, words_of

NAME_SLOTS = (
    *("{player}", "{players}", "{away}", "{name}", "{common_name}"),
    *("{people}", "{other}", "{recipient}"),
)
LONGEST_NAME = 3  # Words.
MOST_NAMED = 20  # In one sentence.
WORDS = ENGLISH.people
_JOINERS, _RELATIONS = any_of(*WORDS.joiners), any_of(*WORDS.relations)
_UNNAMED = any_of(*WORDS.unnamed, *WORDS.relations)
_BINDERS = any_of(*ENGLISH.sentences.binders)
_SURNAMES = frozenset(WORDS.surnames.split())


class People:
    """The slots that hold names. `typed` lets any unfamiliar word be a new one."""

    def __init__(self, expectation: Expectation, typed: bool) -> None:
        self._expectation = expectation
        self._typed = typed
        self._directory = names.directory(expectation.players)

    def player(self, words: Words, at: int) -> Fillings:
        """One who is known."""
        for end in range(at + 1, min(len(words), at + self._directory.longest) + 1):
            if words[end - 1][0].isalnum() and (player := self._directory.find(words[at:end])):
                yield end, {"player": player}

    def one(self, words: Words, at: int) -> Fillings:
        """One person, known or new."""
        at = self._past_a_relation(words, at)
        known = dict(self.player(words, at))
        yield from known.items()
        titled = words[at] in WORDS.titles
        for end in range(at + 1 + titled, min(len(words), at + LONGEST_NAME) + 1):
            word, first = words[end - 1], end == at + 1
            if not (self._is_name(word) or (not first and _ends_a_name(word))):
                return
            if end not in known:
                yield end, {"player": _written(words[at:end])}

    def recipient(self, words: Words, at: int) -> Fillings:
        return ((end, {"recipient": fields["player"]}) for end, fields in self.one(words, at))

    def several(self, words: Words, at: int) -> Fillings:
        """Two or more, of whom some may go unnamed, as in "Ann and I"."""
        return ((end, _fields(people)) for end, people, _ in self._lists(words, at))

    def any_(self, words: Words, at: int) -> Fillings:
        """One or more. Two new names with no "and" are one person, such as Mary Jane."""
        lists = {
            end: _fields(people)
            for end, people, joined in self._lists(words, at)
            if joined or len(people) > 2 or set(people) <= set(self._expectation.players)
        }
        yield from (dict(self.one(words, at)) | lists).items()

    def playing(self, words: Words, at: int) -> Fillings:
        """One or more, not all of them strangers."""
        return self._among(self._expectation.players, words, at)

    def away(self, words: Words, at: int) -> Fillings:
        return self._among(self._expectation.away, words, at)

    def _among(self, known: tuple[str, ...], words: Words, at: int) -> Fillings:
        for end, fields in self.any_(words, at) if known else ():
            if {fields.get("player"), *fields.get("more_players", ())} & set(known):
                yield end, fields

    def _lists(self, words: Words, at: int) -> Iterator[tuple[int, list[str | None], bool]]:
        """Each end, the people up to it, and whether a joiner came between any."""
        people: list[str | None] = []
        joined = False
        while at < len(words) and len(people) < MOST_NAMED:
            end, name = self._next(words, at)
            if end == at:
                return
            people.append(name)
            # "Ann I think" lists nobody.
            if len(people) > 1 and (joined or None not in people):
                yield end, list(people), joined
            at = _JOINERS.longest(words, end)
            joined |= at > end

    def _next(self, words: Words, at: int) -> tuple[int, str | None]:
        """Within a list, a name goes on only with a common surname or an initial."""
        at = self._past_a_relation(words, at)
        if known := dict(self.player(words, at)):
            return max(known), known[max(known)]["player"]
        start = at + (words[at] in WORDS.titles)
        unnamed = _UNNAMED.longest(words, at)
        word = words[start] if start < len(words) else ""
        if not (word and (self._is_name(word) or (start > at and word in _SURNAMES))):
            return unnamed, None
        end = start + 1
        end += end < len(words) and _ends_a_name(words[end])
        return end, _written(words[at:end])

    def _past_a_relation(self, words: Words, at: int) -> int:
        end = _RELATIONS.longest(words, at)
        named = at < end < len(words) and (self._is_name(words[end]) or words[end] in WORDS.titles)
        return end if named else at

    def _is_name(self, word: str) -> bool:
        unfamiliar = (
            self._typed and word[1:] and word[0].isalpha() and word not in _everyday_words()
        )
        return word in names.first_names() or bool(unfamiliar and not has_value(word))


def _ends_a_name(word: str) -> bool:
    return word in _SURNAMES or (len(word) == 1 and word.isalpha() and not _BINDERS.fits((word,)))


def _written(words: Words) -> str:
    return " ".join(names.first_names().get(word, word.title()) for word in words)


def _fields(people: list[str | None]) -> Fields:
    named = list(dict.fromkeys(filter(None, people)))
    fields: Fields = {"player": named[0], "more_players": tuple(named[1:])} if named else {}
    return fields | ({"count": len(named) + people.count(None)} if None in people else {})


@cache
def _everyday_words() -> frozenset[str]:
    lines = [*read_lines("filler.txt"), *read_lines("examples/talk.txt"), ENGLISH.read_back.padding]
    templates = [*ENGLISH.lists.courtesies, *ENGLISH.lists.openers, *ENGLISH.lists.closers]
    for entry in grammar.entries().values():
        templates += [*entry.say, *entry.also]
    lines += {word for template in templates for word in pieces_of(parse(template))}
    lines += [*ENGLISH.lists.hesitations, *WORDS.titles]
    return frozenset(folded(words_of(" ".join(lines))))
