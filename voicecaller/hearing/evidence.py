"""What a recogniser made of a burst: a share of belief for each thing that may have been meant."""

import math
from collections import defaultdict
from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass

from voicecaller.phrases.commands import Command, Expectation, Intent
from voicecaller.phrases.numbers import FREE


@dataclass(frozen=True)
class Hypothesis:
    text: str
    command: Command | None
    weight: float  # Those of one pass add up to 1.
    hurried: bool = False  # Its pass was so fast or deep that only a drawn-out shout survives it.


def weighed(
    scored: Sequence[tuple[float, str, Command | None]], hurried: bool = False
) -> list[Hypothesis]:
    """Hypotheses from log likelihoods, texts and meanings. The likeliest comes first."""
    ranked = sorted(scored, key=lambda each: -each[0])
    weights = [math.exp(score - ranked[0][0]) for score, _, _ in ranked]
    total = sum(weights)
    return [
        Hypothesis(text, command, weight / total, hurried)
        for (_, text, command), weight in zip(ranked, weights, strict=True)
    ]


class Evidence:
    """The passes over one burst, each with an equal vote."""

    def __init__(self, expectation: Expectation, caution: float, sentence: bool = False) -> None:
        self.expectation = expectation
        self.caution = caution  # Multiplies the odds that a command needs.
        self.sentence = sentence  # It was heard in any words, and not just the plain commands'.
        self.clear_words: dict[str, float] = {}  # Log likelihoods, if a second model is sure.
        self.agreed_words: set[str] = set()  # Those in both models' likeliest sentences.
        self.hypotheses: list[Hypothesis] = []
        self.passes: dict[Hashable, bool] = {}  # Whether each was hurried.
        self.text = ""  # The likeliest words.
        self.opinions: dict[str, str] = {}  # By recogniser, where several were asked.

    def add(self, name: Hashable, hypotheses: Sequence[Hypothesis], hurried: bool = False) -> None:
        """A hurried pass votes only for claims and for talk."""
        self.passes[name] = hurried
        self.hypotheses += [
            each
            for each in hypotheses
            if not (hurried and each.command) or each.command.intent is Intent.CLAIM
        ]

    def become(self, other: "Evidence") -> None:
        """Give way to a better hearing of the same burst."""
        vars(self).update(vars(other))

    def share(self, intent: Intent) -> float:
        """From 0 to 1."""
        return sum(each.weight for each in self.of(intent)) / self._voters(intent)

    def share_of(self, hypotheses: Iterable[Hypothesis]) -> float:
        """Their share of the unhurried passes."""
        return sum(each.weight for each in hypotheses if not each.hurried) / self._voters(None)

    def of(self, intent: Intent) -> list[Hypothesis]:
        return [h for h in self.hypotheses if h.command and h.command.intent is intent]

    def leaders(self) -> list[Command]:
        """The likeliest command of each intent, from the likeliest intent down."""
        weights: dict[Hashable, float] = defaultdict(float)
        commands: dict[Hashable, Command] = {}
        for each in sorted(self.hypotheses, key=lambda each: -each.weight):
            if each.command:
                weights[meaning(each.command)] += each.weight
                commands.setdefault(meaning(each.command), each.command)
        rising = (commands[key] for key in sorted(weights, key=weights.__getitem__))
        best = {command.intent: command for command in rising}
        return sorted(best.values(), key=lambda command: -self.share(command.intent))

    def lead(self) -> float:
        """The share of the likeliest intent."""
        return max((self.share(command.intent) for command in self.leaders()), default=0.0)

    def agreement(self, command: Command) -> float:
        """The command's part of the votes for its intent."""
        rivals, meant = self.of(command.intent), meaning(command)
        same = sum(h.weight for h in rivals if h.command and meaning(h.command) == meant)
        return same / sum(h.weight for h in rivals)

    def _voters(self, intent: Intent | None) -> int:
        return max(1, sum(intent is Intent.CLAIM or not fast for fast in self.passes.values()))


def meaning(command: Command) -> Hashable:
    """What is left of a command without its wording."""
    wording = ("text", "tokens")
    fields = tuple(value for name, value in vars(command).items() if name not in wording)
    return fields, FREE in command.tokens
