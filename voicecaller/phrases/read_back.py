"""Find the numbers in one breath of a read-back, whatever surrounds them, and mend its slips."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from enum import Enum, auto

from voicecaller.phrases import numbers
from voicecaller.phrases.english import ENGLISH
from voicecaller.phrases.matcher import SKIPPED, Fields, Matcher
from voicecaller.phrases.numbers import BALL, FREE, PAUSE, UNITS, WORDS, ZEROS, has_value
from voicecaller.phrases.templates import Words
from voicecaller.rules.layouts import Layout


class Kind(Enum):
    NUMBER = auto()  # Any token of numbers.py.
    FREE = auto()
    RETRACTION = auto()
    APOLOGY = auto()
    HEDGE = auto()
    BRIDGE = auto()
    DENIAL = auto()
    RESTART = auto()
    QUESTION = auto()
    PADDING = auto()
    STRANGE = auto()
    GAP = auto()  # A pause or a hesitation.


_LISTS = ENGLISH.read_back
_PHRASES = Matcher(
    (template, kind)
    for kind, templates in {
        Kind.FREE: _LISTS.free,
        Kind.RETRACTION: _LISTS.retractions,
        Kind.APOLOGY: _LISTS.apologies,
        Kind.HEDGE: _LISTS.hedges,
        Kind.BRIDGE: _LISTS.bridges,
        Kind.DENIAL: _LISTS.denials,
        Kind.RESTART: _LISTS.restarts,
        Kind.QUESTION: _LISTS.questions,
        Kind.PADDING: _LISTS.not_numbers,
    }.items()
    for template in templates
)
_PADDING = frozenset(_LISTS.padding.split())
_LIGHT = (Kind.GAP, Kind.BRIDGE, Kind.APOLOGY, Kind.HEDGE)
Piece = tuple[Kind, str]


@dataclass
class Breath:
    tokens: list[str] = field(default_factory=list)
    balls: tuple[int, ...] = ()  # Their likeliest reading.
    corrects: bool = False  # It began by taking back a number of an earlier breath.
    wrong: int | None = None  # That number, if it was named.
    strange: int = 0  # Words that have no place in a read-back.
    asks: bool = False  # It has the words of a question about the record.


def read_breath(words: Words, game: Layout) -> Breath:
    """What the folded words leave standing, once the speaker's own corrections are made."""
    pieces = list(_pieces(words, game))
    kinds = [kind for kind, _ in pieces]
    breath = Breath(strange=kinds.count(Kind.STRANGE), asks=Kind.QUESTION in kinds)
    at, retracted = 0, False
    while at < len(pieces):
        kind, token = pieces[at]
        at += 1
        if kind is Kind.NUMBER:
            breath.tokens.append(token)
            retracted = False
        elif kind is Kind.RESTART:
            breath.tokens.clear()
        elif kind is Kind.DENIAL:
            at = _deny(breath, pieces, at, game, retracted)
        elif _takes_back(kind, _next_kind(kinds[at:])):
            if not retracted and _next_kind(kinds[at:]) is not Kind.DENIAL:
                _retract(breath, game)
                retracted = True
        elif token == BALL and not breath.tokens:
            breath.tokens.append(BALL)
        elif breath.tokens and breath.tokens[-1] not in (PAUSE, BALL):
            breath.tokens.append(PAUSE)
    while breath.tokens and breath.tokens[-1] in (PAUSE, BALL, WORDS.joiner):
        breath.tokens.pop()
    breath.balls = _balls(breath.tokens, game)
    if len(breath.balls) > 1 and len(set(breath.balls)) == 1:  # "Forty six, four six."
        breath.balls = breath.balls[:1]
        del breath.tokens[_length_of(breath.balls, breath.tokens, game) :]
    return breath


def _next_kind(kinds: list[Kind]) -> Kind | None:
    return next((kind for kind in kinds if kind not in _LIGHT), None)


def _takes_back(kind: Kind, after: Kind | None) -> bool:
    """False for the "sorry" of "sorry, I can't find my glasses"."""
    if kind is Kind.APOLOGY:
        return after in (None, Kind.NUMBER)
    return kind is Kind.RETRACTION or (kind is Kind.HEDGE and after is Kind.NUMBER)


