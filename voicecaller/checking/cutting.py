"""Cut a stretch of a recorded evening into a case that stands alone."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, islice, repeat
from pathlib import Path

from voicecaller.audio import BLOCK, RATE, Samples
from voicecaller.audio.files import AudioWriter, read_blocks
from voicecaller.errors import UserError
from voicecaller.events import Event
from voicecaller.files.evenings import Entry, Header, Log, log_path, played_path
from voicecaller.game.events import Report
from voicecaller.game.state import State
from voicecaller.hosting.recorded import run_evening
from voicecaller.hosting.reporting import public_event
from voicecaller.hosting.simulated_output import ROUNDING, SILENCE
from voicecaller.models.catalogue import Choices


def seconds(blocks: int) -> float:
    return blocks * BLOCK / RATE


@dataclass(frozen=True)
class Stretch:
    """In blocks of the evening. The sound is kept from `first`; the game runs from `start`."""

    first: int
    start: int
    end: int


class Witness:
    """Watches a run, for the state at one moment and the events after it."""

    def __init__(self, state: State, moment: float) -> None:
        self.state, self._moment = state, moment
        self.events: list[Event] = []

    def update(self, t: float, state: State, events: Sequence[Report]) -> None:
        if t <= self._moment + ROUNDING:
            self.state = state
        else:
            self.events += [public_event(t, report) for report in events]


def witness(
    evening: Path, log: Log, blocks: Iterable[Samples], stretch: Stretch, models: Choices
) -> Witness:
    """Replay the evening as if its recording stopped with the stretch."""
    entries = [entry for entry in log.entries if entry.t <= seconds(stretch.end) + ROUNDING]
    seen = Witness(log.header.state(), seconds(stretch.start))
    run_evening(evening, Log(log.header, entries), islice(blocks, stretch.end), models, seen)
    if seen.state.ended:
        raise UserError("The evening was over by then. Give --from an earlier time.")
    return seen


def write_case(evening: Path, log: Log, stretch: Stretch, state: State, case: Path) -> None:
    """Raises OSError, or UserError."""
    for source, target in ((evening, case), (played_path(evening), played_path(case))):
        with AudioWriter(target) as writer:
            sound = chain(read_blocks(source), repeat(SILENCE))
            for block in islice(sound, stretch.first, stretch.end):
                writer.write(block)
    header = Header.of(state, log.header.table(), seconds(stretch.start - stretch.first))
    lines = [header.line(), *(entry.line() for entry in _entries(log.entries, stretch))]
    log_path(case).write_text("".join(lines), encoding="utf-8")


def _entries(entries: list[Entry], stretch: Stretch) -> Iterator[Entry]:
    """Those of the stretch, and those from before it that still hold, on the case's clock."""
    first, start, end = map(seconds, (stretch.first, stretch.start, stretch.end))
    before = [entry for entry in entries if entry.t <= start + ROUNDING]
    yield from (Entry(t=0, recogniser=entry.recogniser) for entry in before if entry.recogniser)
    if any(entry.guessing for entry in before):
        yield Entry(t=0, guessing=True)
    if deaf := [entry.deaf for entry in before if entry.deaf is not None]:
        yield Entry(t=0, deaf=deaf[-1])
    speech = [entry for entry in before if entry.saying is not None]
    # The line before the sound begins tells how long the caller had been quiet.
    earlier = [entry for entry in speech if entry.t < first]
    within = [entry for entry in entries if start + ROUNDING < entry.t <= end + ROUNDING]
    for entry in (*speech[max(0, len(earlier) - 2) :], *within):
        yield entry.model_copy(update={"t": round(entry.t - first, 2)})
