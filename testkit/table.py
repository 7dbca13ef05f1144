"""Drive the real controller and loop in-process, with no audio.

game = Game("--pace manual --draws 1,16,31,46,61")
game.play("start / next / next / next / next / bingo / 1 16 31 46 61")
assert game.all("verdict")[0]["valid"]
"""

import argparse
import shlex
from dataclasses import asdict
from itertools import groupby

from voicecaller.commands.game_options import (
    add_game_options,
    evening,
    remembered_flags,
    with_flags,
)
from voicecaller.files.patterns import known_patterns
from voicecaller.game.expectation import expectation
from voicecaller.game.machine.modes import MACHINE
from voicecaller.game.settings import Settings
from voicecaller.hosting.loop import Loop
from voicecaller.hosting.reporting import public_event
from voicecaller.hosting.scripted import run_script
from voicecaller.hosting.simulated_output import TimedOutput

PATTERNS = known_patterns()[0]
LONG = 100  # Seconds of silence that are not worth living through block by block.


def setup(options="", settings=None, store=None):
    """The opening state and the table that these command-line options give."""
    parser = argparse.ArgumentParser()
    add_game_options(parser)
    args = parser.parse_args(shlex.split(options))
    state, table, _ = evening(args, with_flags(settings or Settings(), args), PATTERNS)
    if store:
        if flags := remembered_flags(args, state):
            store.remember(flags)
        state = store.restored(state, table.programme)
    return state, table


def check_transition(before, after):
    """Each new mode is one that the machine's description says may follow."""
    allowed = {*before, *(mode for each in before for mode in MACHINE[each].leads_to)}
    assert set(after) <= allowed, f"{before} may not lead to {after}"


def as_dict(t, report):
    """The event as --json prints it, but with the game's own tuples."""
    return public_event(t, report).model_dump(exclude_none=True) | {
        key: value for key, value in asdict(report).items() if isinstance(value, tuple)
    }


class Game:
    def __init__(self, options="", store=None, first_run=False, settings=None):
        state, table = setup(options, settings, store)
        self.events = []  # As --json prints them.
        self._mark = 0
        self._modes = state.modes
        self.loop = Loop(state, table, TimedOutput(), [self], store)
        self.loop.begin(first_run)

    def update(self, t, state, events):
        check_transition(self._modes, state.modes)
        self._modes = state.modes
        self.events += [as_dict(t, event) for event in events]

    def play(self, script):
        """Type lines, with " / " between them; a line may be "silence N". Returns self."""
        self._mark = len(self.events)
        lines = [line.strip() for line in script.split(" / ")]
        steps = [float(line[8:]) if line.startswith("silence ") else line for line in lines]
        for long, run in groupby(steps, lambda step: isinstance(step, float) and step >= LONG):
            if long:
                self.finish_speaking()._skip(sum(run))
            else:
                run_script(self.loop, list(run), lambda: None)
        return self

    def _skip(self, seconds):
        """Let a long time pass, a second at a stride while the caller is silent."""
        loop, end = self.loop, self.loop.now + seconds
        while loop.now < end:
            loop.blocks += 49 * loop.narrator.silent
            self.wait(0.02)
        self.finish_speaking()

    def hear(self, happening):
        """Give the controller any input at once, such as what the listener returned."""
        self._mark = len(self.events)
        self.loop.handle(happening)
        return self

    def wait(self, seconds):
        """Let time pass from now, even while the caller speaks."""
        for _ in range(round(seconds * 50)):
            self.loop.advance()
            self.loop.tick()
        return self

    def finish_speaking(self):
        while not self.loop.narrator.silent:
            self.wait(0.02)
        return self

    @property
    def state(self):
        return self.loop.state

    @property
    def expectation(self):
        return expectation(self.loop.state, self.loop.table)

    @property
    def calls(self):
        return [event["ball"] for event in self.all("call")]

    @property
    def said(self):
        """What the caller said since the latest `play` or `hear` began."""
        return " ".join(e["text"] for e in self.events[self._mark :] if e["event"] == "say")

    @property
    def verdicts(self):
        return [(event["valid"], list(event["uncalled"])) for event in self.all("verdict")]

    @property
    def winners(self):
        return [list(event["winners"]) for event in self.all("closed")]

    def all(self, *names):
        return [event for event in self.events if event["event"] in names]

    def order(self, *names):
        return [event["event"] for event in self.all(*names)]


def after_calls(balls, options=""):
    """A round at manual pace in which exactly these balls have been called."""
    game = Game(f"--pace manual --draws {','.join(map(str, balls))} {options}")
    return game.play(" / ".join(["start", *["next"] * (len(balls) - 1)]))


def read(numbers):
    """As someone would type them, without a card's empty squares."""
    return " ".join(str(number) for number in numbers if number)
