"""The high-contrast view: a huge current number and the called board, in yellow on black."""

import shutil
import textwrap
from collections.abc import Sequence

from voicecaller.game.events import BoardReady, Heard, Ignored, Report, Said
from voicecaller.game.round import Round
from voicecaller.game.state import State
from voicecaller.rules.layouts import Layout
from voicecaller.terminal.lines import plain_line

# Five rows of each glyph, side by side. X is lit.
GLYPHS = "0123456789BINGO"
FONT = (
    "XXX .X. XXX XXX X.X XXX XXX XXX XXX XXX XX. XXX X..X XXXX .XX.",
    "X.X XX. ..X ..X X.X X.. X.. ..X X.X X.X X.X .X. XX.X X... X..X",
    "X.X .X. XXX XXX XXX XXX XXX ..X XXX XXX XX. .X. X.XX X.XX X..X",
    "X.X .X. X.. ..X ..X ..X X.X ..X X.X ..X X.X .X. X..X X..X X..X",
    "XXX XXX XXX XXX ..X XXX XXX ..X XXX XXX XX. XXX X..X XXXX .XX.",
)
COLOURS, REVERSE, UNREVERSE = "\x1b[1;93;40m", "\x1b[7m", "\x1b[27m"
ENTER_SCREEN, LEAVE_SCREEN = "\x1b[?1049h\x1b[?7l", "\x1b[0m\x1b[?7h\x1b[?1049l"
CAPTION_LINES = 2
WIDEST_BALL = 14  # Font cells.


class BigView:
    def __init__(self) -> None:
        self._can_hear = True
        self._state: State | None = None
        self._said = self._heard = self._typed = ""
        self._write(ENTER_SCREEN)

    def update(self, t: float, state: State, events: Sequence[Report]) -> None:
        self._state = state
        for event in events:
            if isinstance(event, Said):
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
            below = [*_board(state.game, round_), *captions, self._heard, f"> {self._typed}"]
            ball = state.game.ball_name(round_.called[-1]) if round_ and round_.called else ""
            lines = [
                _heading(state, self._can_hear),
                *_huge(ball, width, height - len(below) - 1),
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


def _huge(text: str, width: int, height: int) -> list[str]:
    tall = max(1, min(height // len(FONT), width // WIDEST_BALL // 2))
    lines = []
    for row in FONT:
        glyphs = dict(zip(GLYPHS, row.split(), strict=True))
        cells = ".".join(glyphs.get(character, "") for character in text)
        margin = " " * max(0, (width - len(cells) * tall * 2) // 2)
        dark = " " * tall * 2
        lit = f"{REVERSE}{dark}{UNREVERSE}"
        lines += [margin + "".join(lit if cell == "X" else dark for cell in cells)] * tall
    spare = max(0, height - len(lines))
    return [""] * (spare // 2) + lines + [""] * (spare - spare // 2)


def _board(game: Layout, round_: Round | None) -> list[str]:
    """Only called balls show their number, so nothing is told by colour alone."""
    called = set(round_.called) if round_ else set()
    lines = []
    for first in range(1, game.top + 1, 15):
        row = range(first, min(first + 15, game.top + 1))
        cells = (f"{REVERSE} {ball:2} {UNREVERSE}" if ball in called else "  . " for ball in row)
        lines.append(f"{game.letter(first):2}" + " ".join(cells))
    return lines
