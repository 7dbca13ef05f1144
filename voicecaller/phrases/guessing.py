"""Guess the command behind an unlisted wording. The more it can cost, the surer that must be."""

from collections import defaultdict
from functools import cache
from typing import NamedTuple

from voicecaller.phrases import examples, grammar, shape
from voicecaller.phrases.agreement import ACTIONS, FLOW, QUESTIONS, Phrase, agreed, particulars
from voicecaller.phrases.clauses import Clauses, divisions
from voicecaller.phrases.commands import Command, Intent, Overheard, Topic, Understood, Unsure
from voicecaller.phrases.english import ENGLISH
from voicecaller.phrases.grammar import Entry
from voicecaller.phrases.meaning import Meaning
from voicecaller.phrases.numbers import PAUSE, UNIT_WORDS, has_value
from voicecaller.phrases.phrasebook import Phrasebook
from voicecaller.phrases.placing import Mention, Mentions
from voicecaller.phrases.templates import Words, folded, unpunctuated

# How far a command's score must lead that of talk.
HARMLESS, USUAL, COSTLY = 0.0, 0.1, 0.2
DOUBT = 0.15  # Falling short by less than this earns a question.
FAINTEST = 0.2  # A lower score is no likeness at all.
CLEAR_OF_RIVAL = 0.03
CLAUSE = 0.4  # The weight of one clause against the whole.
LONGEST = 24  # Words. Nobody commands at such length.

# These take long to say.
_LENGTHY = {Intent.READ_RECORD, Intent.RECORD_IN_ORDER, Intent.READ_CARD, Intent.READ_PROGRAMME}
# These change the record, or end something.
_COSTLY = {
    *(Intent.NUMBERS, Intent.CORRECTION, Intent.REMOVE, Intent.QUIT, Intent.BREAK),
    *(Intent.FORGET_CARD, Intent.REMOVE_PLAYER, Intent.SKIP_GAME, Intent.WRONG_NAME),
    *(Intent.RESTART_PROGRAMME, Intent.HOST_NAME),
}
# The model tells "is playing" from "won't be playing" poorly.
_GO_AHEADS = frozenset(
    (Intent.START, Intent.NEXT, Intent.ADD_PLAYER, Intent.SWITCH_ON, Intent.PATTERN, Intent.GAME)
)
_STAND_INS = {"name": examples.PLAYER, "pattern": examples.PATTERN, "language": examples.LANGUAGE}

Scores = dict[str, float]


class Guess(NamedTuple):
    command: Command | None  # None if it lacks something that it needs, such as a number.
    likeness: float  # To the command's examples: near 1 at best.
    margin: float  # Over the likeness to talk.
    lead: float  # Over the margin that it needs: below 0, it is not to be obeyed.
    contested: bool = False  # It may as well be another command, or only a question.
    partial: bool = False  # The command would leave a part of the sentence out.

    def judged(self, text: str) -> Understood:
        if self.command is None or self.partial or self.lead < -DOUBT:
            addressed = self.lead >= 0
            return Overheard(text.strip(), addressed, several=addressed and self.partial)
        return self.command if self.lead >= 0 and not self.contested else Unsure(self.command)


def guess(text: str, book: Phrasebook, meaning: Meaning) -> Guess | None:
    """The likeliest of the commands that are listened for, if the text is at all like one."""
    words = folded(tuple(word for word in unpunctuated(text) if word != PAUSE))
    if not 0 < len(words) <= LONGEST or shape.is_courtesy(words):
        return None
    nicknames = book.slots.read("{nickname}", words, 0) if book.expectation.cage else ()
    if any(end == len(words) for end, _ in nicknames):
        return None  # Its number is still to come.
    return _Guesser(text, book, meaning).guess(words)


