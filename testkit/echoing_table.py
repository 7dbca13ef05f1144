"""The real loop, voice and listener at a table whose microphone hears the speaker."""

import numpy as np
from scipy.signal import fftconvolve

from testkit.listening import recognisers, understanding
from testkit.rooms import HELD_OUT_ROOMS, pink_noise
from testkit.table import as_dict, setup
from voicecaller.audio import BLOCK, RATE
from voicecaller.game.inputs import Typed
from voicecaller.hosting.loop import Loop
from voicecaller.hosting.recorded import Replay
from voicecaller.hosting.rehearing import Rehearing
from voicecaller.hosting.simulated_output import RenderedOutput
from voicecaller.speech.clips import Clips
from voicecaller.speech.voice import Voice

DELAY = RATE // 8


class EchoingTable:
    """Use with `closing`. With `overdrive`, the speaker distorts, so that some echo is left."""

    def __init__(self, options, room=HELD_OUT_ROOMS[1], loudness=0.5, overdrive=0):
        state, table = setup(options)
        self.events, self.played = [], []
        self._clips = Clips(Voice(state.settings.voice))
        output = RenderedOutput(self._clips, timed=False, must_speak=True)
        self.loop = Loop(state, table, output, [self])
        self.loop.understanding = understanding()
        models = recognisers()
        joins = [(0, each.name) for each in models]
        self._replay = Replay(Rehearing(self.loop, models, joins, lambda t, burst: None), output)
        self._replay.keep = self._echo
        response = room.loudspeaker(np.eye(1, BLOCK, dtype=np.float32)[0])
        self._response = np.pad(response * loudness / np.linalg.norm(response), (DELAY, 0))
        self._overdrive = overdrive
        self._air = np.zeros(5 * RATE, np.float32)
        self._noise = pink_noise(5 * RATE, np.random.default_rng(0)).reshape(-1, BLOCK) * 0.001
        self.loop.begin()

    def update(self, t, state, events):
        self.events += [as_dict(t, event) for event in events]

    def type(self, line):
        self.loop.handle(Typed(line))

    def shout(self, sound):
        self._air[: len(sound)] += sound

    def wait(self, seconds):
        self._replay.run(self._microphone() for _ in range(round(seconds * RATE / BLOCK)))

    def wait_until(self, condition, seconds=120):
        deadline = self.loop.now + seconds
        while not condition():
            assert self.loop.now < deadline, self.events[-8:]
            self.wait(BLOCK / RATE)

    def all(self, *names):
        return [event for event in self.events if event["event"] in names]

    def close(self):
        self._clips.close()

    def _microphone(self):
        block = self._air[:BLOCK] + self._noise[self.loop.blocks % len(self._noise)]
        self._air = np.pad(self._air[BLOCK:], (0, BLOCK))
        return block

    def _echo(self, heard, played):
        self.played.append(played)
        if played.any():
            drive = self._overdrive
            self.shout(
                fftconvolve(np.tanh(drive * played) / drive if drive else played, self._response)
            )
