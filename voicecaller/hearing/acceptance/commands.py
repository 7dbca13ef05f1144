"""Whether the evidence is enough to obey a command or a claim. Numbers are judged apart."""

from collections import defaultdict

from voicecaller.hearing.acceptance.outcome import Outcome, Rejection
from voicecaller.hearing.evidence import Evidence
from voicecaller.hearing.segmenter import Burst, blocks
from voicecaller.hearing.speech import Speech
from voicecaller.hearing.transcripts import MINOR_CLAIMS, hears_claims, reads_numbers
from voicecaller.phrases.commands import Command, Expectation, Intent, Unsure
from voicecaller.phrases.english import ENGLISH
from voicecaller.phrases.numbers import PAUSE
from voicecaller.phrases.phrasebook import phrasebook

# The share of the vote that a command needs. Lower hears more, and obeys more talk.
NEEDED = {
    Intent.CLAIM: 0.07,
    Intent.YES: 0.2,
    Intent.NO: 0.15,
    Intent.REPEAT: 0.15,
    Intent.CORRECTION: 0.15,
    Intent.PAUSE: 0.3,
}
USUALLY_NEEDED = 0.4
CLAIM_OVER_TALK = 0.7
# A sentence's share is spread over many transcripts, and each has been judged for its meaning.
SENTENCE_NEEDS, SENTENCE_TO_ASK = 0.28, 0.15
BRIEF = 1.5  # Multiplies the odds that one of a word or two needs.
TRACE = 0.1
PLAINLY = 0.75

# Each multiplies the odds that a claim needs.
TO_HOLD = 3.0
TO_ASK = 0.4
AGAINST_PLAIN_WORDS = 8.0
TOO_EARLY = 5.0
ORDINARY_WORD = 9.0  # "Line" and "house" are short, and a scraped plate can sound like them.

LESS_URGENT = 2.0  # The power to which commands outside NEEDED raise the caution.
BESIDE_THE_QUESTION = 2.5  # Multiplies the odds of all but yes and no in these phases:
QUESTIONS = ("confirm", "confirm-number", "reading")
WARY = 4.0  # With more caution than this, a word is not hunted for in what sounds like talk.
URGENT = (Intent.CLAIM, Intent.PAUSE, Intent.REPEAT, Intent.CORRECTION)  # Obeyed over other talk.

LETTER_SECONDS = 0.035  # Nobody speaks faster.
INSISTING = blocks(6.0)  # The longest between a doubted command and its repetition.


def accept(evidence: Evidence, speech: Speech) -> Command | Rejection:
    """The likeliest command that has the share it needs."""
    command = _winner(evidence)
    if command is None:
        return Rejection(_why_not(evidence))
    if evidence.caution > WARY and speech.seconds < LETTER_SECONDS * len(command.text):
        return Rejection("too short to be these words")
    return command


def early_claim(evidence: Evidence) -> Command | None:
    """The claim, if the speech so far is likely enough to be one that the draw should wait."""
    return _claim(evidence, TO_HOLD)


def unclear_claim(evidence: Evidence) -> Command | None:
    """A claim that is not enough to obey, but is worth a question."""
    return _claim(evidence, TO_ASK) if claim_matters(evidence.expectation) else None


def over_talk(command: Command, evidence: Evidence) -> Command | Unsure:
    """A stressed word of the talk itself can pass for a weak claim, so that is asked about."""
    weak = command.intent is Intent.CLAIM and evidence.share(Intent.CLAIM) < CLAIM_OVER_TALK
    return Unsure(command) if weak and claim_matters(evidence.expectation) else command


def claim_matters(expectation: Expectation) -> bool:
    """Whether a claim would stop the draw."""
    return (
        expectation.claim_possible and hears_claims(expectation) and not reads_numbers(expectation)
    )


def needed(share: float, caution: float) -> float:
    """The share whose odds are `caution` times as high."""
    return share * caution / (share * caution + 1 - share)


class SecondChances:
    """What may still come of a burst that was rejected."""

    def __init__(self) -> None:
        self._doubted: tuple[str, int] | None = None

    def review(self, outcome: Outcome, evidence: Evidence, burst: Burst, held: bool) -> Outcome:
        """Every decided burst comes here. `held` says that it began like a claim."""
        before, self._doubted = self._doubted, None
        if not isinstance(outcome, Rejection):
            return outcome
        if held and (claim := _opening_claim(evidence)):
            return claim
        # A command that was doubted because of talk counts when it is the next thing said.
        if doubted := _winner(evidence, wary=False):
            if before and before[0] == doubted.text and burst.start - before[1] <= INSISTING:
                return doubted
            self._doubted = doubted.text, burst.stop
        if claim := unclear_claim(evidence):
            return Unsure(claim)
        return _unclear_sentence(evidence) or outcome


