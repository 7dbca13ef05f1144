"""Several versions of one burst of speech. The model errs differently on each, so they vote."""

from typing import NamedTuple

from voicecaller.audio import Samples
from voicecaller.hearing.effects import at_tempo, denoised, lowered, tilted
from voicecaller.hearing.speech import Speech, levelled

USUAL_WORD = 0.45  # Seconds.
DULLER_DECIBELS = -8.0  # In the treble, kitchens are noisy and shouts are harsher than speech.
MELLOW_NOISE, MELLOW_DECIBELS = 0.3, -6.0


class Version(NamedTuple):
    denoised: bool = False
    fastest: float = 1.0  # The most that it is sped up, towards the length of an ordinary word.
    semitones: float = 0.0  # Lowered.
    mellow: bool = False  # Only partly denoised, and duller. Sentences keep their small words so.


CLEAN = Version(denoised=True)
BRISK = Version(fastest=2.6)
DEEP = Version(fastest=2.6, semitones=3)
PLAIN = Version()
MELLOW = Version(denoised=True, mellow=True)
QUICK = Version(denoised=True, fastest=1.15)


def render(version: Version, speech: Speech) -> tuple[Samples, float]:
    """The version, and its tempo."""
    if version.denoised:
        sound = denoised(speech.sound, speech.room)
        if version.mellow:
            sound = tilted(sound + MELLOW_NOISE * speech.sound, MELLOW_DECIBELS)
    else:
        sound = tilted(speech.sound, DULLER_DECIBELS)
    tempo = 1.0
    if version.semitones:
        sound = lowered(sound, version.semitones)
    if version.fastest > 1:
        tempo = min(max(speech.seconds / USUAL_WORD, 1.2), version.fastest)
        sound = at_tempo(sound, tempo * 2 ** (version.semitones / 12))
    return levelled(sound), tempo
