"""Read what stands in a wording's {slots}: numbers, players, cards, patterns and the like.

Each reader gives the places where its slot may end, with the fields of `Command` that it fills.
"""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from functools import cache, lru_cache

from voicecaller.phrases import names, numbers
from voicecaller.phrases.commands import Expectation
from voicecaller.phrases.english import ENGLISH, LANGUAGES, read_lines
from voicecaller.phrases.matcher import SKIPPED, Fields, Fillings, Matcher, any_of
from voicecaller.phrases.numbers import BALL, FREE, PAUSE, WORDS, digits_of, has_value
from voicecaller.phrases.people import People
from voicecaller.phrases.read_back import read_breath
from voicecaller.phrases.templates import Words, spoken, words_of
from voicecaller.rules.layouts import LAYOUTS

Reader = Callable[[Words, int], Fillings]
NUMBER_SLOTS = ("{numbers}", "{number}", "{ball}", "{call}", "{wrong}", "{card}", "{count}")
LONGEST_NUMBER = 9  # Words, as in "I twenty two, I, two and two".
REMEMBERED = 512  # Readings: about those of one sentence.
CARDS = ENGLISH.cards
_LANGUAGES = Matcher(("|".join(said).lower(), code) for code, said in LANGUAGES.items())
_BETWEEN_ASKED = any_of(*ENGLISH.lists.between_asked)
_NOT_NUMBERS = any_of(*ENGLISH.read_back.not_numbers)
_IN_A_NUMBER = {*numbers.LETTER_TOKENS, PAUSE, WORDS.joiner, WORDS.double, WORDS.zero}