def _unclear_sentence(evidence: Evidence) -> Unsure | Rejection | None:
    """Ask about a likely command. Several unlikely ones show at least who was spoken to."""
    if not evidence.sentence or not (leaders := evidence.leaders()):
        return None
    enough = needed(SENTENCE_TO_ASK, evidence.caution**LESS_URGENT)
    if evidence.lead() >= enough and leaders[0].intent is not Intent.CLAIM:
        return Unsure(leaders[0])
    if sum(evidence.share(each.intent) for each in leaders) >= needed(enough, 2.0):
        return Rejection("several commands were equally unlikely", addressed=True)
    return None


def _opening_claim(evidence: Evidence) -> Command | None:
    """The claim in "Bingo! That's me!": a first phrase that would be one if it stood alone."""
    command = phrasebook(evidence.expectation).parse(evidence.text.partition(PAUSE)[0])
    return command if command and command.intent is Intent.CLAIM else None


def _claim(evidence: Evidence, strictness: float) -> Command | None:
    command = _winner(evidence, strictness)
    return command if command and command.intent is Intent.CLAIM else None


def _winner(evidence: Evidence, strictness: float = 1.0, wary: bool = True) -> Command | None:
    if evidence.sentence:
        return _sentence_winner(evidence, strictness, evidence.caution if wary else 1.0)
    expectation = evidence.expectation
    for command in evidence.leaders():
        intent, caution = command.intent, strictness
        if wary:
            caution *= evidence.caution ** (1.0 if _urgent(command) else LESS_URGENT)
        if intent is Intent.NUMBERS and reads_numbers(expectation):
            continue
        if intent is Intent.CLAIM and _plainly_talk(evidence):
            caution *= AGAINST_PLAIN_WORDS
        if intent is Intent.CLAIM and not expectation.claim_possible:
            caution *= TOO_EARLY
        if command.text in MINOR_CLAIMS:
            caution *= ORDINARY_WORD * (evidence.caution if wary else 1.0)
        if expectation.phase in QUESTIONS and intent not in (Intent.YES, Intent.NO):
            caution *= BESIDE_THE_QUESTION
        enough = evidence.share(intent) >= needed(NEEDED.get(intent, USUALLY_NEEDED), caution)
        if enough and not _quoted(evidence, command):
            return command
    return None


def _urgent(command: Command) -> bool:
    """A lone "what" or "again" asks for a repeat, but is also the commonest scrap of talk."""
    scrap = " " not in command.text and command.text not in ENGLISH.by_ear.favoured
    return command.intent in NEEDED and not (command.intent is Intent.REPEAT and scrap)


def _sentence_winner(evidence: Evidence, strictness: float, caution: float) -> Command | None:
    command = next(iter(evidence.leaders()), None)
    if command is None:
        return None
    brief = len(command.text.split()) <= 2  # Talk is full of scraps that sound like these.
    odds = strictness * caution**LESS_URGENT * (BRIEF if brief else 1.0)
    if command.text in MINOR_CLAIMS and strictness >= 1:
        odds *= ORDINARY_WORD
    return command if evidence.share(command.intent) >= needed(SENTENCE_NEEDS, odds) else None


def _why_not(evidence: Evidence) -> str:
    if command := _winner(evidence, wary=False):
        return f'"{command.text}" was not clear enough, so soon after other talk'
    if evidence.lead() < TRACE:
        return "no command"
    command = evidence.leaders()[0]
    if not evidence.sentence and _quoted(evidence, command):
        return f'"{command.text}" seemed part of other talk'
    return f'"{command.text}" was only {evidence.lead():.0%} likely'


def _quoted(evidence: Evidence, command: Command) -> bool:
    """Whether the command's last word more likely belongs to other talk: "I love bingo"."""
    word = command.text.split()[-1]
    votes = [h for h in evidence.hypotheses if word in h.text.replace(PAUSE, "").split()]
    if evidence.share_of(votes) >= TRACE:  # Hurried passes garble the words around it.
        votes = [vote for vote in votes if not vote.hurried]
    talk: dict[str, float] = defaultdict(float)
    for vote in votes:
        if not vote.command:
            talk[vote.text] += vote.weight
    return max(talk.values(), default=0.0) > sum(v.weight for v in votes if v.command)


def _plainly_talk(evidence: Evidence) -> bool:
    """Whether the words are clear or many at their own speed, and no claim."""
    if not evidence.text or any(not each.hurried for each in evidence.of(Intent.CLAIM)):
        return False
    same = (each for each in evidence.hypotheses if each.text == evidence.text)
    return evidence.share_of(same) >= PLAINLY or len(evidence.text.split()) >= 3
