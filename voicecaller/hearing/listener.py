"""Sound in, commands out. docs/hearing.md explains the steps.

Work is spread over the blocks that are fed, and no clock is read, so the same sound always gives
the same hearings at the same blocks.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

import numpy as np

from voicecaller.audio import Samples
from voicecaller.errors import UserError
from voicecaller.hearing.acceptance import commands, voices
from voicecaller.hearing.acceptance.cage import UsualEntries
from voicecaller.hearing.acceptance.outcome import Outcome, Rejection
from voicecaller.hearing.acceptance.talk import OVER_TALK_CAUTION, Talk
from voicecaller.hearing.evidence import Evidence
from voicecaller.hearing.examination import examine
from voicecaller.hearing.recogniser import Recogniser, Work
from voicecaller.hearing.report import Considered, Fate
from voicecaller.hearing.segmenter import KEPT, LAG, UNDER_PEAK, Burst, blocks, seconds
from voicecaller.hearing.sound import SHORTEST_CLAIM, TAIL, RecentSound
from voicecaller.hearing.speech import Speech
from voicecaller.hearing.transcripts import reads_numbers
from voicecaller.phrases.commands import (
    ClaimBegun,
    ClaimUnclear,
    Command,
    Expectation,
    Hearing,
    Intent,
    Overheard,
    Topic,
    Unsure,
)
from voicecaller.phrases.english import ENGLISH
from voicecaller.phrases.numbers import LETTER_TOKENS, SOUND_ALIKES
from voicecaller.phrases.templates import spoken, words_of
from voicecaller.phrases.understanding import Understanding

DIP = blocks(0.14)  # After this much quiet, glance for a claim.
GAP = blocks(0.48)  # After this much, decide.
VOICE_GAP = blocks(1.0)  # Or after this much of other sounds than a voice.
SHORTEST = blocks(0.08)
LONGEST_SHOUT = blocks(1.9)
LONGEST_READING = blocks(15)
CAGE_PAUSE = blocks(2)  # The longest between a letter and its number.

CAGE_LEAD_INS = (*LETTER_TOKENS, *SOUND_ALIKES, *ENGLISH.by_ear.cage_lead_ins)


class Listener:
    def __init__(
        self,
        recognisers: Sequence[Recogniser],
        expectation: Expectation,
        explain: Callable[[Considered], None] | None = None,
        understanding: Understanding | None = None,
    ) -> None:
        """There must be one recogniser at least. `explain` is told of every burst considered."""
        self._recognisers = sorted(recognisers, key=lambda each: each.rank)
        self._explain = explain
        self._understanding = understanding or Understanding()
        self._sound = RecentSound()
        self._segmenter = self._sound.segmenter
        self._talk = Talk()
        self._second_chances = commands.SecondChances()
        self._usual_entries = UsualEntries()
        self._holding = False
        self._lead_in: Burst | None = None
        self._latest: Burst | None = None
        self._glanced_until = self._raised_until = -KEPT
        self._glance: tuple[int, int, Evidence] | None = None  # With the stretch that it saw.
        self._found: list[Hearing] = []
        self._work: Iterator[None] | None = None
        self.talking = False
        """Someone at the table is speaking, or what they said is still being worked out."""
        self.expect(expectation)
        if (word := expectation.claim_word) is not None and not self.knows(word):
            raise UserError(
                f'The speech model does not know the claim word "{word}". '
                "Choose a common English word."
            )

    def add(self, recogniser: Recogniser) -> None:
        """Use one more recogniser from now on. Call it between blocks, on the feeding thread."""
        self._recognisers = sorted([*self._recognisers, recogniser], key=lambda each: each.rank)

    def expect(self, expectation: Expectation) -> None:
        """Speech is decoded when it ends, so what is being said now is heard in the new phase."""
        self._expectation = expectation

    def knows(self, phrase: str) -> bool:
        words = spoken(words_of(phrase))
        return bool(words) and all(map(self._recognisers[0].knows, words))

    def feed(self, heard: Samples, played: Samples, saying: str | None) -> list[Hearing]:
        """One block from the microphone, the block played meanwhile, and the caller's text."""
        self._sound.add(heard, played, saying)
        return self._work_on()

    def _work_on(self) -> list[Hearing]:
        self._work = self._work or self._attend()
        if next(self._work, True):
            self._work = None
        found, self._found = self._found, []
        return found

    def flush(self) -> list[Hearing]:
        """Decide on whatever was being said when the recording ended."""
        found: list[Hearing] = []
        decided = self._segmenter.now + GAP + 2 * LAG + 2
        while self._segmenter.now < decided or self._work or self._holding or self.talking:
            self._sound.add_silence()
            found += self._work_on()
        return found

    def _attend(self) -> Work[None]:
        """Do whatever is due, if anything."""
        burst = self._segmenter.pending(GAP)
        self.talking = burst is not None and burst.length >= 2 * SHORTEST
        if burst is None:
            self._tell(None)
            return
        now = self._segmenter.now - LAG
        if now - burst.stop >= GAP:
            yield from self._decide(burst)
        elif burst.length >= LONGEST_READING:
            cut = self._segmenter.quietest(burst.stop - blocks(4), burst.stop)
            strong = burst.strong[: max(1, int(burst.strong.searchsorted(cut)))]
            yield from self._decide(replace(burst, stop=cut, strong=strong), tail=0)
        elif spoken_part := self._ended_under_clatter(burst, now):
            yield from self._decide(spoken_part)
        elif self._worth_a_glance(burst, now):
            yield from self._glance_at(burst, now)
        elif now % 3 == 0 and (raised := self._segmenter.over_talk(self._raised_until)):
            self._raised_until = raised.stop
            if raised.length >= 2 * SHORTEST and self._sound.clear_of_echo(raised):
                yield from self._decide_over_talk(raised)

    def _ended_under_clatter(self, burst: Burst, now: int) -> Burst | None:
        """Plates can keep a burst open long after an answer. During the draw, holds see to that."""
        due = burst.length > VOICE_GAP + SHORTEST and now % GAP == 0
        if not due or self._expectation.phase == Topic.DRAWING:
            return None
        part = self._sound.voice_in(burst)
        return part if part.voice >= voices.CERTAIN and now - part.stop >= VOICE_GAP else None

    def _worth_a_glance(self, burst: Burst, now: int) -> bool:
        return (
            not self._holding
            and SHORTEST_CLAIM <= burst.length <= LONGEST_SHOUT
            and now - burst.strong[-1] > DIP
            and burst.strong[-1] > self._glanced_until
            and commands.claim_matters(self._expectation)
            and not self._talk.in_conversation(burst)
        )

    def _glance_at(self, burst: Burst, now: int) -> Work[None]:
        self._glanced_until = burst.strong[-1]
        burst = self._sound.voice_in(burst)
        if burst.voice < voices.SHOUT:
            return
        evidence = self._evidence(burst)
        speech = self._sound.cut(burst)
        yield from self._recognisers[0].glance(speech, evidence)
        self._glance = burst.start, now, evidence
        claim = commands.early_claim(evidence)
        if claim and self._meant(claim, burst, speech, evidence):
            self._holding = True
            self._found.append(ClaimBegun())

    def _meant(self, claim: Command, burst: Burst, speech: Speech, evidence: Evidence) -> bool:
        is_voice = voices.listener_suffices(speech, evidence, claim.intent)
        return is_voice and self._sound.from_a_person(claim, burst)

    def _decide_over_talk(self, raised: Burst) -> Work[None]:
        """Talk may go on for minutes, so a voice raised over it cannot wait for a silence."""
        # Its soft beginning and end are lost in the talk.
        burst = replace(raised, start=raised.start - blocks(0.04), stop=raised.stop + blocks(0.08))
        burst = replace(burst, voice=self._sound.voice_in(burst).voice)
        if burst.voice < voices.LIKELY or reads_numbers(self._expectation):
            return
        evidence = Evidence(self._expectation, OVER_TALK_CAUTION)
        speech = self._sound.cut(burst, lead=blocks(0.14), tail=blocks(0.08))
        outcome = yield from examine(self._recognisers, speech, evidence, self._understanding)
        if isinstance(outcome, Command) and outcome.intent in commands.URGENT:
            self._segmenter.take(burst.stop + DIP)
            self._conclude(burst, commands.over_talk(outcome, evidence), evidence)

    def _decide(self, burst: Burst, tail: int = TAIL) -> Work[None]:
        self._segmenter.take(burst.stop + (GAP if tail else 0))
        lead_in, self._lead_in = self._lead_in, None
        if burst.length < SHORTEST or self._dying_away(burst):
            self._tell(None)
            return
        burst = self._sound.voice_in(burst)
        if not voices.worth_decoding(burst.voice, self._expectation):
            self._conclude(burst, Rejection("not a voice"))
            return
        # No round is closed over talk, so then even long talk is worth its words.
        sharing = self._expectation.phase == Topic.SHARING
        awaited = self._holding or sharing or reads_numbers(self._expectation)
        if not awaited and self._talk.too_long(burst, self._expectation.cage):
            self._talk.add(burst)
            self._conclude(burst, Rejection("too long to be a command"))
            return
        evidence = self._evidence(burst)
        speech = self._sound.cut(burst, tail=tail)
        outcome: Outcome = yield from examine(
            self._recognisers, speech, evidence, self._understanding
        )
        unmarked = not isinstance(outcome, Command) or outcome.intent is Intent.BARE_NUMBER
        if lead_in and unmarked and burst.start - lead_in.stop <= CAGE_PAUSE:
            outcome = (yield from self._cage_entry(lead_in, burst)) or outcome
        if burst.voice >= voices.LIKELY:
            outcome = self._second_chances.review(outcome, evidence, burst, self._holding)
        if not isinstance(outcome, Rejection):
            command = outcome.command if isinstance(outcome, Unsure) else outcome
            if not self._sound.from_a_person(command, burst):
                outcome = Rejection("may be the caller's own voice")
        outcome = self._usual_entries.review(outcome, burst, speech, self._expectation)
        self._conclude(burst, outcome, evidence)

    def _cage_entry(self, lead_in: Burst, burst: Burst) -> Work[Command | None]:
        """Hear "G", a pause and "fifty six" as one."""
        yield
        both = replace(burst, start=lead_in.start, strong=np.append(lead_in.strong, burst.strong))
        evidence = Evidence(self._expectation, self._talk.caution(lead_in))
        entry = yield from examine(
            self._recognisers, self._sound.cut(both), evidence, self._understanding
        )
        return entry if isinstance(entry, Command) and entry.intent is Intent.NUMBERS else None

    def _evidence(self, burst: Burst) -> Evidence:
        """The latest glance's, if that took in the whole burst."""
        if self._glance:
            start, stop, evidence = self._glance
            whole = abs(start - burst.start) <= 3 and burst.stop <= stop + LAG
            if whole and evidence.expectation == self._expectation:
                return evidence
        return Evidence(self._expectation, self._talk.caution(burst))

    def _dying_away(self, burst: Burst) -> bool:
        """Whether this is only the breath or the ring of what came just before."""
        before, self._latest = self._latest, burst
        if before is None or burst.start > before.stop + GAP + DIP:
            return False
        return burst.peak < before.peak - UNDER_PEAK

    def _conclude(self, burst: Burst, outcome: Outcome, evidence: Evidence | None = None) -> None:
        text = evidence.text if evidence else ""
        opinions = (
            tuple(({self._recognisers[0].name: text} | evidence.opinions).items())
            if evidence
            else ()
        )
        hearing: Hearing | None = None
        match outcome:
            case Command():
                hearing, text = outcome, outcome.text
                fate, reason = Fate.OBEYED, "heard, but doubtful" if outcome.doubtful else "heard"
            case Unsure(command):
                hearing = ClaimUnclear() if command.intent is Intent.CLAIM else outcome
                text, fate, reason = command.text, Fate.ASKED, "too unclear or too quiet to obey"
            case Rejection(reason, addressed):
                fate = Fate.REFUSED
                if text and self._sound.clear_of_echo(burst):
                    if addressed or burst.voice >= voices.LIKELY:
                        hearing = Overheard(text, addressed)
                        self._talk.add(burst)
                    if self._expectation.cage and text in CAGE_LEAD_INS:
                        self._lead_in = burst
        if self._explain:
            start, end = seconds(max(0, burst.start)), seconds(burst.stop)
            self._explain(Considered(start, end, text, opinions, fate, reason))
        self._tell(hearing)

    def _tell(self, hearing: Hearing | None) -> None:
        """A hold is always followed by a hearing, and an unclear claim always follows a hold."""
        if hearing == ClaimUnclear() and not self._holding:
            self._found.append(ClaimBegun())
        if hearing or self._holding:
            self._found.append(hearing or Overheard(""))
        self._holding = False
