"""Turn a sound file into a clip: our rate, no silence at the ends, an even level."""

import io
from itertools import islice
from pathlib import Path

import numpy as np
import soundfile
import soxr

from voicecaller.audio import BLOCK, RATE, Samples
from voicecaller.audio.files import read_blocks
from voicecaller.errors import UserError
from voicecaller.speech.engine import SpeechError

LEVEL = 0.12  # RMS while speaking.
PEAK = 0.9
AUDIBLE = 0.005  # Of the loudest block. Low, to keep a soft "f" or "th" at either end.
SPEAKING = 0.1  # Of the loudest block.
LONGEST_FILE_SECONDS = 30  # A whole song is played only this far.


def levelled_clip(sound_file: bytes) -> Samples:
    mute = SpeechError("The speech engine made no sound. Choose another voice.")
    try:
        channels, rate = soundfile.read(io.BytesIO(sound_file), dtype="float32", always_2d=True)
    except soundfile.SoundFileError:
        raise mute from None
    return _levelled(soxr.resample(channels.mean(axis=1), rate, RATE), mute)


def levelled_file(path: Path) -> Samples:
    try:
        blocks = list(islice(read_blocks(path), LONGEST_FILE_SECONDS * RATE // BLOCK))
    except UserError as error:
        raise SpeechError(str(error)) from None
    return _levelled(np.concatenate(blocks), SpeechError(f"The sound clip {path} is silent."))


def _levelled(samples: Samples, mute: SpeechError) -> Samples:
    blocks = np.pad(samples, (BLOCK, BLOCK + -len(samples) % BLOCK)).reshape(-1, BLOCK)
    loudness = np.sqrt(np.mean(blocks**2, axis=1))
    if loudness.max() < 1e-4:
        raise mute
    audible = np.flatnonzero(loudness > AUDIBLE * loudness.max())
    clip: Samples = blocks[audible[0] - 1 : audible[-1] + 2].flatten()
    level = np.sqrt(np.mean(loudness[loudness > SPEAKING * loudness.max()] ** 2))
    clip *= min(LEVEL / level, PEAK / np.abs(clip).max())
    fade = np.linspace(0, 1, BLOCK, dtype=np.float32)
    clip[:BLOCK] *= fade
    clip[-BLOCK:] *= fade[::-1]
    return clip
