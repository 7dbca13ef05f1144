"""Cut a stretch of a recording into a case that stands alone."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, islice, repeat
from pathlib import Path
from typing import NamedTuple

from voicecaller.audio import BLOCK, RATE, Samples
from voicecaller.audio.files import AudioWriter
from voicecaller.errors import UserError
from voicecaller.events import Event
from voicecaller.files.evenings import Entry, Header, Log, log_path, played_path
from voicecaller.game.events import Report
from voicecaller.game.inputs import Table
from voicecaller.game.round import HOST
from voicecaller.game.state import State
from voicecaller.hosting.loop import Loop
from voicecaller.hosting.recorded import EveningReplay, Replay
from voicecaller.hosting.recorder import LoggedOutput
from voicecaller.hosting.reporting import public_event
from voicecaller.hosting.simulated_output import ROUNDING, SILENCE, TimedOutput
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
    """Watches a run, for the state at one moment, and the events and the names after it."""

    def __init__(self, state: State, moment: float) -> None:
        self.state, self._moment = state, moment
        self.events: list[Event] = []
        self._later_names: set[str] = set()

    def update(self, t: float, state: State, events: Sequence[Report]) -> None:
        if t <= self._moment + ROUNDING:
            self.state = state
        else:
            self.events += [public_event(t, report) for report in events]
            self._later_names |= _names(state)

    @property
    def names(self) -> list[str]:
        return sorted(_names(self.state) | self._later_names)


def _names(state: State) -> set[str]:
    """Those of the people here or away, the holders of cards, and the remembered winners."""
    round_, enrolment = state.round, state.enrolment
    results = (
        *state.tonight,
        *state.past,
        *((*round_.results, round_.open_result) if round_ else ()),
    )
    names = (
        *(*state.names, *state.deck.holders, enrolment.player if enrolment else None),
        *(round_.deck.holders if round_ else ()),
        *(win.name for result in results for win in result.wins),
    )
    return {name for name in names if name and name != HOST}


class Run(NamedTuple):
    """A recording, replayed as if it stopped with the stretch."""

    seen: Witness
    table: Table
    entries: list[Entry]
    sound: list[tuple[Samples, Samples]]  # Of the microphone and the speaker, for the case.


def run_evening(
    log: Log, heard: Iterable[Samples], played: Iterable[Samples], stretch: Stretch, models: Choices
) -> Run:
    entries = [entry for entry in log.entries if entry.t <= seconds(stretch.end) + ROUNDING]
    seen = Witness(log.header.state(), seconds(stretch.start))
    replay = EveningReplay(Log(log.header, entries), played, models, seen)
    return Run(seen, log.header.table(), entries, _run(replay, seen, heard, stretch))


def run_ordinary(
    state: State,
    table: Table,
    heard: Iterable[Samples],
    output: TimedOutput,
    stretch: Stretch,
    models: Choices,
) -> Run:
    """A recording with no log gets the one that `play --record` would have written."""
    seen, speech = Witness(state, seconds(stretch.start)), list[Entry]()
    loop = Loop(state, table, LoggedOutput(output, speech.append), [seen])
    replay = Replay.listening(loop, output, models, lambda t, burst: None)
    joins = [Entry(t=0, recogniser=name) for name in replay.recognisers]
    loop.begin()
    sound = _run(replay, seen, heard, stretch)
    return Run(seen, table, [*joins, Entry(t=0, guessing=True), *speech], sound)


def _run(
    replay: Replay, seen: Witness, blocks: Iterable[Samples], stretch: Stretch
) -> list[tuple[Samples, Samples]]:
    sound: list[tuple[Samples, Samples]] = []

    def keep(heard: Samples, played: Samples) -> None:
        if stretch.first <= replay.loop.blocks < stretch.end:
            sound.append((heard, played))

    replay.keep = keep
    replay.run(islice(blocks, stretch.end))
    replay.answer_the_last_words()
    if seen.state.ended:
        raise UserError("The evening was over by then. Give --from an earlier time.")
    return sound


def write_case(run: Run, stretch: Stretch, case: Path) -> None:
    """Raises OSError, or UserError."""
    sound = chain(run.sound, repeat((SILENCE, SILENCE)))
    with AudioWriter(case) as microphone, AudioWriter(played_path(case)) as speaker:
        for heard, played in islice(sound, stretch.end - stretch.first):
            microphone.write(heard)
            speaker.write(played)
    header = Header.of(run.seen.state, run.table, seconds(stretch.start - stretch.first))
    lines = [header.line(), *(entry.line() for entry in _entries(run.entries, stretch))]
    log_path(case).write_text("".join(lines), encoding="utf-8")


def _entries(entries: list[Entry], stretch: Stretch) -> Iterator[Entry]:
    """Those of the stretch, and those from before it that still hold, on the case's clock."""
    first, start, end = map(seconds, (stretch.first, stretch.start, stretch.end))
    before = [entry for entry in entries if entry.t <= start + ROUNDING]
    yield from (Entry(t=0, recogniser=entry.recogniser) for entry in before if entry.recogniser)
    if any(entry.guessing for entry in before):
        yield Entry(t=0, guessing=True)
    yield from (Entry(t=0, no_voice=entry.no_voice) for entry in before if entry.no_voice)
    if deaf := [entry.deaf for entry in before if entry.deaf is not None]:
        yield Entry(t=0, deaf=deaf[-1])
    speech = [entry for entry in before if entry.of_speech]
    # The line before the sound begins tells how long the caller had been quiet.
    earlier = [entry for entry in speech if entry.t < first]
    within = [entry for entry in entries if start + ROUNDING < entry.t <= end + ROUNDING]
    for entry in (*speech[max(0, len(earlier) - 3) :], *within):
        yield entry.model_copy(update={"t": round(entry.t - first, 2)})
