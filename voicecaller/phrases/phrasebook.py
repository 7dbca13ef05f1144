"""What may be said at one moment of the game: list it for the recogniser, and parse it."""

from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache
from itertools import product
from operator import itemgetter

from voicecaller.phrases import grammar, numbers
from voicecaller.phrases.commands import Command, Expectation, Intent
from voicecaller.phrases.grammar import Entry
from voicecaller.phrases.numbers import END, FREE, LETTER_TOKENS, PAUSE, RETRACT
from voicecaller.phrases.templates import Words, expand, spoken, words_of
from voicecaller.rules.games import GAMES

NUMBER_SLOTS = ("{numbers}", "{number}", "{ball}", "{wrong}", "{card}")
LONGEST_UTTERANCE = 200  # Words. A full card, read digit by digit with letters, has about 100.
_JOINING_TOKENS = {*LETTER_TOKENS, PAUSE, "and", "double", "zero"}
_PADDING = {"space": FREE, "square": FREE}  # Dropped after the word that it pads.
_BETWEEN_NUMBERS = {
    **dict.fromkeys(("um", "uh", "er", "then", "the"), PAUSE),
    **dict.fromkeys(("correction", "sorry"), RETRACT),
}

Sentence = tuple[Words, Entry, str | None]  # Words and number slots, the command, the name it sets.


def phrasebook(expectation: Expectation) -> "Phrasebook":
    """The phrasebook for this moment, built once."""
    return _cached(replace(expectation, claim_possible=True, legal_balls=None))


class Phrasebook:
    def __init__(self, expectation: Expectation) -> None:
        self._expectation = expectation
        self._game = GAMES[expectation.game]
        self.entries = [e for e in grammar.phases()[expectation.phase] if e.fits(expectation)]
        self._by_ear = [s for e in self.entries for s in self._sentences(e, e.say)]
        only_typed = [s for e in self.entries for s in self._sentences(e, e.typed)]
        # By first word; "" for a number. The place in the grammar settles ties.
        self._index: dict[str, list[tuple[int, Sentence]]] = {}
        for place, sentence in enumerate(self._by_ear + only_typed):
            first = sentence[0][0]
            key = "" if first in NUMBER_SLOTS else first
            self._index.setdefault(key, []).append((place, sentence))

    def sentences(self) -> list[tuple[Intent, Words]]:
        """All that may be spoken, courtesies apart. Number slots are left as in NUMBER_SLOTS."""
        return [(entry.intent, words) for words, entry, _ in self._by_ear]

    def parse(self, text: str, typed: bool = False) -> Command | None:
        """The command that the whole text is, if any."""
        words = words_of(text)
        if len(words) > LONGEST_UTTERANCE:
            return None
        for core in _cores(words):
            found = self._index.get(spoken(core[:1])[0], []) + self._index.get("", [])
            for place, (sentence, entry, name) in sorted(found, key=itemgetter(0)):
                if place >= len(self._by_ear) and not typed:
                    break
                for slots in _matches(sentence, core):
                    if command := self._command(entry, name, slots):
                        return replace(command, text=text.strip())
        return None

    def _sentences(self, entry: Entry, templates: tuple[str, ...]) -> Iterator[Sentence]:
        for template in templates:
            for words in expand(template):
                for parts in product(*map(self._fillings, words)):
                    name = next((name for _, name in parts if name), entry.name)
                    yield tuple(word for filling, _ in parts for word in filling), entry, name

    def _fillings(self, word: str) -> list[tuple[Words, str | None]]:
        known = self._expectation
        match word:
            case "{claim}":
                extra = [spoken(words_of(known.claim_word))] if known.claim_word else []
                return [(words, None) for words in [("bingo",), *extra]]
            case "{player}":
                named = [(player, player) for player in known.players]
            case "{label}":
                named = [(label, label) for label in known.cards if not label.isdigit()]
            case "{pattern}":
                named = list(known.patterns)
            case _:
                return [((word,), None)]
        return [(words, name) for said, name in named if (words := spoken(words_of(said)))]

    def _command(self, entry: Entry, name: str | None, slots: dict[str, Words]) -> Command | None:
        if "{card}" in slots:
            label = numbers.whole_number(slots["{card}"])
            return None if label is None else Command(entry.intent, "", (label,), (), str(label))
        balls: list[int] = []
        tokens: list[str] = []
        for slot in sorted(slots, key=lambda slot: slot != "{wrong}"):
            said = numbers.without_retractions(slots[slot], self._game)
            found = self._read(slot, said)
            if found is None:
                return None
            balls += found
            tokens += [END, *said] if tokens else said
        return Command(entry.intent, "", tuple(balls), tuple(tokens), name)

    def _read(self, slot: str, tokens: Words) -> tuple[int, ...] | None:
        if slot == "{number}" and (number := numbers.whole_number(tokens)) is not None:
            return (number,)
        if "hundred" in tokens or not any(map(_has_value, tokens)):
            return None
        if slot == "{numbers}":
            return numbers.readings(tokens, self._game)[0].balls
        if slot == "{ball}" and self._game.lettered and tokens[0] not in LETTER_TOKENS:
            return None
        reading = numbers.single_ball(tokens, self._game)
        return reading.balls[:1] if reading else None


