"""Print the evening line by line: plain text that suits a screen reader, or JSON."""

import json
from collections.abc import Sequence
from dataclasses import asdict

from voicecaller.game.events import BoardReady, Call, Dealt, Heard, Ignored, Report, Said
from voicecaller.game.state import State

# Every other event is named after its class.
JSON_NAMES = {Said: "say", BoardReady: "board"}


def as_dict(t: float, event: Report) -> dict[str, object]:
    name = JSON_NAMES.get(type(event), type(event).__name__.lower())
    fields = {key: value for key, value in asdict(event).items() if value is not None}
    return {"event": name, "t": round(t, 2), **fields}


class JsonLines:
    def update(self, t: float, state: State, events: Sequence[Report]) -> None:
        for event in events:
            print(json.dumps(as_dict(t, event)), flush=True)


class PlainLines:
    """What is spoken says it all, so most events print nothing."""

    def __init__(self) -> None:
        self._automatic = False

    def update(self, t: float, state: State, events: Sequence[Report]) -> None:
        for event in events:
            if line := plain_line(event, self._automatic):
                print(line, flush=True)
        self._automatic = state.automatic  # The ball that ends a race has already cleared it.


def plain_line(event: Report, automatic: bool = False) -> str | None:
    match event:
        case Said(text):
            return text
        case Heard(text):
            return f"Heard: {_printable(text)}"
        case Ignored(text):
            return f"Not a command now: {_printable(text)}"
        case Dealt(player, computer):
            yours, mine = (", ".join(map(str, hand)) for hand in (player, computer))
            return f"Your numbers: {yours}.\nThe computer's: {mine}."
        case Call(ball, _, player, computer) if automatic:
            return f"{ball}. You {player}, computer {computer}."
        case BoardReady(url):
            return f"The board is at {url}"
    return None


def _printable(text: str) -> str:
    return "".join(filter(str.isprintable, text[:200]))