class _Guesser:
    def __init__(self, text: str, book: Phrasebook, meaning: Meaning) -> None:
        self._text, self._book, self._meaning = text, book, meaning

    def guess(self, words: Words) -> Guess | None:
        mentions = Mentions(folded(unpunctuated(self._text)), self._book)
        whole = self._scores(words)
        views = [whole]
        # A command often comes with its reason: "hang on, I've spilt my tea".
        ways = divisions(words, self._book)
        for clause in dict.fromkeys(clause for clauses in ways for clause in clauses):
            part = self._scores(clause)
            views.append({key: whole[key] + CLAUSE * (part[key] - whole[key]) for key in whole})
        guesses = (self._likeliest(scores, words, mentions) for scores in views)
        best = max(filter(None, guesses), key=lambda each: each.lead, default=None)
        if best and best.command and any(self._two_commands(each, words) for each in ways):
            return best._replace(partial=True, lead=max(best.lead, 0.0))
        return best

    def _two_commands(self, clauses: Clauses, words: Words) -> bool:
        """Whether each clause is surely a command, and one cannot stand for both."""
        phrases = []
        for clause in clauses:
            found = self._likeliest(self._scores(clause), clause, Mentions(clause, self._book))
            if not (found and found.command and found.lead >= COSTLY):
                return False
            phrases.append(Phrase(found.command, clause))
        if len({phrase.command.intent.reported for phrase in phrases}) == 1:
            return len({phrase.command.switch for phrase in phrases}) > 1
        # One that only keeps things going is part of the other, unless an "and" sets it apart.
        joined = sum(map(len, clauses)) < len(words)
        vague = [p for p in phrases if p.command.intent in FLOW and not particulars(p.command)]
        if not all(joined and self._book.listed(phrase.words, self._text) for phrase in vague):
            return False
        return isinstance(agreed(phrases, self._book.expectation.phase), Overheard)

    def _scores(self, words: Words) -> Scores:
        return self._meaning.scores(_masked(shape.without_courtesies(words), self._book))

    def _likeliest(self, scores: Scores, words: Words, mentions: Mentions) -> Guess | None:
        ranked = [each for each in _ranked(scores, self._book) if each[0] >= FAINTEST]
        beyond = scores[examples.BEYOND]
        if beyond >= max((score for score, _ in ranked), default=FAINTEST):
            margin = beyond - max(scores[examples.TALK], 0.0)
            return Guess(None, beyond, margin, margin - _needed(Intent.HELP, self._book))
        if not ranked:
            return None
        talk = max(scores[examples.TALK], _elsewhere(scores, self._book) - DOUBT, 0.0)
        guesses = [self._as(entries, score, score - talk, mentions) for score, entries in ranked]
        if shape.inquires(words):
            guesses = [_doubted(each, ACTIONS) for each in guesses]
        if shape.negates(words):
            guesses = [_doubted(each, _GO_AHEADS) for each in guesses]
        # "Have I got 42?" is much like "how am I doing?", but only one of them has a number.
        best = next((each for each in guesses if each.command and not each.partial), guesses[0])
        if best.likeness < guesses[0].likeness and best.lead < -DOUBT:
            return guesses[0]
        rivals = (
            each.likeness
            for each in guesses
            if each.command and best.command and not each.partial
            if each.command.intent.reported != best.command.intent.reported
        )
        close = best.likeness - max(rivals, default=0.0) < CLEAR_OF_RIVAL
        far_behind = best.likeness < guesses[0].likeness - DOUBT
        return best._replace(contested=best.contested or close or far_behind)

    def _as(self, entries: list[Entry], score: float, margin: float, mentions: Mentions) -> Guess:
        placed = [mentions.placed(entry, self._text) for entry in entries]
        command, whole = max(placed, key=lambda each: (bool(each.command), each.whole))
        lead = margin - _needed(entries[0].intent, self._book)
        # It may have named a pattern that is not known.
        vague = command is not None and command.intent is Intent.KEEP_CARDS and not command.pattern
        return Guess(command, score, margin, lead, contested=vague, partial=not whole)


def _doubted(guess: Guess, intents: frozenset[Intent]) -> Guess:
    among = guess.command and guess.command.intent in intents
    return guess._replace(contested=True) if among else guess


def _needed(intent: Intent, book: Phrasebook) -> float:
    if intent in _COSTLY or book.expectation.phase == Topic.BREAK:
        return COSTLY
    return HARMLESS if intent in QUESTIONS and intent not in _LENGTHY else USUAL


def _ranked(scores: Scores, book: Phrasebook) -> list[tuple[float, list[Entry]]]:
    """Entries that give the same command pool their scores, and are listed best first."""
    groups: dict[str, list[Entry]] = defaultdict(list)
    for entry in book.entries:
        if entry.key in scores:
            groups[f"{entry.intent} {entry.sets}"].append(entry)
    ranked = []
    for group in groups.values():
        keys = {entry.key for entry in group} | {key for e in group for key in _lenders(e.key)}
        group.sort(key=lambda entry: -scores[entry.key])
        ranked.append((sum(scores.get(key, 0.0) for key in sorted(keys)), group))
    return sorted(ranked, key=lambda each: -each[0])


@cache
def _lenders(key: str) -> list[str]:
    entries = grammar.entries()
    return [other for other, entry in entries.items() if entry.intent in entries[key].like]


def _elsewhere(scores: Scores, book: Phrasebook) -> float:
    """The best score of a command that belongs to another moment."""
    here = {key for entry in book.entries for key in (entry.key, *_lenders(entry.key))}
    return max(score for key, score in scores.items() if key not in here)


def _masked(words: Words, book: Phrasebook) -> Words:
    """With the examples' stand-ins for numbers, names, patterns, languages and the claim word."""
    hidden = {
        each.start: (each.end, _stand_in(each))
        for each in Mentions(words, book).all
        if each.sort in _STAND_INS
        and not set(words[each.start : each.end]) & set(ENGLISH.lists.telling_words)
    }
    masked: list[str] = []
    at = 0
    while at < len(words):
        end, word = hidden.get(at, (at + 1, words[at]))
        for last, _ in book.slots.read("{claim_word}", words, at):
            end, word = last, examples.STAND_INS["{claim_word}"]
        counts = set(words[at + 1 : at + 2]) & set(ENGLISH.lists.telling_words)
        follows = masked[-1:] == [examples.NUMBER]
        if has_value(word) and not counts and (word != UNIT_WORDS[0] or follows):
            word = examples.NUMBER
        if not (follows and word == examples.NUMBER):
            masked.append(word)
        at = end
    return tuple(" ".join(masked).split())


def _stand_in(mention: Mention) -> str:
    several = mention.sort == "name" and mention.fields.keys() & {"more_players", "count"}
    return examples.STAND_INS["{several}"] if several else _STAND_INS[mention.sort]
