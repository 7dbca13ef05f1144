"""python -m training.decision --speech DIR: fit the models of hearing/probability.py."""

import argparse
import json
import warnings
from collections import defaultdict
from pathlib import Path
from typing import NamedTuple

import numpy as np
from sklearn.exceptions import ConvergenceWarning
from sklearn.model_selection import GroupKFold
from sklearn.neural_network import MLPClassifier

from testkit.listening import finished, understanding
from testkit.model import CACHE
from training.bursts import Burst, bursts
from voicecaller.hearing.features import Features, candidates
from voicecaller.hearing.meaning import opinions
from voicecaller.hearing.probability import WEIGHTS, Model, name_of_model
from voicecaller.phrases.agreement import CLAIMS
from voicecaller.phrases.commands import Command, Intent
from voicecaller.phrases.phrasebook import phrasebook

UNITS, MEMBERS, SHRINKING = 6, 6, 15.0
# These are so many times commoner at a table than among the scenes.
COMMONER = {"talk": 18, "noise": 6, "murmur": 2, "word": 4, "answer": 3, "stop": 3, "example": 4}
COMMONER |= {"shout": 3, "crowded shout": 4, "wording": 1.5, "look-alike": 1.5}
AFTER_TALK = 0.05  # How often a thing is said just after other talk, against out of silence.
WARIER_ALONE = 5  # Moonshine by itself finds the claim word in many a stray word.
BANDS = (0, 0.05, 0.2, 0.5, 0.8, 0.95, 1)


class Row(NamedTuple):
    features: Features
    meant: bool
    burst: Burst
    command: Command


def rows(scene):
    """The candidates in one scene's bursts and their opinions, by the model that judges them."""
    table = defaultdict(list)
    for burst, weighed in scene:
        name = name_of_model(burst.heard)
        for command, features, *_ in candidates(weighed, burst.setting):
            # A cage entry that is heard without its letter is neither right nor wrong.
            neither = command.intent is Intent.BARE_NUMBER and burst.example.kind != "talk"
            if command.intent in CLAIMS or not (name == "glance" or neither):
                meant = was_meant(command, burst.example)
                table[name].append(Row(features, meant, burst, command))
    # It was said once. Any other trace of it may be in the clatter or the talk, so is left out.
    for name, found in table.items():
        best = max((row for row in found if row.meant), key=_strength, default=None)
        yield name, [row for row in found if not row.meant or row is best]


def _strength(row):
    return row.features.hurried + row.features.plain + row.features.free / 2


def _with_opinions(burst):
    return burst, finished(opinions(burst.heard, burst.setting.expectation, understanding()))


def was_meant(command, example):
    """In a read-back it is enough that numbers were meant, since their doubt is judged apart."""
    intents, numbers, now = (example.meant or "").split("|"), example.numbers, example.expectation
    typed = understanding().understand(example.text, now) if example.text else None
    if isinstance(typed, Command):
        intents, numbers = [typed.intent.reported], typed.all_numbers
        if (command.switch, command.pattern) != (typed.switch, typed.pattern):
            return False
    reading = command.intent is Intent.NUMBERS and phrasebook(now).reads_numbers
    right = reading or not numbers or command.all_numbers[-len(numbers) :] == numbers
    return command.intent.reported in intents and right


def _also_after_talk(features, meant, weights):
    """Talk that has ended leaves the sound as it is, so any scene can stand for one after talk."""
    columns = [Features._fields.index(name) for name in ("talk_just_now", "talk_lately")]
    quiet = ~features[:, columns].any(axis=1)
    copies, talk = features[quiet], features[~quiet][:, columns]
    copies[:, columns] = np.random.default_rng(0).choice(talk, len(copies))
    more = copies, meant[quiet], weights[quiet] * AFTER_TALK
    return map(np.concatenate, zip((features, meant, weights), more, strict=True))


def fit(features, meant, weights):
    """Several tiny networks side by side, which is steadier than one."""
    features, meant, weights = _also_after_talk(features, meant, weights)
    mean, scale = features.mean(axis=0), features.std(axis=0) + 1e-9
    members = [
        MLPClassifier((UNITS,), "tanh", solver="lbfgs", alpha=SHRINKING, random_state=seed)
        for seed in range(MEMBERS)
    ]
    with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
        members = [each.fit((features - mean) / scale, meant, weights) for each in members]
    hidden = np.hstack([each.coefs_[0] for each in members]) / scale[:, None]
    hidden[scale < 1e-6] = 0
    return Model(
        hidden,
        np.hstack([each.intercepts_[0] for each in members]) - mean @ hidden,
        np.hstack([each.coefs_[1][:, 0] for each in members]) / MEMBERS,
        np.mean([each.intercepts_[1] for each in members]),
        features[meant].mean(axis=0),
        features[~meant].mean(axis=0),
    )


def unseen_probabilities(features, meant, weights, speakers):
    """Each from a fit to other speakers."""
    log_odds = np.zeros(len(meant))
    for seen, unseen in GroupKFold(5).split(features, meant, speakers):
        model = fit(features[seen], meant[seen], weights[seen])
        log_odds[unseen] = model.log_odds(features[unseen])
    return 1 / (1 + np.exp(-log_odds))


def main():
    parser = argparse.ArgumentParser(prog="python -m training.decision")
    parser.add_argument("--speech", type=Path, required=True, help="see docs/measurements.md")
    parser.add_argument("--out", type=Path, default=WEIGHTS)
    args = parser.parse_args()
    stored = {}
    table = defaultdict(list)
    for scene in bursts(args.speech, CACHE / "bursts"):
        for name, found in rows(map(_with_opinions, scene)):
            table[name] += found
    for name, found in sorted(table.items()):
        features, meant = (np.array([row[at] for row in found]) for at in (0, 1))
        weights = np.array([COMMONER.get(row.burst.example.kind, 1) for row in found])
        if name == "moonshine":
            false_claims = ~meant & [row.command.intent in CLAIMS for row in found]
            weights = np.where(false_claims, WARIER_ALONE * weights, weights)
        model = fit(features, meant, weights)
        stored[name] = {key: np.round(each, 4).tolist() for key, each in model._asdict().items()}
        speakers = [row.burst.example.speaker for row in found]
        unseen = unseen_probabilities(features, meant, weights, speakers)
        print(f"{name}: {len(meant)} candidates. On unseen speakers, predicted and true shares:")
        bands = np.digitize(unseen, BANDS[1:-1])
        for band in np.unique(bands):
            within = bands == band
            shares = (np.average(each[within], weights=weights[within]) for each in (unseen, meant))
            print("  {:.3f} {:.3f}".format(*shares), f"({within.sum()})")
    args.out.write_text(json.dumps(stored) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
