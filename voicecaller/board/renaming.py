"""Put right the name of one of the latest winners."""

import re

from voicecaller.board.grids import Json
from voicecaller.files.cards_typed import LONGEST_LABEL
from voicecaller.game.machine.modes import MACHINE
from voicecaller.game.round import Result
from voicecaller.game.state import State
from voicecaller.phrases.commands import Command, Intent
from voicecaller.phrases.names import sayable
from voicecaller.printable import one_line

_LINE = re.compile(rf"winner ([1-9][0-9]{{0,3}}) (.{{1,{LONGEST_LABEL}}})")


def offer(state: State) -> Json | None:
    if not (result := _latest(state)):
        return None
    return {
        "title": f"{result.title} {result.rank}",
        "winners": result.winners,
        "players": [name for name in state.players if name not in result.winners],
    }


def command(line: str, state: State) -> Command | None:
    """The line "winner 2 Bob" says that the second of those winners is really Bob."""
    result, match = _latest(state), _LINE.fullmatch(line)
    if not (result and match and int(match[1]) <= len(result.wins)):
        return None
    typed = one_line(match[2])
    name = next((each for each in state.players if each.casefold() == typed.casefold()), typed)
    if not sayable(name):
        return None
    return Command(Intent.WRONG_NAME, f"it was {name}", player=name, nth=int(match[1]))


def _latest(state: State) -> Result | None:
    round_ = state.round
    if not (round_ and round_.game.has_cards) or round_.claim:
        return None
    if Intent.WRONG_NAME not in MACHINE.intents(state.modes, state.cage):
        return None
    if Intent.PLAYER in MACHINE.buttons(state.modes):  # The caller is asking for a name itself.
        return None
    results = (round_.open_result,) if round_.wins else round_.results[-1:]
    return next((each for each in results if each.wins), None)
