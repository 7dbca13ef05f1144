"""Sound in, commands out. docs/hearing.md explains the steps.

Work is spread over the blocks that are fed, and no clock is read, so the same sound always gives
the same hearings at the same blocks.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

import numpy as np

from voicecaller.audio import Samples
from voicecaller.errors import UserError
from voicecaller.hearing import policy
from voicecaller.hearing.cage import UsualEntries
from voicecaller.hearing.examination import Examiner, Verdict
from voicecaller.hearing.features import Setting
from voicecaller.hearing.recogniser import Recogniser
from voicecaller.hearing.report import Considered, Fate
from voicecaller.hearing.segmenter import KEPT, LAG, PAUSE, UNDER_PEAK, Burst, blocks, seconds
from voicecaller.hearing.sound import SHORTEST_CLAIM, TAIL, RecentSound
from voicecaller.hearing.speech import LONGEST_SHOUT
from voicecaller.hearing.talk import JUST_NOW, LATELY, Talk
from voicecaller.hearing.transcripts import Heard, Work
from voicecaller.hearing.voice import NO_VOICE, SURE_VOICE
from voicecaller.phrases.agreement import CLAIMS
from voicecaller.phrases.commands import (
    ClaimBegun,
    ClaimUnclear,
    Expectation,
    Hearing,
    Intent,
    Overheard,
    Topic,
    Unsure,
)
from voicecaller.phrases.phrasebook import phrasebook
from voicecaller.phrases.templates import spoken, words_of
from voicecaller.phrases.understanding import Understanding

DIP = blocks(0.14)  # After this much quiet, glance for a claim.
GAP = blocks(0.48)  # After this much, decide.
VOICE_GAP = blocks(1.0)  # Or after this much of other sounds than a voice.
SHORTEST = blocks(0.08)
LONGEST_COMMAND = blocks(5.5)
LONGEST_INTERRUPTION = blocks(3)
LONGEST_READING = blocks(15)
CAGE_PAUSE = blocks(2)  # The longest between a letter or a nickname and its number.

URGENT = (*CLAIMS, Intent.PAUSE, Intent.REPEAT, Intent.CORRECTION)  # Heard over other talk.


class Listener:
    def __init__(
        self,
        recognisers: Sequence[Recogniser],
        expectation: Expectation,
        explain: Callable[[Considered], None] | None = None,
        understanding: Understanding | None = None,
    ) -> None:
        """There must be one recogniser at least. `explain` is told of every burst considered."""
        self.examiner = Examiner(recognisers, understanding or Understanding())
        self._explain = explain
        self._sound = RecentSound()
        self._segmenter = self._sound.segmenter
        self._talk = Talk()
        self._usual_entries = UsualEntries()
        self._held: Burst | None = None  # What sounded like a claim.
        self._lead_in: Burst | None = None
        self._latest: Burst | None = None
        self._glanced_until = self._raised_until = self._voiced_until = -KEPT
        self._glance: tuple[Burst, Expectation, Heard] | None = None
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
        recognisers = [*self.examiner.recognisers, recogniser]
        self.examiner = Examiner(recognisers, self.examiner.understanding)

    def expect(self, expectation: Expectation) -> None:
        """Speech is decoded when it ends, so what is being said now is heard in the new phase."""
        self._expectation = expectation

    def knows(self, phrase: str) -> bool:
        words = spoken(words_of(phrase))
        return bool(words) and all(map(self.examiner.recognisers[0].knows, words))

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
        while self._segmenter.now < decided or self._work or self._held or self.talking:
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
        elif burst.length >= (LONGEST_COMMAND if self._answered(burst) else LONGEST_READING):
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
        """Plates, or murmurs from across the room, can keep a burst open long after the words."""
        too_soon = burst.length <= VOICE_GAP + SHORTEST or now - self._voiced_until < VOICE_GAP
        if too_soon or now % (GAP // 2):
            return None
        lately = self._sound.voice_in(replace(burst, start=max(burst.start, now - 3 * VOICE_GAP)))
        stop = lately.stop if lately.voice >= NO_VOICE else now - VOICE_GAP
        faded = int(lately.strong[-1]) + PAUSE
        if faded <= now - VOICE_GAP < stop:
            rest = self._sound.voice_in(replace(burst, start=faded))
            stop = stop if rest.voice >= SURE_VOICE else faded
        self._voiced_until = min(stop, faded)
        ended = now - stop >= VOICE_GAP
        return self._segmenter.narrowed(burst, burst.start, stop) if ended else None

    def _worth_a_glance(self, burst: Burst, now: int) -> bool:
        book = phrasebook(self._expectation)
        return (
            not self._held
            and SHORTEST_CLAIM <= burst.length <= LONGEST_SHOUT
            and now - burst.strong[-1] > DIP
            and burst.strong[-1] > self._glanced_until
            and self._expectation.claim_possible
            and any(entry.intent is Intent.CLAIM for entry in book.entries)
            and not book.reads_numbers
            and not self._setting(burst).in_conversation
        )

    def _glance_at(self, burst: Burst, now: int) -> Work[None]:
        self._glanced_until = burst.strong[-1]
        burst = self._sound.voice_in(burst)
        if burst.voice < NO_VOICE:
            return
        setting = self._setting(burst)
        heard, verdict = yield from self.examiner.glance(self._sound.cut(burst), setting)
        self._glance = replace(burst, stop=now), setting.expectation, heard
        claim = verdict.command
        likely = claim and claim.intent in CLAIMS and (verdict.probability or 0.0) >= policy.HOLD
        if claim and likely and self._sound.from_a_person(claim, burst):
            self._held = burst
            self._found.append(ClaimBegun())

    def _decide_over_talk(self, raised: Burst) -> Work[None]:
        """Talk may go on for minutes, so a voice raised over it cannot wait for a silence."""
        # Its soft beginning and end are lost in the talk.
        burst = replace(raised, start=raised.start - blocks(0.04), stop=raised.stop + blocks(0.08))
        burst = replace(burst, voice=self._sound.voice_in(burst).voice)
        if burst.voice < SURE_VOICE or phrasebook(self._expectation).reads_numbers:
            return
        if verdict := (yield from self._urgent(burst, among_talk=True)):
            self._segmenter.take(burst.stop + DIP)
            self._conclude(burst, verdict)

    def _urgent(self, burst: Burst, among_talk: bool) -> Work[Verdict | None]:
        speech = self._sound.cut(burst, lead=DIP, tail=SHORTEST)
        setting = self._setting(burst)._replace(among_talk=among_talk)
        verdict = yield from self.examiner.examine(speech, setting, {})
        urgent = verdict.command and verdict.command.intent in URGENT
        return verdict if urgent and verdict.fate is not Fate.REFUSED else None

    def _decide(self, burst: Burst, tail: int = TAIL) -> Work[None]:
        self._segmenter.take(burst.stop + (GAP if tail else 0))
        lead_in, self._lead_in = self._lead_in, None
        if burst.length < SHORTEST or self._dying_away(burst):
            self._tell(None)
            return
        burst = self._sound.voice_in(burst)
        verdict = yield from self._verdict(burst, tail)
        bare = verdict.command and verdict.command.intent is Intent.BARE_NUMBER
        if lead_in and (bare or verdict.fate is Fate.REFUSED) and burst.voice >= NO_VOICE:
            verdict = (yield from self._cage_entry(lead_in, burst)) or verdict
        if (shout := self._answered(burst)) and verdict.fate is not Fate.OBEYED:
            verdict = (yield from self._urgent(shout, not _pauses_after(shout, burst))) or verdict
        self._conclude(burst, verdict)

    def _answered(self, burst: Burst) -> Burst | None:
        """The held shout, if what followed was softer or apart, and so not of its sentence."""
        if not self._held or burst.stop <= self._held.stop + DIP:
            return None
        after = burst.strong - self._held.strong[-1]
        runs_on = any((after > 0) & (after <= GAP)) and not _pauses_after(self._held, burst)
        return None if runs_on else self._held

    def _verdict(self, burst: Burst, tail: int) -> Work[Verdict]:
        now, setting = self._expectation, self._setting(burst)
        if burst.voice < NO_VOICE:
            return Verdict(Fate.REFUSED, "not a voice")
        # No round is closed over talk, so then even long talk is worth its words.
        awaited = now.phase == Topic.SHARING or phrasebook(now).reads_numbers
        if burst.length > _longest_command(setting) and not awaited:
            return Verdict(Fate.REFUSED, "too long to be a command")
        speech = self._sound.cut(burst, tail=tail)
        verdict = yield from self.examiner.examine(speech, setting, self._seen(burst))
        if not verdict.command or verdict.fate is Fate.REFUSED:
            return verdict
        # An unanswered "Shall I wait?" stops the game, so a scrap of echo must not raise it.
        vague_stop = verdict.fate is Fate.ASKED and verdict.command.intent is Intent.PAUSE
        echo = vague_stop and self._sound.over_the_caller(burst)
        if echo or not self._sound.from_a_person(verdict.command, burst):
            reason = "may be the caller's own voice"
            return verdict._replace(fate=Fate.REFUSED, reason=reason, addressed=False)
        obeyed = verdict.fate is Fate.OBEYED
        if obeyed and self._usual_entries.doubt(verdict.command, burst, speech, now):
            return verdict._replace(fate=Fate.ASKED, reason="not the usual voice at the cage")
        return verdict

    def _cage_entry(self, lead_in: Burst, burst: Burst) -> Work[Verdict | None]:
        """Hear "G", a pause and "fifty six" as one."""
        if burst.start - lead_in.stop > CAGE_PAUSE or burst.length > LONGEST_SHOUT:
            return None
        both = replace(burst, start=lead_in.start, strong=np.append(lead_in.strong, burst.strong))
        verdict = yield from self._verdict(both, TAIL)
        entry = verdict.command and verdict.command.intent is Intent.NUMBERS
        return verdict if entry and verdict.fate is not Fate.REFUSED else None

    def _setting(self, burst: Burst) -> Setting:
        return Setting(
            self._expectation,
            burst.length,
            burst.voice,
            talk_just_now=self._talk.before(burst, JUST_NOW),
            talk_lately=self._talk.before(burst, LATELY),
            loudness=self._segmenter.over_floor(burst),
        )

    def _seen(self, burst: Burst) -> Heard:
        """The latest glance, if that took in the whole burst."""
        if not self._glance:
            return {}
        seen, expectation, heard = self._glance
        whole = abs(seen.start - burst.start) <= SHORTEST and burst.stop <= seen.stop + LAG
        return heard if whole and expectation == self._expectation else {}

    def _dying_away(self, burst: Burst) -> bool:
        """Whether this is only the breath or the ring of what came just before."""
        before, self._latest = self._latest, burst
        if before is None or burst.start > before.stop + GAP + DIP:
            return False
        return burst.peak < before.peak - UNDER_PEAK

    def _conclude(self, burst: Burst, verdict: Verdict) -> None:
        command, text = verdict.command, verdict.text
        hearing: Hearing | None = None
        if command and verdict.fate is not Fate.REFUSED:
            question = ClaimUnclear() if command.intent is Intent.CLAIM else Unsure(command)
            hearing, text = command if verdict.fate is Fate.OBEYED else question, command.text
        elif burst.voice >= SURE_VOICE and self._sound.clear_of_echo(burst):
            hearing = Overheard(text, verdict.addressed) if text else None
            self._talk.add(burst)
            if self._expectation.cage and burst.length <= LONGEST_SHOUT:
                self._lead_in = burst
        if self._explain:
            start, end = seconds(max(0, burst.start)), seconds(burst.stop)
            why = verdict.reason, verdict.probability, verdict.because
            self._explain(Considered(start, end, text, verdict.opinions, verdict.fate, *why))
        self._tell(hearing)

    def _tell(self, hearing: Hearing | None) -> None:
        """A hold is always followed by a hearing, and an unclear claim always follows a hold."""
        if hearing == ClaimUnclear() and not self._held:
            self._found.append(ClaimBegun())
        if hearing or self._held:
            self._found.append(hearing or Overheard(""))
        self._held = None


def _longest_command(setting: Setting) -> int:
    """Murmurs and talk are decoded less, so that a slow computer keeps up with a lively table."""
    if setting.expectation.cage:
        return LONGEST_COMMAND
    if setting.faint:
        return LONGEST_SHOUT
    return LONGEST_INTERRUPTION if setting.in_conversation else LONGEST_COMMAND


def _pauses_after(part: Burst, whole: Burst) -> bool:
    return any(part.stop <= pause < part.stop + GAP for pause in whole.pauses)