class Slots:
    """The readers for one moment. `typed` lets any word be a new name."""

    def __init__(self, expectation: Expectation, typed: bool = False) -> None:
        self._expectation = expectation
        self._game = LAYOUTS[expectation.game]
        self.read = lru_cache(maxsize=REMEMBERED)(self._read)
        people, by_ear = People(expectation, typed), People(expectation, typed=False)
        self._patterns = _patterns(expectation.patterns)
        self._themes = Matcher((_literal(said), game) for said, game in expectation.themes)
        self._kinds = _kinds(expectation.pattern_kinds)
        self._claim_word = any_of(_literal(expectation.claim_word or ""))
        self._readers: dict[str, Reader] = {
            "{asked}": self._asked,
            "{away}": people.away,
            "{ball}": self._ball,
            "{call}": self._call,
            "{card}": self._card,
            "{claim_word}": self._claim,
            "{column}": self._column,
            "{common_name}": by_ear.one,
            "{count}": self._count,
            "{game}": self._game_named,
            "{kind}": self._kind,
            "{language}": _language,
            "{letter}": self._letter,
            "{name}": people.one,
            "{nickname}": self._nickname,
            "{nth}": _nth,
            "{number}": self._number,
            "{others}": self._others,
            "{numbers}": self._numbers,
            "{other}": _unkept(by_ear.one),
            "{other_language}": _unkept(_language),
            "{other_number}": _unkept(self._number),
            "{other_pattern}": _unkept(self._pattern),
            "{pattern}": self._pattern,
            "{people}": people.any_,
            "{player}": people.player,
            "{players}": people.playing,
            "{recipient}": people.recipient,
            "{row}": self._row,
            "{several}": people.several,
            "{spelling}": self._spelling,
            "{theme}": self._theme,
            "{usual_pattern}": _unkept(self._usual_pattern),
            "{wrong}": self._wrong,
        }

    def _read(self, slot: str, words: Words, at: int) -> list[tuple[int, Fields]]:
        return list(self._readers[slot](words, at))

    def _number(self, words: Words, at: int) -> Fillings:
        """One ball, perhaps with its letter or said twice; or any whole number."""
        marked = words[at] == BALL
        starts = range(max(0, at - 2), at)
        padding = max((_NOT_NUMBERS.longest(words, start) for start in starts), default=0)
        for end, tokens in _runs(words, at + marked):
            if end <= padding and words[at].isalpha():
                continue
            reading = numbers.single_ball(tokens, self._game)
            if reading and reading.cost < numbers.IMPOSSIBLE + numbers.STRAINED:
                yield end, {"numbers": reading.balls[:1], "tokens": (BALL,) * marked + tokens}
        for end in range(at + 1, min(len(words), at + LONGEST_NUMBER) + 1):
            if WORDS.hundred in words[at:end] and (digits := digits_of(words[at:end])):
                yield end, {"numbers": (int(digits),), "tokens": (digits,)}

    def _ball(self, words: Words, at: int) -> Fillings:
        """A number that is marked as a ball, by its letter or by the word."""
        for end, fields in self._number(words, at):
            first = fields["tokens"][0]
            if first == BALL or (self._game.lettered and first in numbers.LETTER_TOKENS):
                yield end, fields

    def _call(self, words: Words, at: int) -> Fillings:
        """A number and its digits, either way round: "two and three, twenty three"."""
        for end, tokens in _runs(words, at):
            said = [token for token in tokens if token not in (PAUSE, WORDS.joiner)]
            for digits, whole in (said[:2], said[2:]), (said[-2:], said[:-2]):
                number = digits_of(whole)
                two_digits = all(len(digits_of([digit]) or "") == 1 for digit in digits)
                if number and two_digits and digits_of(digits) == number.zfill(2):
                    yield end, {"numbers": (int(number),), "tokens": tuple(whole)}

    def _asked(self, words: Words, at: int) -> Fillings:
        """One number, or a few with "or" or "and" between them."""
        for end, fields in self._number(words, at):
            yield end, fields
            rest = end + (PAUSE in words[end : end + 1])
            rest = _BETWEEN_ASKED.longest(words, rest)
            if end < rest < len(words) and len(words) - at < 4 * LONGEST_NUMBER:
                for last, more in self._asked(words, rest):
                    tokens = (*fields["tokens"], numbers.END, *more["tokens"])
                    yield last, {"numbers": fields["numbers"] + more["numbers"], "tokens": tokens}

    def _wrong(self, words: Words, at: int) -> Fillings:
        marked = {end for end, _ in self._ball(words, at)}
        for end, fields in self._number(words, at):
            yield end, {"wrong": fields["numbers"][0], "marked": end in marked}

    def _numbers(self, words: Words, at: int) -> Fillings:
        """Several, with nothing among them that a read-back would not have."""
        ends = [end for end in range(at + 1, len(words) + 1) if _ends_a_number(words[end - 1])]
        if ends and (_ends_a_number(words[at]) or words[at] in _IN_A_NUMBER):
            breath = read_breath(words[at : ends[-1]], self._game)
            if breath.tokens and not (breath.strange or breath.corrects or breath.asks):
                yield ends[-1], {"numbers": breath.balls, "tokens": tuple(breath.tokens)}

    def _count(self, words: Words, at: int) -> Fillings:
        if words[at] in WORDS.amounts:
            yield at + 1, {"count": WORDS.amounts[words[at]]}
        for end in range(at + 1, min(len(words), at + 2) + 1):
            if has_value(words[end - 1]) and (digits := digits_of(words[at:end])):
                yield end, {"count": int(digits)}

    def _others(self, words: Words, at: int) -> Fillings:
        """People besides the speaker."""
        return ((end, {"count": fields["count"] + 1}) for end, fields in self._count(words, at))

    def _row(self, words: Words, at: int) -> Fillings:
        if row := _place(words[at], CARDS.rows, self._game.rows):
            yield at + 1, {"row": row}

    def _column(self, words: Words, at: int) -> Fillings:
        game, word = self._game, names.LETTER_NAMES.get(words[at], words[at])
        own = list(game.letters.lower() or game.column_colours)
        column = own.index(word) + 1 if word in own else _place(word, CARDS.columns, game.columns)
        if column:
            yield at + 1, {"column": column}

    def _card(self, words: Words, at: int) -> Fillings:
        """A label; or a number, perhaps after a letter, that the game will say is no card's."""
        labels = names.directory(self._expectation.cards)
        for end in _ends(words, at, max(labels.longest, LONGEST_NUMBER)):
            said = words[at:end]
            letter = said[0] if len(said[0]) == 1 and said[0].isalpha() else ""
            if label := labels.find(said):
                yield end, {"card": label}
            elif digits := digits_of(said):
                yield end, {"card": str(int(digits))}
            elif letter and (digits := digits_of(said[1:])):
                yield end, {"card": letter.upper() + digits}

    def _spelling(self, words: Words, at: int) -> Fillings:
        letters, times = "", 1
        for end, word in enumerate(words[at:], at + 1):
            letter = names.LETTER_NAMES.get(word, word)
            if word == WORDS.double:
                times = 2
            elif len(letter) == 1 and letter.isalpha():
                letters += ENGLISH.doubled_letters.get(letter, letter * 2) if times == 2 else letter
                times = 1
                yield end, {"spelling": letters}
            elif word not in SKIPPED:
                return

    def _pattern(self, words: Words, at: int) -> Fillings:
        return ((end, {"pattern": name}) for end, name, _ in self._patterns.matches(words, at))

    def _usual_pattern(self, words: Words, at: int) -> Fillings:
        """One that may be shouted. "I've got a stamp" is no claim unless that is in play."""
        usual = (*self._game.patterns, self._expectation.pattern)
        return (each for each in self._pattern(words, at) if each[1]["pattern"] in usual)

    def _kind(self, words: Words, at: int) -> Fillings:
        return ((end, {"kind": kind}) for end, kind, _ in self._kinds.matches(words, at))

    def _theme(self, words: Words, at: int) -> Fillings:
        return ((end, {"game": game}) for end, game, _ in self._themes.matches(words, at))

    def _claim(self, words: Words, at: int) -> Fillings:
        return ((end, {}) for end, _, _ in self._claim_word.matches(words, at))

    def _game_named(self, words: Words, at: int) -> Fillings:
        for end, fields in self._count(words, at):
            if str(fields["count"]) in LAYOUTS:
                yield end, {"game": str(fields["count"])}

    def _letter(self, words: Words, at: int) -> Fillings:
        letter = names.LETTER_NAMES.get(words[at], words[at])
        if self._game.lettered and letter in numbers.LETTER_TOKENS:
            yield at + 1, {"letter": letter.upper()}

    def _nickname(self, words: Words, at: int) -> Fillings:
        return ((end, {"nickname": ball}) for end, ball, _ in _nicknames().matches(words, at))


