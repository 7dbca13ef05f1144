"""The high-contrast view: a huge current number and the called board, in yellow on black."""

import shutil
import textwrap
from collections.abc import Sequence

from voicecaller.game.events import BoardReady, Call, Heard, Ignored, Report, Said
from voicecaller.game.state import State
from voicecaller.rules.layouts import Layout
from voicecaller.terminal.huge import REVERSE, UNREVERSE, huge
from voicecaller.terminal.lines import plain_line

COLOURS = "\x1b[1;93;40m"
ENTER_SCREEN, LEAVE_SCREEN = "\x1b[?1049h\x1b[?7l", "\x1b[0m\x1b[?7h\x1b[?1049l"
CAPTION_LINES = 2
ITEM_LINES = 5


class BigView:
    def __init__(self) -> None:
        self._can_hear = True
        self._state: State | None = None
        self._said = self._heard = self._typed = ""
        self._unnamed = ""  # A theme's item that may still be being guessed from its clue.
        self._write(ENTER_SCREEN)

    def update(self, t: float, state: State, events: Sequence[Report]) -> None:
        self._state = state
        for event in events:
            if isinstance(event, Call):
                self._unnamed = state.game.ball_name(event.ball) if state.game.themed else ""
            elif isinstance(event, Said):
                if self._unnamed.casefold() in event.text.casefold():
                    self._unnamed = ""
                # A call stays on the screen beside its second language.
                self._said = f"{self._said * bool(event.language)} {plain_line(event)}".lstrip()
            elif isinstance(event, Heard | Ignored | BoardReady):
                self._heard = plain_line(event) or ""
        self._draw()

    def show_typing(self, line: str) -> None:
        self._typed = line
        self._draw()

    def show_hearing(self, can_hear: bool) -> None:
        self._can_hear = can_hear
        self._draw()

    def close(self) -> None:
        self._state = None
        self._write(LEAVE_SCREEN)

    def _draw(self) -> None:
        if state := self._state:
            width, height = shutil.get_terminal_size()
            round_ = state.round if state.round and state.round.game is state.game else None
            captions = [*textwrap.wrap(self._said, width), *[""] * CAPTION_LINES][:CAPTION_LINES]
            called = round_.called if round_ else ()
            names = [name for name in map(state.game.ball_name, called) if name != self._unnamed]
            board = _items(names, width) if state.game.themed else _board(state.game, called)
            below = [*board, *captions, self._heard, f"> {self._typed}"]
            ball = names[-1] if names and len(names) == len(called) else ""
            lines = [
                _heading(state, self._can_hear),
                *huge(ball, width, height - len(below) - 1),
                *below,
            ]
            self._write(f"{COLOURS}\x1b[H" + "\x1b[K\r\n".join(lines[-height:]) + "\x1b[J")

    def _write(self, text: str) -> None:
        print(text, end="", flush=True)


def _heading(state: State, can_hear: bool) -> str:
    if not (state.in_round and state.round):
        return "WAITING FOR START"
    listening = "listening" if can_hear else "cannot hear"
    doing = {None: listening, "claim": "checking"}.get(state.held, "paused")
    return f"{state.round.pattern.title}: {len(state.round.called)} called, {doing}".upper()


def _items(names: list[str], width: int) -> list[str]:
    """The latest come first, as there may be no room for all."""
    lines = textwrap.wrap(", ".join(reversed(names)), width, max_lines=ITEM_LINES)
    return lines + [""] * (ITEM_LINES - len(lines))


def _board(game: Layout, called: Sequence[int]) -> list[str]:
    """Only called balls show their number, so nothing is told by colour alone."""
    lines = []
    for first in range(1, game.top + 1, 15):
        row = range(first, min(first + 15, game.top + 1))
        cells = (f"{REVERSE} {ball:2} {UNREVERSE}" if ball in called else "  . " for ball in row)
        lines.append(f"{game.letter(first):2}" + " ".join(cells))
    return lines
