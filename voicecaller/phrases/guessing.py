"""Guess the command behind an unlisted wording. The more it can cost, the surer that must be."""

from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from itertools import groupby
from typing import NamedTuple

from voicecaller.phrases import examples, grammar, names
from voicecaller.phrases.commands import Command, Intent, Overheard, Topic, Unsure
from voicecaller.phrases.english import ENGLISH
from voicecaller.phrases.grammar import Entry
from voicecaller.phrases.matcher import Fields
from voicecaller.phrases.meaning import Meaning
from voicecaller.phrases.numbers import END, PAUSE, UNIT_WORDS, has_value
from voicecaller.phrases.phrasebook import Phrasebook, build, is_courtesy
from voicecaller.phrases.read_back import read_breath
from voicecaller.phrases.templates import Words, folded, words_of
from voicecaller.rules.layouts import LAYOUTS

# How far a command's score must lead that of talk.
HARMLESS, USUAL, COSTLY = 0.0, 0.1, 0.2
DOUBT = 0.15  # Falling short by less than this earns a question.
FAINTEST = 0.2  # A lower score is no likeness at all.
CLEAR_OF_RIVAL = 0.03
CLAUSE = 0.4  # The weight of one clause against the whole.
MOST_CLAUSES = 4
LONGEST = 24  # Words. Nobody commands at such length.

# These only make the caller speak.
_HARMLESS = {
    *(Intent.REPEAT, Intent.RECENT, Intent.PREVIOUS, Intent.MISSED, Intent.WAS_CALLED),
    *(Intent.STATUS, Intent.HOW_TO_WIN, Intent.ARE_YOU_THERE, Intent.HELP, Intent.WHAT_HEARD),
    *(Intent.WHO_WON, Intent.ANY_WINNER, Intent.WHO_IS_CLOSE, Intent.CARD_PROGRESS),
    *(Intent.LIST_PATTERNS, Intent.LIST_CARDS, Intent.LIST_PLAYERS, Intent.PROGRAMME),
}
# These change the record, or end something.
_COSTLY = {
    *(Intent.NUMBERS, Intent.CORRECTION, Intent.REMOVE, Intent.QUIT, Intent.BREAK),
    *(Intent.FORGET_CARD, Intent.REMOVE_PLAYER, Intent.SKIP_GAME, Intent.WRONG_NAME),
}
_BREAKS = (PAUSE, *ENGLISH.lists.hesitations)
_NUMBER_SLOTS = ("{asked}", "{number}", "{count}", "{game}")


class Guess(NamedTuple):
    command: Command | None  # None if it lacks something that it needs, such as a number.
    lead: float  # Over what it needs: below 0, it is not to be obeyed.
    contested: bool  # Another command is as likely.

    def judged(self, text: str) -> Command | Unsure | Overheard:
        if self.command is None or self.lead < -DOUBT:
            return Overheard(text.strip(), addressed=self.lead >= 0)
        return self.command if self.lead >= 0 and not self.contested else Unsure(self.command)


def guess(text: str, book: Phrasebook, meaning: Meaning) -> Guess | None:
    """The likeliest of the commands that are listened for, if the text is at all like one."""
    words = words_of(text)
    if not 0 < len(words) <= LONGEST:
        return None
    clauses = [_masked(clause, book) for clause in _clauses(words)]
    if not clauses:
        return None
    whole = meaning.scores(tuple(word for clause in clauses for word in clause))
    views = [whole]
    # A command often comes with its reason: "hang on, I've spilt my tea".
    for clause in clauses if 1 < len(clauses) <= MOST_CLAUSES else ():
        part = meaning.scores(clause)
        views.append({key: whole[key] + CLAUSE * (part[key] - whole[key]) for key in whole})
    guesses = (_likeliest(scores, text, book) for scores in views)
    return max(filter(None, guesses), key=lambda each: each.lead, default=None)


def _likeliest(scores: dict[str, float], text: str, book: Phrasebook) -> Guess | None:
    ranked = _ranked(scores, book)
    if not ranked or ranked[0][0] < FAINTEST:
        return None
    (score, entries), *others = ranked
    intent = entries[0].intent
    rival = next((s for s, (e, *_) in others if e.intent.reported != intent.reported), 0.0)
    lead = score - max(scores[examples.TALK], _elsewhere(scores, book) - DOUBT, 0.0)
    words = folded(words_of(text))
    filled = ((entry, _fields(entry, words, book)) for entry in entries)
    command = next((build(e, fields, text) for e, fields in filled if fields is not None), None)
    if command and _leaves_a_number(command, words):
        return None
    return Guess(command, lead - _needed(intent, book), score - rival < CLEAR_OF_RIVAL)


