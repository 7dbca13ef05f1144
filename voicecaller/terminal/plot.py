"""`hear --plot`: draw a recording in rows, with the fate of each burst."""

import math
from array import array
from collections.abc import Iterable, Iterator
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np

from voicecaller.audio import BLOCK, RATE, Samples
from voicecaller.errors import UserError
from voicecaller.events import Accepted, Event, Explanation, Hold
from voicecaller.terminal.lines import fate, printable

if TYPE_CHECKING:
    from matplotlib.axes import Axes

FORMATS = (".png", ".svg", ".pdf")
ROW_SECONDS = 20
MOST_ROWS = 30  # A longer recording gets more seconds to a row.
FLOOR_DB = -70
LABEL_DB = (3, 23, 43)  # The heights at which labels take turns, above the sound.
LONGEST_LABEL = 40
COLOURS = {"Accepted": "#0072b2", "Asked about": "#a66a00", "Refused": "#c2410c"}


class Plot:
    def __init__(self, path: Path, title: str, with_overheard: bool) -> None:
        """Whatever is sure to fail is refused here, before the recording is listened to."""
        if path.suffix.lower() not in FORMATS:
            raise UserError(f"Cannot write {path}: the name must end in .png, .svg or .pdf.")
        if not path.parent.is_dir():
            raise UserError(f"Cannot write {path}: the folder {path.parent} does not exist.")
        if not find_spec("matplotlib"):
            raise UserError('--plot needs matplotlib. Run: pip install "voicecaller[plot]"')
        self._path, self._title, self._with_overheard = path, title, with_overheard
        self._levels = {"Microphone": array("f"), "Speaker": array("f")}
        self._bursts: list[Explanation] = []
        self._holds: list[float] = []

    def tracing(
        self, blocks: Iterable[tuple[Samples, Samples]]
    ) -> Iterator[tuple[Samples, Samples]]:
        for pair in blocks:
            for levels, block in zip(self._levels.values(), pair, strict=True):
                levels.append(max(FLOOR_DB, 10 * math.log10(block @ block / BLOCK + 1e-12)))
            yield pair

    def mark(self, event: Event) -> None:
        if isinstance(event, Explanation):
            self._bursts.append(event)
        elif isinstance(event, Hold):
            self._holds.append(event.t)

    def save(self) -> None:
        from matplotlib.figure import Figure

        seconds = len(self._levels["Microphone"]) * BLOCK / RATE
        width = max(min(ROW_SECONDS, seconds), math.ceil(seconds / MOST_ROWS))
        rows = math.ceil(seconds / width)
        figure = Figure((14, 0.7 + 2.6 * rows), layout="constrained")
        figure.suptitle(printable(self._title), parse_math=False, x=0.01, ha="left")
        for row, (axes,) in enumerate(figure.subplots(rows, squeeze=False)):
            self._draw(axes, row * width, (row + 1) * width)
        axes.set_xlabel("Seconds")
        keys = {line.get_label(): line for each in figure.axes for line in each.collections}
        figure.legend(keys.values(), map(str, keys), loc="outside upper right", ncols=len(keys))
        try:
            figure.savefig(self._path)
        except OSError as error:
            raise UserError(f"Cannot write {self._path}: {error.strerror}.") from None

    def _draw(self, axes: "Axes", start: float, end: float) -> None:
        first, last = (round(t * RATE / BLOCK) for t in (start, end))
        for (name, levels), colour in zip(self._levels.items(), ("#444", "#7cc7a8"), strict=True):
            shown = np.array(levels[first:last])
            if name == "Microphone" or (shown > FLOOR_DB).any():
                times = (first + np.arange(len(shown))) * BLOCK / RATE
                axes.fill_between(times, FLOOR_DB, shown, color=colour, alpha=0.6, lw=0, label=name)
        if holds := [t for t in self._holds if start <= t <= end]:
            axes.vlines(holds, FLOOR_DB, 0, "black", "dashed", label="Held for a claim")
        bursts = [burst for burst in self._bursts if burst.end > start and burst.start < end]
        for place, burst in enumerate(bursts):
            colour, height = COLOURS[fate(burst)], LABEL_DB[place % len(LABEL_DB)]
            axes.axvspan(burst.start, burst.end, color=colour, alpha=0.15, lw=0)
            left = max(start, burst.start)
            late = left > end - (end - start) / 6
            axes.text(
                *(min(end, burst.end) if late else left, height, self._label(burst)),
                color=colour,
                ha="right" if late else "left",
                va="bottom",
                size=9,
                parse_math=False,
                clip_on=True,
            )
        axes.set(xlim=(start, end), ylim=(FLOOR_DB, 63), yticks=(-60, -40, -20, 0), ylabel="dB")

    def _label(self, burst: Explanation) -> str:
        shown = burst.text and (self._with_overheard or isinstance(burst, Accepted))
        words = f' "{printable(burst.text)[:LONGEST_LABEL]}"' if shown else ""
        return f"{fate(burst)}{words}\n{burst.reason}"
