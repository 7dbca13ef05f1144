"""The board's buttons. Each stands for a line that the game takes as if it were typed."""

from voicecaller.game.modes import RULES
from voicecaller.game.state import Mode, State

ALWAYS = {"bingo": "Bingo", "repeat": "Repeat", "pause": "Pause", "next": "Next"}
# With these, a table that has no microphone can still play a whole round.
WHEN_USEFUL = {
    "start": "Start",
    "resume game": "Resume",
    "yes": "Yes",
    "no": "No",
    "host ruling": "Host ruling",
    "never mind": "Never mind",
    "new round": "New round",
}
LABELS = ALWAYS | WHEN_USEFUL

_BY_MODE = {
    Mode.LOBBY: ("start",),
    Mode.SOUND_CHECK: ("start",),
    Mode.SET_CHECK: ("start",),
    Mode.OFFER: ("resume game", "new round"),
    Mode.BREAK: ("resume game",),
    Mode.PAUSED: ("resume game", "new round"),
    Mode.STALLED: ("resume game",),
    Mode.EXHAUSTED: ("new round",),
    Mode.REPLACING: ("never mind",),
    Mode.NAMING: ("never mind",),
    Mode.READING: ("host ruling", "never mind"),
}
_QUESTIONS = ("confirm", "confirm-number", "sharing")


def useful_now(state: State) -> tuple[str, ...]:
    """At most two, so that they always fit beside the four that never move."""
    if RULES[state.mode].listening in _QUESTIONS:
        return ("yes", "no")
    return _BY_MODE.get(state.mode, ())
