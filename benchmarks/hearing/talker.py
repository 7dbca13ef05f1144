"""Someone at the table, who speaks to the real game through a listener."""

import numpy as np

from testkit.listening import commands
from testkit.voices import STUDIO, read_out


class Talker:
    """Her voice, her seat and the kind of noise stay the same. The noise itself does not.

    The listener never learns what was called, so the same words at the same moment are heard the
    same in any game. They are decoded only once.
    """

    def __init__(self, listen, kitchens, seed):
        voices = [*kitchens.voices, STUDIO]
        self._voice = voices[seed % len(voices)]
        self._listen, self._kitchens, self._seed = listen, kitchens, seed
        self._heard = {}

    def tell(self, game, parts, take):
        """`parts` are words and balls."""
        key = tuple(parts), take, game.expectation
        if key not in self._heard:
            scene = self._kitchens.said(self._sound(parts, take), self._seed, after=0.9, take=take)
            self._heard[key] = commands(self._listen(scene, game.expectation))
        for command in self._heard[key]:
            game.hear(command)
        game.finish_speaking()

    def _sound(self, parts, take):
        rng = np.random.default_rng([self._seed, take])
        wordy = self._kitchens.voices[0] if self._voice == STUDIO else self._voice
        return read_out(self._voice, parts, rng, wordy)
