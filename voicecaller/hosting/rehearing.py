"""Listen to a recording with the recognisers that listened at the table, as each joined."""

from collections import deque
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace

from voicecaller.audio import BLOCK, RATE, Samples
from voicecaller.game.expectation import expectation
from voicecaller.hearing.listener import Listener
from voicecaller.hearing.recogniser import Recogniser
from voicecaller.hearing.report import Considered
from voicecaller.hosting.loop import LONGEST_BACKLOG, Loop
from voicecaller.hosting.simulated_output import ROUNDING


class Rehearing:
    def __init__(
        self,
        loop: Loop,
        recognisers: Sequence[Recogniser],
        joins: Iterable[tuple[float, str]],
        explain: Callable[[float, Considered], None],
    ) -> None:
        """`joins` gives times and names. If a first one is missing, the others stand in for it."""
        self.loop, self._explain = loop, explain
        self._waiting = {recogniser.name: recogniser for recogniser in recognisers}
        self._joins = deque(joins)
        self.joined: list[str] = []
        self._listener: Listener | None = None
        self._backlog: deque[tuple[Samples, Samples, str | None]] = deque(maxlen=LONGEST_BACKLOG)
        self._unheard_seconds = self._settled_at = 0.0
        self._take_up_recognisers()

    def hear(self, heard: Samples, played: Samples, saying: str | None) -> None:
        self._backlog.append((heard, played, saying))
        self._take_up_recognisers()
        while self._listener and self._backlog:
            self.loop.hear(*self._backlog.popleft())

    def settle(self, heard: Samples, played: Samples, saying: str | None) -> None:
        """The listener learns the room from this block, and the game is told nothing."""
        if self._listener:
            self._settled_at = self.loop.now
            self._listener.feed(heard, played, saying)

    def _take_up_recognisers(self) -> None:
        loop = self.loop
        while self._joins and self._joins[0][0] <= loop.now + ROUNDING:
            name = self._joins.popleft()[1]
            self.joined.append(name)
            if not self._listener:
                first = self._waiting.pop(name if name in self._waiting else min(self._waiting))
                self._unheard_seconds = (loop.blocks - len(self._backlog)) * BLOCK / RATE
                now = expectation(loop.state, loop.table)
                self._listener = Listener([first], now, self._tell, loop.understanding)
            elif name in self._waiting:
                self._listener.add(self._waiting.pop(name))
            loop.listen_with(self._listener)

    def _tell(self, burst: Considered) -> None:
        late = self._unheard_seconds
        if self.loop.now > self._settled_at:
            self._explain(
                self.loop.now, replace(burst, start=burst.start + late, end=burst.end + late)
            )
