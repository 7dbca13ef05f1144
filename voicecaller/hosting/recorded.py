"""Feed the loop from a recording."""

from collections.abc import Callable, Iterable
from itertools import islice, repeat
from pathlib import Path

from voicecaller.audio import BLOCK, RATE, Samples
from voicecaller.files.evenings import Log
from voicecaller.hearing.report import Considered
from voicecaller.hosting.listening import ready_recognisers
from voicecaller.hosting.loop import Loop, Watcher
from voicecaller.hosting.rehearing import Rehearing
from voicecaller.hosting.sentence_model import understanding_on_demand
from voicecaller.hosting.session import Playback
from voicecaller.hosting.simulated_output import SILENCE, TimedOutput
from voicecaller.models.catalogue import Choices

RUN_ON = 3 * RATE // BLOCK // 2  # After the file ends: time enough to decide on its last words.


def run_evening(
    path: Path,
    log: Log,
    blocks: Iterable[Samples],
    models: Choices,
    watcher: Watcher,
    explain: Callable[[float, Considered], None] = lambda t, burst: None,
    keep: Callable[[Samples], None] = lambda block: None,
) -> None:
    """Run a recorded evening, or a case cut from one, as it went at the table."""
    header, entries = log
    playback = Playback(path, entries)
    loop = Loop(header.state(), header.table(), playback, [watcher])
    loop.understanding = understanding_on_demand(models)
    loop.understanding.guessing = False
    joins = [(entry.t, entry.recogniser) for entry in entries if entry.recogniser]
    rehearing = Rehearing(loop, ready_recognisers(models) if joins else [], joins, explain)
    lead_in = header.under_way.lead_in if header.under_way else 0.0
    run_recording(rehearing, blocks, playback, keep, lead_in)


def run_recording(
    rehearing: Rehearing,
    blocks: Iterable[Samples],
    output: TimedOutput,
    keep: Callable[[Samples], None],
    lead_in: float = 0.0,
) -> None:
    """Run to the recording's end, and on until the caller has answered it.

    In the first `lead_in` seconds the game stands still, and the listener only settles.
    """
    loop, blocks = rehearing.loop, iter(blocks)
    playback = output if isinstance(output, Playback) else None

    def advance(heard: Samples, settling: bool = False) -> None:
        played = output.played()
        keep(heard if playback else heard + played)
        loop.advance()
        saying = playback.saying(loop.now) if playback else loop.narrator.saying
        (rehearing.settle if settling else rehearing.hear)(heard, played, saying)
        if playback:
            playback.deliver(loop)

    if playback:
        loop.narrator.silent_since = playback.silent_from(lead_in)
    for heard in islice(blocks, round(lead_in * RATE / BLOCK)):
        advance(heard, settling=True)
    for heard in blocks:
        if loop.finished:
            return
        advance(heard)
        loop.tick()
    # Where an echo breaks off, its removal would leave a sound that nobody made.
    broken_off = playback and playback.echoing(loop.now)
    for heard in repeat(SILENCE, 0 if broken_off else RUN_ON):
        advance(heard)
        if loop.moment.quiet == 0:  # Only what follows speech at once: no more time has passed.
            loop.tick()
    while loop.narrator.unsaid:
        keep(output.played())
        loop.advance()
        loop.tick()
