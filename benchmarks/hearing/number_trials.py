"""Numbers that should be heard, played as a continuous stream with noise between the words."""

import csv
from dataclasses import dataclass, replace
from itertools import cycle
from random import Random

import numpy as np

from benchmarks.hearing.trials import Measure, Trial
from testkit.listening import CAGE, DRAWING, READING, YES_OR_NO
from testkit.scenes import Scene
from testkit.voices import STRAINS, STUDIO, read, read_out, real_number, say, strained, trimmed
from voicecaller.audio import RATE
from voicecaller.game.expectation import listening_for
from voicecaller.phrases.commands import Command, Expectation, Topic
from voicecaller.phrases.numbers import VALUES, readings, spell
from voicecaller.phrases.slots import nicknames
from voicecaller.phrases.templates import sample
from voicecaller.rules.layouts import LAYOUTS

UTTERANCES_A_STREAM = 8
WRAPPINGS = (
    "It's {}.",
    "Um, I've got {}.",
    "And {}.",
    "Then there's {}.",
    "{}, I think.",
    "I have {}.",
)


@dataclass(frozen=True)
class Stream:
    scene: Scene
    expectation: Expectation
    wanted: list[tuple[int, ...]]  # The numbers of each utterance.
    by_digits: bool  # "One five" may be 15, or 1 and 5.

    def results(self, found):
        """For each utterance: "right", "wrong" or "missed", and whether it was doubtful.

        What is obeyed in the noise before the next utterance counts against it.
        """
        starts = [start for start, _ in self.scene.spans]
        windows = [
            [c for t, c in found if start < t <= stop and isinstance(c, Command)]
            for start, stop in zip(starts, [*starts[1:], np.inf], strict=True)
        ]
        wanteds = list(self.wanted)
        for at in range(len(windows) - 1):  # Clatter can bridge two utterances into one burst.
            both = wanteds[at] + wanteds[at + 1]
            if not windows[at] and [command.numbers for command in windows[at + 1]] == [both]:
                windows[at], wanteds[at], wanteds[at + 1] = windows[at + 1], both, both
        for wanted, heard in zip(wanteds, windows, strict=True):
            balls = [ball for command in heard for ball in command.numbers]
            right = self._key(balls) == self._key(wanted)
            doubtful = any(command.doubtful for command in heard)
            yield "right" if right else "wrong" if balls else "missed", doubtful

    def _key(self, balls):
        return ("" if self.by_digits else " ").join(map(str, balls))


def streams(kitchens, clips, expectation=READING, takes=1, by_digits=False):
    """`clips` holds a dry sound and its numbers."""
    rng = np.random.default_rng(len(clips))
    order = [at for _ in range(takes) for at in rng.permutation(len(clips))]
    for seed, first in enumerate(range(0, len(order), UTTERANCES_A_STREAM), 100 + len(clips)):
        sounds, wanted = zip(
            *(clips[at] for at in order[first:][:UTTERANCES_A_STREAM]), strict=True
        )
        yield Stream(kitchens.stream(sounds, seed), expectation, list(wanted), by_digits)


def _clatter(kitchens):
    return replace(kitchens, clatter=True)


def studio(kitchens):
    clips = [(real_number(ball), (ball,)) for ball in range(1, 76)]
    return streams(_clatter(kitchens), clips, takes=2)


def an4(kitchens):
    """The utterances that are only number words, and make 75-ball numbers.

    None of these speakers falls in the held-out part, so only the rooms and noises are new.
    """
    with (kitchens.speech / "an4" / "transcripts.tsv").open(encoding="utf-8") as file:
        texts = dict(csv.reader(file, delimiter="\t"))
    clips = []
    for path in sorted(kitchens.speech.glob("an4/*.ogg")):
        words = texts[path.name].split()
        if set(words) <= set(VALUES):
            balls = readings(words, LAYOUTS["75"])[0].balls
            if max(balls) <= 75:
                clips.append((trimmed(read(path)), balls))
    return streams(replace(kitchens, measured=True), clips, by_digits=True)


