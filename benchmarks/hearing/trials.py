"""A trial: what is said in a kitchen, and what should be made of it."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from itertools import product

from testkit.scenes import Scene
from testkit.voices import read, say, trimmed
from voicecaller.phrases.commands import ClaimUnclear, Command, Expectation, Intent, Unsure
from voicecaller.phrases.phrasebook import phrasebook


@dataclass(frozen=True)
class Trial:
    name: str
    scene: Scene
    expectation: Expectation
    wanted: Command | None  # None if nothing should be obeyed.

    def passed(self, commands):
        return self.wanted is not None and set(map(_meant, commands)) == {_meant(self.wanted)}

    def is_asked(self, hearing):
        """Whether the caller would ask about the wanted command or, if there is none, about any."""
        if hearing == ClaimUnclear():
            hearing = Unsure(Command(Intent.CLAIM))
        return isinstance(hearing, Unsure) and (not self.wanted or self.passed([hearing.command]))


@dataclass(frozen=True)
class LineTrial(Trial):
    """What is wanted is a line of benchmarks/understanding."""

    def passed(self, commands):
        obeyed = [(each.intent.reported, each.all_numbers) for each in commands]
        return self.wanted is not None and self.wanted.met_by(obeyed)


@dataclass(frozen=True)
class Measure:
    title: str
    trials: Callable  # From Kitchens to trials.


def in_kitchens(kitchens, expectation, clips, takes=1, noise_down=15):
    """`clips` holds a name, a dry sound and the text that it should be taken for, or None."""
    for seed, ((name, sound, text), _) in enumerate(product(clips, range(takes))):
        wanted = phrasebook(expectation).parse(text) if text else None
        assert wanted or not text, f"{text} is no command"
        yield Trial(name, kitchens.said(sound, seed, noise_down), expectation, wanted)


def real_words(kitchens, *folders, meant=True):
    for path in (path for folder in folders for path in kitchens.recordings(f"words/{folder}")):
        word = path.stem.split("_")[0]
        if word != "zero" or not meant:
            yield path.stem, trimmed(read(path)), word if meant else None


def synthetic(kitchens, texts, meant=True):
    for text, voice in product(texts, kitchens.voices):
        yield f"{text} {voice}", say(voice, text), text if meant else None


def _meant(command):
    return replace(command, text="", tokens=(), doubtful=False, rivals=())
