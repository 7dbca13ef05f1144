"""Feed the loop from a recording."""

from collections.abc import Callable, Iterable
from itertools import islice, repeat

from voicecaller.audio import BLOCK, RATE, Samples
from voicecaller.files.evenings import Log
from voicecaller.hearing.report import Considered
from voicecaller.hosting.listening import ready_recognisers
from voicecaller.hosting.loop import Loop, Watcher
from voicecaller.hosting.playback import Playback
from voicecaller.hosting.rehearing import Rehearing
from voicecaller.hosting.sentence_model import understanding_on_demand
from voicecaller.hosting.simulated_output import ROUNDING, SILENCE, TimedOutput
from voicecaller.models.catalogue import Choices

RUN_ON = 3 * RATE // BLOCK // 2  # After the file ends: time enough to decide on its last words.

Explain = Callable[[float, Considered], None]


class Replay:
    """The game of a recording. `keep` is given each block from the microphone and the speaker."""

    def __init__(self, rehearing: Rehearing, output: TimedOutput) -> None:
        self.loop, self._rehearing, self._output = rehearing.loop, rehearing, output
        self.keep: Callable[[Samples, Samples], None] = lambda heard, played: None

    @classmethod
    def listening(
        cls, loop: Loop, output: TimedOutput, models: Choices, explain: Explain
    ) -> "Replay":
        """With every model, from the first block on."""
        recognisers = ready_recognisers(models)
        loop.understanding = understanding_on_demand(models)
        joins = [(0.0, each.name) for each in recognisers]
        return cls(Rehearing(loop, recognisers, joins, explain), output)

    @property
    def recognisers(self) -> list[str]:
        return self._rehearing.joined

    def run(self, blocks: Iterable[Samples]) -> None:
        for heard in blocks:
            if self.loop.finished:
                return
            self._advance(heard)
            self.loop.tick()

    def answer_the_last_words(self, listen_on: int = RUN_ON) -> None:
        loop = self.loop
        if loop.finished:
            return
        for heard in repeat(SILENCE, listen_on):
            self._advance(heard)
            if loop.moment.quiet == 0:  # Only what follows speech at once: no more time has passed.
                loop.tick()
        while loop.narrator.unsaid:
            self.keep(SILENCE, self._output.played())
            loop.advance()
            loop.tick()

    def _advance(self, heard: Samples) -> None:
        saying, played = self.loop.narrator.saying, self._output.played()
        self.keep(heard, played)
        self.loop.advance()
        self._rehearing.hear(heard, played, saying)


class EveningReplay(Replay):
    """A recorded evening, or a case cut from one, as it went at the table."""

    def __init__(
        self,
        log: Log,
        played: Iterable[Samples],
        models: Choices,
        watcher: Watcher,
        explain: Explain = lambda t, burst: None,
    ) -> None:
        header, entries = log
        self._playback = Playback(played, entries)
        loop = Loop(header.state(), header.table(), self._playback, [watcher])
        loop.understanding = understanding_on_demand(models)
        loop.understanding.guessing = False
        voiceless = {entry.no_voice for entry in entries}
        loop.has_voice = lambda language: language not in voiceless
        joins = [(entry.t, entry.recogniser) for entry in entries if entry.recogniser]
        recognisers = ready_recognisers(models) if joins else []
        super().__init__(Rehearing(loop, recognisers, joins, explain), self._playback)
        self._lead_in = header.under_way.lead_in if header.under_way else 0.0

    def run(self, blocks: Iterable[Samples]) -> None:
        """During a case's lead-in the game stands still, and the listener only settles."""
        loop, blocks = self.loop, iter(blocks)
        loop.narrator.silent_since = self._playback.silent_from(self._lead_in)
        for heard in islice(blocks, round(self._lead_in * RATE / BLOCK)):
            self._advance(heard, settling=True)
        super().run(blocks)
        # A kill loses the end of the sound, but none of the log.
        while loop.now + ROUNDING < self._playback.last_entry and not loop.finished:
            super().run([SILENCE])

    def answer_the_last_words(self, listen_on: int = RUN_ON) -> None:
        now = self.loop.now
        self._playback.run_out(now)
        # Where an echo breaks off, its removal would leave a sound that nobody made.
        super().answer_the_last_words(0 if self._playback.echoing(now) else listen_on)

    def _advance(self, heard: Samples, settling: bool = False) -> None:
        loop, playback = self.loop, self._playback
        played = playback.played()
        self.keep(heard, played)
        loop.advance()
        listen = self._rehearing.settle if settling else self._rehearing.hear
        listen(heard, played, playback.saying(loop.now))
        playback.deliver(loop)