def _retract(breath: Breath, game: Layout) -> None:
    said = [token for token in breath.tokens if token != PAUSE]
    if said[-1:] == [FREE]:
        del breath.tokens[len(breath.tokens) - breath.tokens[::-1].index(FREE) - 1 :]
    elif balls := _balls(breath.tokens, game):
        del breath.tokens[_length_of(balls[:-1], breath.tokens, game) :]
    else:
        breath.corrects = True


def _deny(breath: Breath, pieces: list[Piece], at: int, game: Layout, retracted: bool) -> int:
    """Deal with "not 18", and give the position after the number."""
    run: list[str] = []
    for kind, token in pieces[at:]:
        if kind is not Kind.NUMBER:
            break
        run.append(token)
    denied = _balls(run, game)[:1]
    if not denied:
        return at
    at += _length_of(denied, run, game)
    balls = _balls(breath.tokens, game)
    more = any(kind is Kind.NUMBER for kind, _ in pieces[at:])
    if denied[0] in balls:
        place = balls.index(denied[0])
        start, end = (_length_of(balls[:n], breath.tokens, game) for n in (place, place + 1))
        breath.tokens[start:end] = [PAUSE] * bool(start)
    elif not retracted and (not balls or (len(balls) == 1 and not more)):
        breath.corrects, breath.wrong = True, denied[0]
    return at


def _balls(tokens: list[str], game: Layout) -> tuple[int, ...]:
    return numbers.readings(tokens, game)[0].balls


def _length_of(balls: tuple[int, ...], tokens: list[str], game: Layout) -> int:
    """How many of the tokens say these first balls, and any free square after them."""
    length = next((n for n in range(len(tokens) + 1) if _balls(tokens[:n], game) == balls), 0)
    rest = [token for token in tokens[length:] if token != PAUSE]
    return tokens.index(FREE, length) + 1 if rest[:1] == [FREE] else length


def _any_number(slot: str, words: Words, at: int) -> Iterator[tuple[int, Fields]]:
    if has_value(words[at]):
        yield at + 1, {}
        if words[at] in numbers.TENS and words[at + 1 : at + 2] and words[at + 1] in UNITS:
            yield at + 2, {}


def _pieces(words: Words, game: Layout) -> Iterator[Piece]:
    at = 0
    while at < len(words):
        word = words[at]
        found = [] if word in SKIPPED else list(_PHRASES.matches(words, at, _any_number))
        # "Next one" must not take the first digit of "next, one six".
        found = [m for m in found if not (has_value(words[m[0] - 1]) and PAUSE in words[at : m[0]])]
        end, kind, _ = max(found, key=lambda match: match[0], default=(at + 1, None, {}))
        token = _token(words, at, game) if end == at + 1 else None
        if token:
            yield Kind.NUMBER, token
        elif kind is Kind.FREE:
            yield Kind.NUMBER, FREE
        elif kind:
            yield kind, word
        elif word in SKIPPED:
            yield Kind.GAP, word
        else:
            yield Kind.PADDING if word in _PADDING else Kind.STRANGE, word
        at = end


def _token(words: Words, at: int, game: Layout) -> str | None:
    """The word as a token, if it is part of a number here: "I" and "oh" often are not."""
    word = words[at]
    token = numbers.SOUND_ALIKES.get(word, word)
    if has_value(token) or token == WORDS.zero:
        return token
    before = words[at - 1] if at else ""
    after = [each for each in words[at + 1 : at + 4] if each != PAUSE] or [""]
    if token == WORDS.joiner:
        return token if before in UNITS and (after[0] in UNITS or after[0] in ZEROS) else None
    if token == WORDS.double:
        return token if after[0] in UNITS else None
    if token in ZEROS and (before in UNITS or words[at + 1 : at + 2] in [(u,) for u in UNITS]):
        return token
    if token in numbers.LETTER_TOKENS and game.lettered:
        if after[0] == FREE:
            return token
        if has_value(after[0]):
            meant = not numbers.readings([token, *after[:2]], game)[0].mislettered
            return token if meant or word == token else None
    return None
