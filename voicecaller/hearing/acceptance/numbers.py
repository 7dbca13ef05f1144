"""Whether a burst is a reading of numbers, which they are, and how sure that is."""

from dataclasses import replace

from voicecaller.hearing.acceptance.commands import needed
from voicecaller.hearing.evidence import Evidence, Hypothesis
from voicecaller.hearing.transcripts import reads_numbers
from voicecaller.phrases import numbers
from voicecaller.phrases.commands import Command, Intent
from voicecaller.rules.layouts import LAYOUTS

READ_BACK_NEEDS = 0.1
CERTAIN = 0.95  # Numbers with a smaller lead are doubtful.
FAINT = 0.3  # So are those that were this unlikely to be numbers at all.


def is_reading(evidence: Evidence, rival: Command | None) -> bool:
    """Whether numbers are awaited, and likelier than the command that would else be obeyed."""
    enough = max(
        needed(READ_BACK_NEEDS, evidence.caution),
        _lone_letter(evidence),
        evidence.share(rival.intent) if rival else 0.0,
    )
    return reads_numbers(evidence.expectation) and mostly_numbers(evidence) >= enough


def mostly_numbers(evidence: Evidence) -> float:
    """The share of hypotheses that are numbers, but for a stray word in a long run."""
    return evidence.share_of(filter(_mostly_numbers, evidence.hypotheses))


def marked(command: Command, evidence: Evidence, faint: bool = False) -> Command:
    if not command.numbers:
        return command
    lettered = command.intent is Intent.NUMBERS and LAYOUTS[evidence.expectation.game].lettered

    def shape(balls: tuple[int, ...]) -> list[int]:
        return sorted(map(LAYOUTS[evidence.expectation.game].column_of, balls)) if lettered else []

    rivals = [(h.command.numbers, h.weight) for h in evidence.of(command.intent) if h.command]
    own = sum(weight for balls, weight in rivals if balls == command.numbers)
    alike = sum(weight for balls, weight in rivals if shape(balls) == shape(command.numbers))
    return replace(command, doubtful=faint or own < CERTAIN * alike)


def _lone_letter(evidence: Evidence) -> float:
    """The share of hypotheses that are a column's letter, whose number is yet to come."""
    return evidence.share_of(
        each
        for each in evidence.hypotheses
        if numbers.SOUND_ALIKES.get(each.text, each.text) in numbers.LETTER_TOKENS
    )


def _mostly_numbers(hypothesis: Hypothesis) -> bool:
    if hypothesis.command:
        return hypothesis.command.intent is Intent.NUMBERS
    words = hypothesis.text.replace(numbers.PAUSE, "").split()
    count = sum(word in numbers.VALUES for word in words)
    return count >= max(3, 0.6 * sum(len(word) > 1 for word in words))
