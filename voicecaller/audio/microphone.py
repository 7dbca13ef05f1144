"""An unbroken stream of blocks: the microphone's, or silence in real time while there is none."""

import time

import numpy as np
import soxr

from voicecaller.audio import BLOCK, RATE, Samples
from voicecaller.audio.connection import Connection, Report
from voicecaller.audio.link import Link
from voicecaller.audio.mixdown import Mixdown
from voicecaller.audio.stream_process import BACKLOG_BLOCKS, BLOCK_SECONDS


class Microphone:
    def __init__(self, link: Link) -> None:
        self._link = link
        self._connection: Connection | None = None
        self._pending = np.zeros(0, np.float32)
        self._taken = 0  # Blocks taken in, some of which may still be pending.
        self.origin = time.perf_counter()  # When the stream's block 0 was in the air.

    @property
    def live(self) -> bool:
        """Whether the last block came from a device."""
        return self._connection is not None

    def read(self) -> Samples:
        while len(self._pending) < BLOCK:
            self._pending = np.concatenate([self._pending, self._take()])
        block, self._pending = self._pending[:BLOCK], self._pending[BLOCK:]
        return block

    def _take(self) -> Samples:
        if not self._connection and (connection := self._link.connection):
            self._connection = connection
            self._mix = Mixdown(connection.channels, connection.rate)
            self._resampler = soxr.ResampleStream(connection.rate, RATE, 1)
        if not self._connection:
            return self._wait_out_a_block()
        # This ends: the link closes a connection that falls silent.
        if report := self._connection.reports.get():
            return self._convert(self._connection, report)
        self._connection = None
        rest: Samples = self._resampler.resample_chunk(np.zeros(0, np.float32), last=True)
        return rest

    def _convert(self, connection: Connection, report: Report) -> Samples:
        self.origin = connection.origin + (report.number - self._taken) * BLOCK_SECONDS
        self._taken += 1
        frames = np.frombuffer(report.content, np.float32).reshape(-1, connection.channels)
        samples: Samples = self._resampler.resample_chunk(self._mix(np.nan_to_num(frames)))
        return samples.clip(-1, 1)

    def _wait_out_a_block(self) -> Samples:
        self._taken += 1
        wait = self.origin + self._taken * BLOCK_SECONDS - time.perf_counter()
        if wait < -BACKLOG_BLOCKS * BLOCK_SECONDS:  # The computer slept: do not race to catch up.
            self.origin -= wait
        time.sleep(max(0, wait))
        return np.zeros(BLOCK, np.float32)