def _leaves_a_number(command: Command, words: Words) -> bool:
    """In a few words a number is the point, so a command that has no use for it is not meant."""
    used = command.all_numbers or command.count or command.game or command.pattern
    return len(words) <= 3 and not used and any(has_value(w) and w != UNIT_WORDS[0] for w in words)


def _clauses(words: Words) -> list[Words]:
    """The stretches between pauses, but for those that are mere courtesy."""
    clauses = [tuple(run) for pause, run in groupby(words, _BREAKS.__contains__) if not pause]
    return [each for each in clauses if not is_courtesy(folded(each))]


def _needed(intent: Intent, book: Phrasebook) -> float:
    if intent in _COSTLY or book.expectation.phase == Topic.BREAK:
        return COSTLY
    return HARMLESS if intent in _HARMLESS else USUAL


def _ranked(scores: dict[str, float], book: Phrasebook) -> list[tuple[float, list[Entry]]]:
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


def _elsewhere(scores: dict[str, float], book: Phrasebook) -> float:
    """The best score of a command that belongs to another moment."""
    here = {key for entry in book.entries for key in (entry.key, *_lenders(entry.key))}
    return max(score for key, score in scores.items() if key not in here)


def _masked(words: Words, book: Phrasebook) -> Words:
    """With the examples' stand-ins for numbers, players, patterns and the claim word."""
    masked: list[str] = []
    at = 0
    while at < len(words):
        end, word = at + 1, words[at]
        for slot in "{player}", "{pattern}", "{claim_word}":
            last = max((end for end, _ in book.slots.read(slot, words, at)), default=at)
            if last > at and not set(words[at:last]) & set(ENGLISH.lists.telling_words):
                end, word = last, examples.STAND_INS[slot]
        if word in names.first_names() and word not in ENGLISH.lists.two_faced:
            word = examples.PLAYER
        counts = set(words[at + 1 : at + 2]) & set(ENGLISH.lists.telling_words)
        follows = masked[-1:] == [examples.NUMBER]
        if has_value(word) and not counts and (word != UNIT_WORDS[0] or follows):
            word = examples.NUMBER
        if not (follows and word == examples.NUMBER):
            masked.append(word)
        at = end
    return tuple(masked)


def _fields(entry: Entry, words: Words, book: Phrasebook) -> Fields | None:
    """What the entry's slots would hold, looked for anywhere in the words."""
    slots, optional = _slots_of(entry.key)
    game = LAYOUTS[book.expectation.game]
    fields: Fields = {}
    for slot in slots:
        found = list(_fillings(slot, words, book))
        if slot in ("{asked}", "{number}") and len(found) > 1:
            standing = read_breath(words, game).balls
            found = [each for each in found if each["numbers"][0] in standing]
        if slot == "{asked}" and found:
            tokens = [token for each in found for token in (END, *each["tokens"])][1:]
            numbers = dict.fromkeys(number for each in found for number in each["numbers"])
            fields |= {"numbers": tuple(numbers), "tokens": tuple(tokens)}
        elif slot == "{wrong}" or (slot == "{number}" and len({f["numbers"] for f in found}) > 1):
            if len(found) > 1:
                return None  # Which of the numbers is meant is not for guessing.
        elif found:
            fields |= found[0] if slot == "{player}" else found[-1]
    if fields.get("recipient") == fields.get("player", ""):
        del fields["player"]
    return fields if fields or optional else None


@cache
def _slots_of(key: str) -> tuple[list[str], bool]:
    """The slots of an entry's wordings, and whether a wording can do without any."""
    sentences = examples.sampled(grammar.entries()[key], effort=4)
    kept = {*_NUMBER_SLOTS, "{wrong}", "{card}", "{player}", "{name}", "{recipient}"}
    kept |= {"{pattern}", "{letter}"}
    slots = [[w.replace("someone", "player") for w in words if w[0] == "{"] for words in sentences]
    return sorted(kept & {slot for each in slots for slot in each}), not all(slots)


def _fillings(slot: str, words: Words, book: Phrasebook) -> Iterator[Fields]:
    """The longest at each place, but for words that are more often something else."""
    at = 0
    while at < len(words):
        end, fields = max(book.slots.read(slot, words, at), key=lambda f: f[0], default=(at, {}))
        before = words[at - 1] if at else ""
        if slot == "{card}":
            plausible = before in ENGLISH.lists.label_openers
        elif end == at + 1 and words[at] in ENGLISH.lists.two_faced:
            plausible = before in ENGLISH.lists.pointers
        else:
            plausible = True
        if end > at and plausible:
            yield fields
        at = end if end > at and plausible else at + 1
