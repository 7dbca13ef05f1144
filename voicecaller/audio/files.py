"""Reading and writing recordings, a little at a time."""

import wave
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from itertools import chain, groupby
from pathlib import Path
from typing import Self

import numpy as np
import soundfile
import soxr

from voicecaller.audio import BLOCK, RATE, Samples
from voicecaller.audio.mixdown import Mixdown
from voicecaller.errors import UserError

LOWEST_RATE = 4_000
HIGHEST_RATE = 768_000
FULL_SCALE = 32_768


def read_blocks(path: Path, channel: int | None = None) -> Iterator[Samples]:
    """Stream a recording as mono blocks: all channels mixed, or one, counted from 0.

    A file that cannot be used is refused here, before the first block is asked for.
    """
    blocks = _blocks(path, channel)
    first = next(blocks, None)
    if first is None:
        raise UserError(f"The recording {path} is empty: it holds no sound.")
    return chain([first], blocks)


def _blocks(path: Path, channel: int | None) -> Iterator[Samples]:
    pending = np.zeros(0, np.float32)
    for samples in _mono_chunks(path, channel):
        pending = np.concatenate([pending, samples.clip(-1, 1)])
        whole = len(pending) - len(pending) % BLOCK
        yield from pending[:whole].reshape(-1, BLOCK)
        pending = pending[whole:]
    if len(pending):
        yield np.pad(pending, (0, BLOCK - len(pending)))


def _mono_chunks(path: Path, channel: int | None) -> Iterator[Samples]:
    from voicecaller.audio.decoding import decode  # Large, and live play needs none of it.

    # Recordings that were joined may differ in rate and channels.
    for (rate, channels), chunks in groupby(decode(path), lambda chunk: chunk.form):
        if not LOWEST_RATE <= rate <= HIGHEST_RATE:
            raise UserError(
                f"The recording {path} has a sample rate of {rate} Hz. "
                f"It must be from {LOWEST_RATE} to {HIGHEST_RATE} Hz."
            )
        if channel is not None and not 0 <= channel < channels:
            raise UserError(f"The recording {path} has no channel {channel + 1}, only {channels}.")
        mix = Mixdown(channels, rate)
        resampler = soxr.ResampleStream(rate, RATE, 1)
        for chunk in chunks:
            frames = np.nan_to_num(chunk.frames, posinf=0, neginf=0).clip(-1, 1)
            mono = mix(frames) if channel is None else frames[:, channel].copy()
            yield resampler.resample_chunk(mono)
        yield resampler.resample_chunk(np.zeros(0, np.float32), last=True)


class AudioWriter:
    """Writes 16-bit WAV or FLAC that can still be read if the program is killed."""

    def __init__(self, path: Path, channels: int = 1) -> None:
        self._path = path
        self._open_files = ExitStack()
        self._sound: wave.Wave_write | soundfile.SoundFile
        kind = path.suffix.lower()
        if kind not in (".wav", ".flac"):
            raise UserError(f"Cannot write {path}: the name must end in .wav or .flac.")
        with self._reporting():
            keep = self._open_files.enter_context
            file = keep(path.open("wb"))
            if kind == ".wav":
                # Unlike libsndfile, this brings the header up to date at every write.
                self._sound = keep(wave.Wave_write(file))
                self._sound.setparams((channels, 2, RATE, 0, "NONE", ""))
            else:
                self._sound = keep(
                    soundfile.SoundFile(
                        file.fileno(), "w", RATE, channels, "PCM_16", format="FLAC", closefd=False
                    )
                )

    def write(self, *blocks: Samples) -> None:
        """Add one block to each channel."""
        scaled = np.nan_to_num(np.stack(blocks, axis=1)).clip(-1, 1) * FULL_SCALE
        frames = scaled.round().clip(max=FULL_SCALE - 1).astype(np.int16)
        with self._reporting():
            if isinstance(self._sound, wave.Wave_write):
                self._sound.writeframes(frames.tobytes())
            else:
                self._sound.write(frames)

    def close(self) -> None:
        with self._reporting():
            self._open_files.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    @contextmanager
    def _reporting(self) -> Iterator[None]:
        try:
            yield
        # soundfile reports a short write by a failed assertion.
        except (OSError, soundfile.LibsndfileError, AssertionError) as error:
            with suppress(OSError, soundfile.LibsndfileError):
                self._open_files.close()
            cause = getattr(error, "strerror", None) or "the disk may be full"
            raise UserError(f"Cannot write {self._path}: {cause}.") from None