def hard(kitchens):
    clips = [
        (strained(real_number(ball), how), (ball,))
        for ball, how in zip(range(1, 76), cycle(STRAINS))
    ]
    return streams(_clatter(kitchens), clips)


def lines(kitchens):
    rng = np.random.default_rng(kitchens.held_out)
    clips = []
    for _, voice in zip(range(40), cycle([STUDIO, *kitchens.voices])):
        line = tuple(int(15 * column + rng.integers(1, 16)) for column in range(5))
        clips.append((read_out(voice, line, rng), line))
    return streams(_clatter(kitchens), clips)


def wrapped(kitchens):
    rng = np.random.default_rng(kitchens.held_out)
    said = [
        (voice, text, int(rng.integers(1, 76)))
        for voice in kitchens.voices
        for text in WRAPPINGS * 2
    ]
    clips = [(say(voice, text.format(spell(ball))), (ball,)) for voice, text, ball in said]
    return streams(_clatter(kitchens), clips)


def cage(kitchens):
    """One voice a stream, since a new voice at the cage is asked about."""
    for place, voice in enumerate(kitchens.voices):
        balls = range(1 + place, 76, len(kitchens.voices))
        clips = [(say(voice, f"{LAYOUTS['75'].letter(b)}, {spell(b)}."), (b,)) for b in balls]
        yield from streams(kitchens, clips, CAGE)


def nicknamed(kitchens):
    """A nickname, a pause of up to a second, and its number."""
    rng = Random(kitchens.held_out)
    calls = [(ball, " ".join(sample(template, rng))) for ball, template in nicknames()]
    for place, voice in enumerate(kitchens.voices):
        clips = []
        for ball, nickname in calls[place :: len(kitchens.voices)]:
            pause = np.zeros(int(rng.choice([0.1, 0.3, 0.6, 1]) * RATE), np.float32)
            said = (
                say(voice, nickname.replace(" '", "'") + ","),
                pause,
                say(voice, f"{spell(ball)}."),
            )
            clips.append((np.concatenate(said), (ball,)))
        yield from streams(_clatter(kitchens), clips, listening_for(Topic.DRAWING, "90", cage=True))


def spoken_numbers(folder, takes, **options):
    """The files whose names are nothing but number words."""

    def trials(kitchens):
        named = ((path, path.stem.split("_")[0].split("-")) for path in kitchens.recordings(folder))
        clips = [
            (trimmed(read(path)), tuple(VALUES[word] for word in words))
            for path, words in named
            if set(words) <= set(VALUES)
        ]
        return streams(_clatter(kitchens), clips, takes=takes, **options)

    return trials


def noise_alone(kitchens, expectation):
    """Half an hour, a minute at a time, in simulated and measured rooms."""
    for seed in range(400, 430):
        kinds = {
            "clatter": seed % 5 < 2,
            "household": seed % 5 in (2, 3),
            "measured": seed % 2 == 1,
        }
        yield Trial("noise", replace(kitchens, **kinds).empty(60, seed), expectation, None)


AWAITED = {"numbers": READING, "an answer": YES_OR_NO, "a command": DRAWING}
MEASURES = {
    "studio": Measure("A number from one clear real voice, in clatter", studio),
    "hard": Measure("The same voice made frail, high or distorted", hard),
    "digits": Measure("1 to 9 from real voices, in clatter", spoken_numbers("words/digits", 2)),
    "announcer": Measure("1 to 10 from a real announcer", spoken_numbers("exclaimed", 4)),
    "children": Measure("Digits from children", spoken_numbers("children", 2, by_digits=True)),
    "an4": Measure("A run of numbers from AN4's speakers, measured rooms", an4),
    "lines": Measure("A line of five, in clatter", lines),
    "wrapped": Measure('A number among words, as in "it\'s four", in clatter', wrapped),
    "cage": Measure('A cage entry such as "I, 22"', cage),
    "nicknames": Measure("A cage entry after its traditional nickname, in clatter", nicknamed),
}
