"""Which numbers were said, by all the recognisers together, and how sure that is.

The recognisers write numbers differently, so their hypotheses are compared as strings of digits.
"""

import math
import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import pairwise

from voicecaller.hearing.meaning import Hypothesis
from voicecaller.hearing.plausibility import implausibility
from voicecaller.phrases import numbers
from voicecaller.phrases.commands import Command, Expectation, Intent

CERTAIN = 0.93  # Numbers with less of the belief are doubtful.
EACH_NEEDS, EACH_NEEDS_IF_ROUND = 0.35, 0.75  # Or less than this of either opinion.
EACH_NEEDS_UNAIDED = 0.25  # Or of its share before what makes a line is favoured.
TRACE = 0.02  # Or with this much for a unit after a round number, since one clink can hide it.
SLIP = 3.5  # The log odds against a recogniser having one digit wrong without knowing it.
MOST_SLIPS = 2  # Beyond this a hypothesis is simply wrong, and more digits make it no worse.
DIGIT = 0.8  # Log odds for each digit, since both models drop digits more than they add them.
MOST_RIVALS = 8
STRAY = 0.3  # How far a hypothesis with a stray word counts. The rest of it is not knowing.
_AFTER_TENS = {*numbers.VALUES, *numbers.LETTER_TOKENS, numbers.FREE, numbers.WORDS.joiner}
_DANGLING = re.compile(rf"({'|'.join(numbers.TENS)}) ({'|'.join(numbers.LETTER_TOKENS)})(,|$)")

Opinion = Sequence[Hypothesis]


def settle(opinions: Sequence[Opinion], first: Command, expectation: Expectation) -> Command:
    """The command like `first` whose numbers all the opinions together find likeliest."""
    candidates: dict[str, Command] = {}
    for opinion in opinions:
        for each in sorted(opinion, key=lambda each: -each.weight):
            if (
                each.command
                and each.command.intent is first.intent
                and each.weight
                and _digits(each)
            ):
                candidates.setdefault(_digits(each), each.command)
    if not candidates:
        return first
    beliefs = [_belief(opinion) for opinion in opinions]
    prior = {
        key: math.exp(DIGIT * len(key) - implausibility(command, expectation))
        for key, command in candidates.items()
    }
    if len(beliefs) == 1:
        odds = {key: prior[key] * beliefs[0][key] for key in candidates}
    else:
        odds = {key: prior[key] * math.prod(_support(key, b) for b in beliefs) for key in prior}
    best, *others = sorted(odds, key=odds.__getitem__, reverse=True)
    # Both models can miss the same unit, so each must be surer of a round number.
    is_round = not set(candidates[best].numbers).isdisjoint(numbers.TENS.values())
    each_needs = EACH_NEEDS_IF_ROUND if is_round else EACH_NEEDS
    agreed = all(
        _share(best, belief, prior) >= each_needs and belief[best] >= EACH_NEEDS_UNAIDED
        for belief in beliefs
    )
    certain = odds[best] >= CERTAIN * sum(odds.values())
    if not expectation.enrolling:  # A new card is read back before it counts. A win is final.
        certain &= all(_trace_of_a_unit(candidates[best], each) < TRACE for each in opinions)
    rivals = dict.fromkeys(candidates[key].numbers for key in others)
    rivals.pop(candidates[best].numbers, None)
    return replace(
        candidates[best],
        doubtful=not (agreed and certain) or _may_hide_a_digit(candidates[best], opinions),
        rivals=tuple(filter(None, rivals))[:MOST_RIVALS],
    )


def _may_hide_a_digit(command: Command, opinions: Sequence[Opinion]) -> bool:
    """A misheard unit leaves a stray word, and a round number that may well have been called.

    "Forty two, fifty three" becomes "forty, G fifty three", though people give every number its
    letter, or only the first.
    """
    lettered = [at for at, token in enumerate(command.tokens) if token in numbers.LETTER_TOKENS]
    if any(lettered) and 2 * len(lettered) < len(command.numbers):
        return True
    texts = [max(opinion, key=lambda each: each.weight).text for opinion in opinions if opinion]
    return command.intent is Intent.NUMBERS and any(map(_has_a_stray_word, texts))


def _has_a_stray_word(text: str) -> bool:
    """As in "twenty me" for "twenty eight", or "fifty G" for "fifty two"."""
    words = (after for word, after in pairwise(text.split()) if word in numbers.TENS)
    stray = any(word.rstrip(numbers.PAUSE) not in _AFTER_TENS for word in words)
    return stray or bool(_DANGLING.search(text))


def _trace_of_a_unit(command: Command, opinion: Opinion) -> float:
    """The share of the opinion that has a unit after one of the command's round numbers."""
    rounds = set(command.numbers) & set(numbers.TENS.values())
    fuller = {ball + unit for ball in rounds for unit in range(1, 10)} - set(command.numbers)
    traces = (each for each in opinion if each.command and fuller & set(each.command.numbers))
    return sum(each.weight for each in traces) / sum(each.weight for each in opinion)


def _share(key: str, belief: dict[str, float], prior: dict[str, float]) -> float:
    """Not knowing, and numbers that make no such command, are given the key's own prior."""
    odds = {other: share * prior.get(other, prior[key]) for other, share in belief.items()}
    return odds.get(key, 0.0) / sum(odds.values())


def _belief(opinion: Opinion) -> dict[str, float]:
    """Shares of each string of digits. The empty string stands for not knowing."""
    shares: dict[str, float] = defaultdict(float)
    for each in opinion:
        if (key := _digits(each)) or not each.text:
            plain = each.command and each.margin == 1 and not _has_a_stray_word(each.text)
            counted = each.weight * (1 if plain else STRAY)
            shares[key] += counted
            shares[""] += each.weight - counted
    total = sum(shares.values())
    return {key: share / total for key, share in shares.items()} if total else {"": 1.0}


def _support(key: str, belief: dict[str, float]) -> float:
    """Near misses count, so that two opinions that err in different places can mend each other."""
    return sum(
        share * math.exp(-SLIP * (_slips(key, other) if other else 1))
        for other, share in belief.items()
    )


@lru_cache(maxsize=4096)
def _slips(one: str, other: str) -> int:
    """The edit distance, up to MOST_SLIPS."""
    return next((n for n in range(MOST_SLIPS) if _within(one, other, n)), MOST_SLIPS)


def _within(one: str, other: str, edits: int) -> bool:
    if one == other or not edits:
        return one == other
    same = next((at for at, (a, b) in enumerate(zip(one, other, strict=False)) if a != b), None)
    if same is None:
        return abs(len(one) - len(other)) <= edits
    skips = ((1, 1), (1, 0), (0, 1))
    return any(_within(one[same + a :], other[same + b :], edits - 1) for a, b in skips)


def _digits(hypothesis: Hypothesis) -> str:
    """The free square counts too: "free" for "thirty three" could win a false claim."""
    command = hypothesis.command
    if command and (command.all_numbers or command.tokens):
        return "".join(map(str, command.all_numbers)) + "F" * (numbers.FREE in command.tokens)
    words = hypothesis.text.replace(numbers.PAUSE, "").split()
    return numbers.digits_of([word for word in words if word in numbers.VALUES]) or ""
