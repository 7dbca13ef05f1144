"""Give each name, number and card of an unlisted wording its place in a command."""

from functools import cache
from typing import NamedTuple

from voicecaller.phrases import grammar
from voicecaller.phrases.agreement import ACTIONS, CLAIMS, FLOW, SETTINGS
from voicecaller.phrases.commands import Command, Intent
from voicecaller.phrases.english import ENGLISH
from voicecaller.phrases.grammar import Entry
from voicecaller.phrases.matcher import Fields, Fillings, any_of
from voicecaller.phrases.numbers import END
from voicecaller.phrases.phrasebook import Phrasebook, build
from voicecaller.phrases.read_back import read_breath
from voicecaller.phrases.templates import Words, needs_a_slot, parse, pieces_of
from voicecaller.rules.layouts import LAYOUTS

DENIAL_REACH = 3  # Words, as in "not do a line".
_CARDS = any_of(*ENGLISH.sentences.card_mentions)
_DENIALS = any_of(*ENGLISH.read_back.denials)
# What may be mentioned, and the slots that can hold it. The earlier wins a tie.
_SLOTS = {
    "card": {"{card}", "{nth}"},
    "line": {"{row}", "{column}", "{letter}"},
    "pattern": {"{pattern}", "{other_pattern}", "{usual_pattern}"},
    "kind": {"{kind}"},
    "language": {"{language}", "{other_language}"},
    "number": {"{asked}", "{number}", "{count}", "{others}", "{game}", "{wrong}"},
    "name": {"{player}", "{players}", "{away}", "{name}", "{people}", "{several}", "{recipient}"},
}
_OF_THE_RECORD = {
    *(Intent.WAS_CALLED, Intent.RECENT, Intent.PREVIOUS, Intent.MISSED, Intent.READ_RECORD),
    *(Intent.RECORD_IN_ORDER, Intent.REPEAT),
}
_REASONS = {*CLAIMS, Intent.PAUSE, Intent.BREAK, Intent.NEVER_MIND, Intent.HOW_TO_WIN}
# With these intents a mention is only a reason, as in "louder, Ann can't hear", and alters nothing.
_ONLY_A_REASON = {
    "name": {*FLOW, *SETTINGS, *_OF_THE_RECORD, Intent.HOW_TO_WIN, Intent.WHO_WON},
    "number": {
        *(*_REASONS, Intent.QUIT, Intent.SOUND_CHECK, Intent.WHICH_CARDS, Intent.STATUS),
        *(Intent.SWITCH_ON, Intent.SWITCH_OFF, Intent.GAME),
    },
    "card": {*_REASONS, *SETTINGS, *FLOW - {Intent.REPEAT}, Intent.WHICH_CARDS},
    "line": set(Intent) - _OF_THE_RECORD - {Intent.CARD_PROGRESS, Intent.CARD_NEEDS},
    "pattern": set(Intent) - ACTIONS | {Intent.NEVER_MIND, Intent.DONE, Intent.START_AGAIN},
    "kind": set(Intent),
    "language": set(Intent) - SETTINGS - _OF_THE_RECORD,
}


class Mention(NamedTuple):
    sort: str  # A key of _SLOTS.
    start: int
    end: int
    fields: Fields


class Placed(NamedTuple):
    command: Command | None  # None if it lacks something that it needs, such as a number.
    whole: bool  # Nothing that was mentioned is left over.


