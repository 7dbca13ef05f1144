"""The board's buttons. Each stands for a line that the game takes as if it were typed."""

from voicecaller.game.machine.modes import MACHINE
from voicecaller.game.state import Mode, State

ALWAYS = ("bingo", "repeat", "pause", "next")  # These are written into the page.
# With these, a table that has no microphone can still play a whole round.
WHEN_USEFUL = {
    "start": "Start",
    "resume game": "Resume",
    "slower": "Slower",
    "faster": "Faster",
    "yes": "Yes",
    "no": "No",
    "host ruling": "Host ruling",
    "never mind": "Never mind",
    "new round": "New round",
}
LINES = frozenset((*ALWAYS, *WHEN_USEFUL))

_BY_MODE = {
    Mode.LOBBY: ("start",),
    Mode.SOUND_CHECK: ("start",),
    Mode.SET_CHECK: ("start",),
    Mode.OFFER: ("resume game", "new round"),
    Mode.BREAK: ("resume game",),
    Mode.EXHAUSTED: ("new round",),
    Mode.REPLACING: ("never mind",),
    Mode.NAMING: ("never mind",),
}
_BY_LISTENING = {
    "paused": ("resume game", "new round"),
    "reading": ("host ruling", "never mind"),
    **dict.fromkeys(("confirm", "confirm-number", "sharing"), ("yes", "no")),
}


def useful_now(state: State) -> tuple[str, ...]:
    """At most two, so that they always fit beside the four that never move."""
    listening = MACHINE.topic(state.modes).value
    if listening == "drawing":
        timed = state.settings.pace != "manual" and not (state.round and state.round.cage)
        return ("slower", "faster") if timed else ()
    return _BY_MODE.get(state.mode) or _BY_LISTENING.get(listening, ())
