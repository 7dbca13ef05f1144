"""The probability that a command was meant. training/decision.py fits the weights."""

import json
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from voicecaller.hearing.features import Features
from voicecaller.hearing.transcripts import Heard, Look

WEIGHTS = Path(__file__).with_name("decision.json")
# The features that an explanation can name.
REASONS = {
    "voice": "how like a voice it was",
    **dict.fromkeys(("hurried", "least_hurried", "plain", "sentence"), "what Vosk heard"),
    "free": "what Moonshine heard",
    "joined": "what both models heard",
    **dict.fromkeys(("words", "margin"), "how like a command the words were"),
    "agreement": "the agreement on its numbers or details",
    "rival": "its likeness to another command",
    **dict.fromkeys(("surplus", "quoted"), "the other words around it"),
    **dict.fromkeys(("length", "pace"), "its length"),
    **dict.fromkeys(("talk_just_now", "talk_lately", "among_talk"), "the talk around it"),
}

Numbers = NDArray[np.float64]


class Model(NamedTuple):
    """One hidden layer. Its inputs are the features, in their order."""

    hidden: Numbers
    offsets: Numbers
    output: Numbers
    bias: Numbers
    meant: Numbers  # The typical features of a command that was meant,
    unmeant: Numbers  # and of one that was not.

    def log_odds(self, features: Numbers) -> Numbers:
        return np.asarray(np.tanh(features @ self.hidden + self.offsets) @ self.output + self.bias)

    def probability(self, features: Features) -> float:
        return float(1 / (1 + np.exp(-self.log_odds(np.array(features)))))

    def reason(self, features: Features, obeyed: bool) -> str:
        """The features that would do most to turn the decision, if they were otherwise."""
        otherwise = self.unmeant if obeyed else self.meant

        def effect(reason: str) -> float:
            changed = [REASONS.get(name) == reason for name in Features._fields]
            return float(self.log_odds(np.where(changed, otherwise, features)))

        return (min if obeyed else max)(dict.fromkeys(REASONS.values()), key=effect)


def name_of_model(heard: Heard) -> str:
    if Look.SENTENCE in heard:
        return "both" if Look.FREE in heard else "vosk"
    return "moonshine" if Look.FREE in heard else "glance"


@cache
def models() -> dict[str, Model]:
    stored = json.loads(WEIGHTS.read_bytes())
    return {
        name: Model(*(np.array(each[f]) for f in Model._fields)) for name, each in stored.items()
    }