class Mentions:
    """What some folded words mention."""

    def __init__(self, words: Words, book: Phrasebook) -> None:
        self._words, self._book = words, book
        self.all: list[Mention] = []
        at = 0
        while at < len(words):
            found = (Mention(s, at, *each) for s in _SLOTS for each in self._read(s, at))
            mention = max(found, key=lambda each: each.end, default=None)
            self.all += [mention] if mention else []
            at = mention.end if mention else at + 1

    def placed(self, entry: Entry, text: str) -> Placed:
        slots, needed = _slots_of(entry.key)
        fields: Fields = {}
        whole = True
        for sort, able in _SLOTS.items():
            mentions = [each for each in self.all if each.sort == sort]
            if not mentions:
                continue
            held = self._held(sort, mentions, slots & able, entry) if slots & able else None
            fields |= held or {}
            whole &= held is not None or entry.intent in _ONLY_A_REASON[sort]
            if held is None and "{usual_pattern}" in slots & able:
                return Placed(None, True)
        return Placed(build(entry, fields, text) if fields or not needed else None, whole)

    def _held(self, sort: str, all_: list[Mention], slots: set[str], entry: Entry) -> Fields | None:
        """What these slots would hold. None if they cannot hold it all."""
        mentions = [each for each in all_ if not self._denied(each)] or all_
        if sort == "name":
            return self._people(mentions, slots, entry.intent)
        if sort == "number":
            return self._numbers(all_, slots)
        if sort in ("pattern", "language") and f"{{{sort}}}" not in slots:
            return {} if all(self._fills(each, slots) is not None for each in mentions) else None
        said = [each.fields for each in mentions if each.fields]
        if any(each != said[0] for each in said):
            return None
        fields = said[0] if said else {}
        if "{letter}" in slots and (column := fields.get("column")):
            letter = LAYOUTS[self._book.expectation.game].letters[column - 1 : column]
            return {"letter": letter} if letter else None
        return fields if all(f"{{{name}}}" in slots for name in fields) else None

    def _people(self, mentions: list[Mention], slots: set[str], intent: Intent) -> Fields | None:
        found = [self._fills(each, slots - {"{recipient}"}) for each in mentions]
        if "{recipient}" in slots:
            found[-1] = self._fills(mentions[-1], {"{recipient}"})
        said = [each for each in found if each is not None]
        if len(said) < len(found):
            return None
        fields = {name: value for each in said for name, value in each.items()}
        people = [n for each in said for n in (each.get("player"), *each.get("more_players", ()))]
        named = list(dict.fromkeys(filter(None, people)))
        # "Ann has left and Bob is here" is no list.
        if len(named) > 1 and len(said) > 1 and intent not in CLAIMS:
            return None
        return fields | ({"player": named[0], "more_players": tuple(named[1:])} if named else {})

    def _numbers(self, mentions: list[Mention], slots: set[str]) -> Fields | None:
        if len(mentions) > 1:
            standing = read_breath(self._words, LAYOUTS[self._book.expectation.game]).balls
            mentions = [each for each in mentions if each.fields["numbers"][0] in standing]
        numbers = tuple(dict.fromkeys(each.fields["numbers"][0] for each in mentions))
        if "{asked}" in slots and mentions:
            tokens = [token for each in mentions for token in (END, *each.fields["tokens"])]
            return {"numbers": numbers, "tokens": tuple(tokens[1:])}
        if "{game}" in slots:  # "From one to ninety."
            games = {each["game"] for m in mentions if (each := self._fills(m, {"{game}"}))}
            return {"game": games.pop()} if len(games) == 1 else None
        if len(numbers) != 1:
            return None  # Which of them is meant is not for guessing.
        return self._fills(mentions[-1], slots - {"{wrong}"})

    def _fills(self, mention: Mention, slots: set[str]) -> Fields | None:
        for slot in sorted(slots):
            for end, fields in self._book.slots.read(slot, self._words, mention.start):
                if end == mention.end:
                    return fields
        return None

    def _denied(self, mention: Mention) -> bool:
        starts = range(max(0, mention.start - DENIAL_REACH), mention.start)
        return any(_DENIALS.longest(self._words, at) > at for at in starts)

    def _read(self, sort: str, at: int) -> Fillings:
        words, read = self._words, self._book.slots.read
        if sort in ("card", "line"):
            matcher = _CARDS if sort == "card" else _LINES
            yield from ((end, fields) for end, _, fields in matcher.matches(words, at, read))
            return
        for end, fields in read("{people}" if sort == "name" else f"{{{sort}}}", words, at):
            if self._plausible(sort, at, end):
                yield end, fields

    def _plausible(self, sort: str, at: int, end: int) -> bool:
        """False for words that are more often something else."""
        words = self._words
        before = words[at - 1] if at else ""
        if sort == "kind":
            return Intent.LIST_PATTERNS in self._book.expectation.intents
        if sort == "pattern":
            usual = any(self._book.slots.read("{usual_pattern}", words, at))
            return usual or end > at + 1 or before in ENGLISH.sentences.pattern_pointers
        if sort == "number" and set(words[end : end + 1]) & set(ENGLISH.lists.counted):
            return False
        if sort == "name" and any(self._book.slots.read("{player}", words, at)):
            return True
        two_faced = end == at + 1 and words[at] in ENGLISH.lists.two_faced
        return not two_faced or before in ENGLISH.lists.pointers


_LINES = any_of("<a_line>")


@cache
def _slots_of(key: str) -> tuple[set[str], bool]:
    """The slots of an entry's wordings, and whether every wording has one."""
    entry = grammar.entries()[key]
    templates = [parse(template) for template in (*entry.say, *entry.also)]
    slots = {word for each in templates for word in pieces_of(each) if word[0] == "{"}
    return slots, all(map(needs_a_slot, templates))