_cached = lru_cache(maxsize=64)(Phrasebook)


def _has_value(token: str) -> bool:
    return token in numbers.VALUES or token == FREE or (token.isascii() and token.isdigit())


def _matches(sentence: Words, words: Words) -> Iterator[dict[str, Words]]:
    """Each way in which the words fill the sentence's number slots."""
    while words and words[0] == PAUSE:
        words = words[1:]
    if not sentence or not words:
        if not sentence and not words:
            yield {}
    elif sentence[0] in NUMBER_SLOTS:
        tokens = _number_tokens(words)
        for length in range(len(tokens), 0, -1):
            for slots in _matches(sentence[1:], words[length:]):
                yield {sentence[0]: tuple(filter(None, tokens[:length]))} | slots
    else:
        literal = spoken(words[:1]) if words[0].isdigit() else words[:1]
        if sentence[: len(literal)] == literal:
            yield from _matches(sentence[len(literal) :], words[1:])


def _number_tokens(words: Words) -> list[str]:
    """A token for each of the leading number words; padding gives an empty one."""
    tokens: list[str] = []
    for word in words:
        token = numbers.SOUND_ALIKES.get(word, word)
        if tokens and _PADDING.get(token) == tokens[-1]:
            token = ""
        elif token in _BETWEEN_NUMBERS and any(map(_has_value, tokens)):
            token = _BETWEEN_NUMBERS[token]
        elif not (_has_value(token) or token in _JOINING_TOKENS or token == "hundred"):
            break
        tokens.append(token)
    return tokens


def _cores(words: Words) -> Iterator[Words]:
    """The words as they are, then with fewer and fewer courtesies and repetitions."""
    before, after = ([tuple(phrase.split()) for phrase in side] for side in grammar.courtesies())
    queue, seen = [words], set()
    for core in queue:
        while core and core[-1] == PAUSE:
            core = core[:-1]
        while core and core[0] == PAUSE:
            core = core[1:]
        if not core or core in seen:
            continue
        seen.add(core)
        yield core
        queue += [core[len(phrase) :] for phrase in before if core[: len(phrase)] == phrase]
        queue += [core[: -len(phrase)] for phrase in after if core[-len(phrase) :] == phrase]
        bare = tuple(word for word in core if word != PAUSE)
        for size in range(1, 5):
            if bare[:size] == bare[size : 2 * size] and not _has_value(bare[0]):
                queue.append(bare[size:])
            if bare[-size:] == bare[-2 * size : -size] and not _has_value(bare[-1]):
                queue.append(bare[:-size])
        if len(seen) > 50:  # Nobody is that polite, and the search must end.
            return