def _nth(words: Words, at: int) -> Fillings:
    if words[at] in CARDS.ordinals:
        yield at + 1, {"nth": CARDS.ordinals[words[at]]}


def _place(word: str, named: dict[str, float], size: int) -> int | None:
    """Of a row or column, from 1. A card with an even number of them has no middle one."""
    if word in named:
        place = 1 + named[word] * (size - 1)
        return int(place) if place.is_integer() else None
    return CARDS.ordinals.get(word) or (int(digits_of([word]) or 0) if has_value(word) else None)


def _language(words: Words, at: int) -> Fillings:
    return ((end, {"language": code}) for end, code, _ in _LANGUAGES.matches(words, at))


@lru_cache(maxsize=8)
def _patterns(said_and_names: tuple[tuple[str, str], ...]) -> Matcher[str]:
    known = {name for _, name in said_and_names}
    patterns = [(_literal(said), name) for said, name in said_and_names]
    return Matcher(patterns + [(s, name) for name, s in ENGLISH.patterns.items() if name in known])


@lru_cache(maxsize=8)
def _kinds(kinds: tuple[str, ...]) -> Matcher[str]:
    """Each by any of its words that no other has, in the plural or the singular."""
    words = Counter(word for kind in kinds for word in _literal(kind).split())
    return Matcher(
        ("|".join((said, *map(said.removesuffix, ENGLISH.lists.plural_endings))), kind)
        for kind in kinds
        for said in (_literal(kind), *_literal(kind).split())
        if words[said] < 2 and said not in ENGLISH.lists.no_kinds
    )


def _unkept(reader: Reader) -> Reader:
    """For something that is only mentioned, like the Ann of "it was Bob, not Ann"."""
    return lambda words, at: ((end, {}) for end, _ in reader(words, at))


def _literal(text: str) -> str:
    return " ".join(spoken(words_of(text)))


def _ends(words: Words, at: int, most: int) -> Iterable[int]:
    return (end for end in range(at + 1, min(len(words), at + most) + 1) if words[end - 1] != PAUSE)


def _ends_a_number(word: str) -> bool:
    return has_value(word) or word == FREE or numbers.SOUND_ALIKES.get(word, word) in numbers.ZEROS


def _runs(words: Words, at: int) -> Iterator[tuple[int, Words]]:
    """Each run of number tokens that starts here, and its end."""
    tokens: list[str] = []
    for end, word in enumerate(words[at : at + LONGEST_NUMBER], at + 1):
        token = PAUSE if word in SKIPPED else numbers.SOUND_ALIKES.get(word, word)
        if not (has_value(token) or token in _IN_A_NUMBER):
            return
        if not tokens and token in (PAUSE, WORDS.joiner):
            return
        if token != PAUSE or tokens[-1] != PAUSE:
            tokens.append(token)
        if _ends_a_number(token) and any(map(has_value, tokens)):
            yield end, tuple(tokens)


def nicknames() -> list[tuple[int, str]]:
    """Each ball with a template of its traditional nicknames."""
    lines = (line.split(maxsplit=1) for line in read_lines("nicknames.txt"))
    return [(int(ball), template) for ball, template in lines]


@cache
def _nicknames() -> Matcher[int]:
    return Matcher((template, ball) for ball, template in nicknames())
