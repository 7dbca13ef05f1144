"""Feed the loop from a script."""

from collections.abc import Callable, Iterable

from voicecaller.audio import BLOCK, RATE
from voicecaller.files.scripts import Step
from voicecaller.game.inputs import Typed
from voicecaller.game.state import Mode
from voicecaller.hosting.loop import Loop

LINE_DELAY = RATE // BLOCK  # One second.


def run_script(loop: Loop, steps: Iterable[Step], each_block: Callable[[], None]) -> None:
    """Run until the caller has answered the last step."""

    def advance() -> None:
        each_block()
        loop.advance()

    def answer(race_too: bool) -> None:
        while not loop.narrator.silent or (
            race_too and loop.state.automatic and loop.state.mode is Mode.DRAWING
        ):
            advance()
            loop.tick()

    delivered = loop.blocks
    step: Step = 0.0
    for step in steps:
        if isinstance(step, str):
            while True:
                advance()
                quiet = round(loop.quiet * RATE / BLOCK)
                if min(quiet, loop.blocks - delivered) >= LINE_DELAY:
                    break
                loop.tick()
            # Before the tick, so that a line can be had in even at a pace of one second.
            loop.handle(Typed(step))
            delivered = loop.blocks
            loop.tick()
        else:
            answer(race_too=False)
            for _ in range(round(step * RATE / BLOCK)):
                advance()
                loop.tick()
        if loop.state.ended:
            break
    answer(race_too=isinstance(step, str))
