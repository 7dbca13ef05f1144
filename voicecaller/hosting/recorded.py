"""Feed the loop from a recording."""

from collections.abc import Callable, Iterable
from itertools import repeat

from voicecaller.audio import BLOCK, RATE, Samples
from voicecaller.hosting.loop import Loop
from voicecaller.hosting.mouths import SILENCE, TimedMouth
from voicecaller.hosting.session import Playback

RUN_ON = 3 * RATE // BLOCK // 2  # After the file ends: time enough to decide on its last words.


def run_recording(
    loop: Loop,
    blocks: Iterable[Samples],
    mouth: TimedMouth,
    hear: Callable[[Samples, Samples, str | None], None],
    keep: Callable[[Samples], None],
) -> None:
    """Run to the recording's end, and on until the caller has answered it."""
    playback = mouth if isinstance(mouth, Playback) else None

    def advance(heard: Samples) -> None:
        played = mouth.played()
        keep(heard if playback else heard + played)
        loop.advance()
        hear(heard, played, playback.saying(loop.now) if playback else loop.narrator.saying)
        if playback:
            playback.deliver(loop)

    for heard in blocks:
        if loop.finished:
            return
        advance(heard)
        loop.tick()
    for heard in repeat(SILENCE, RUN_ON):
        advance(heard)
        if not loop.moment.quiet:  # Only what follows speech at once: no more time has passed.
            loop.tick()
    while loop.narrator.unsaid:
        keep(mouth.played())
        loop.advance()
        loop.tick()
