"""Plays clips, and places each block that was played on the microphone's clock."""

import queue
from collections import deque

import numpy as np
import soxr

from voicecaller.audio import BLOCK, RATE, Samples
from voicecaller.audio.connection import Connection, Report
from voicecaller.audio.link import Link
from voicecaller.audio.stream_process import BLOCK_SECONDS

# A block is placed this long before its echo can come, give or take the drift allowed.
LEAD_SECONDS = 0.08
DRIFT_SECONDS = 0.045  # Less makes the echo's delay jump more often.
LATE_REPORT_SECONDS = 0.2


class Speaker:
    """Blocks are known by serial number: sent to the device, then placed, then read."""

    def __init__(self, link: Link) -> None:
        self._link = link
        self._connection: Connection | None = None
        self._sent: deque[tuple[int, Samples]] = deque()
        self._placed: deque[tuple[int, int, Samples]] = deque()  # Position, serial, sound.
        self._last_sent = 0
        self._last_done = 0
        self._reported = 0  # The device's latest block number.
        self._sounding = False  # Whether that block was part of a clip.
        self._offset: int | None = None  # From the device's block numbers to positions.

    @property
    def playing(self) -> bool:
        return self._last_done < self._last_sent and self._connection is self._link.connection

    def play(self, clip: Samples) -> None:
        connection = self._connect()
        if not connection or not len(clip):
            return
        clip = np.pad(np.nan_to_num(clip).clip(-1, 1), (0, -len(clip) % BLOCK)).astype(np.float32)
        blocks = clip.reshape(-1, BLOCK)
        sound = soxr.resample(clip, RATE, connection.rate).clip(-1, 1).repeat(connection.channels)
        first = self._last_sent + 1
        connection.send((first, [row.tobytes() for row in sound.reshape(len(blocks), -1)]))
        self._sent.extend(enumerate(blocks, first))
        self._last_sent += len(blocks)

    def stop(self) -> None:
        self._last_done = self._last_sent
        if self._connection:
            self._connection.send(None)

    def read(self, position: int, origin: float) -> Samples | None:
        """What was playing at block `position` of a stream that began at the time `origin`."""
        if connection := self._connect():
            self._take_reports(connection, position, origin)
        block = None
        while self._placed and self._placed[0][0] <= position:
            _, serial, block = self._placed.popleft()
            self._last_done = max(self._last_done, serial)
        return block

    def _connect(self) -> Connection | None:
        if (connection := self._link.connection) is not self._connection:
            self._connection, self._offset, self._last_done = connection, None, self._last_sent
            self._sent.clear()
        return connection

    def _take_reports(self, connection: Connection, position: int, origin: float) -> None:
        while True:
            # Waiting for a late report delays this block a little; not waiting would leave a hole.
            late = self.playing and self._reported + (self._offset or 0) < position
            try:
                report = connection.reports.get(late, LATE_REPORT_SECONDS)
            except queue.Empty:
                return
            if report is None:
                return
            self._place(report, (connection.origin - LEAD_SECONDS - origin) / BLOCK_SECONDS)

    def _place(self, report: Report, true_offset: float) -> None:
        self._reported = report.number
        mid_clip = bool(self._placed) or self._sounding
        if self._offset is None or (
            not mid_clip and abs(true_offset - self._offset) * BLOCK_SECONDS > DRIFT_SECONDS
        ):
            self._offset = round(true_offset)
        self._sounding = False
        while self._sent and self._sent[0][0] <= report.content:
            serial, block = self._sent.popleft()
            if serial == report.content:  # Earlier ones were stopped before they played.
                self._placed.append((report.number + self._offset, serial, block))
                self._sounding = True
