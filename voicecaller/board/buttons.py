"""The board's buttons: what a page offers, and the command that each press stands for."""

import tomllib
from dataclasses import replace
from importlib.resources import files

from pydantic import BaseModel, ValidationError

from voicecaller.board import renaming
from voicecaller.board.grids import Json
from voicecaller.game import expectation
from voicecaller.game.events import Say
from voicecaller.game.inputs import Moment, Pressed, Table
from voicecaller.game.lobby.programme import can_go_back
from voicecaller.game.machine.modes import MACHINE
from voicecaller.game.machine.turn import Turn
from voicecaller.game.state import Mode, State
from voicecaller.phrases.commands import Command, Intent
from voicecaller.speech.wording import words

WORDING: dict[str, dict[str, str]] = tomllib.loads(
    (files(__package__) / "buttons.toml").read_text(encoding="utf-8")
)
# These mean the same whatever is being asked. The first four are written into the page.
ANY_TIME = (Intent.CLAIM, Intent.REPEAT, Intent.PAUSE, Intent.NEXT, Intent.SLOWER, Intent.FASTER)
NAMED = (Intent.PLAYER, Intent.CARD)
# Between rounds these stand away from Yes and No, so that a late "No" cannot wipe a result.
STARTING = (Intent.START, Intent.RESUME)
MOST_CARDS_IN_FULL = 12  # With more, a card's button bears only its number.


class _Press(BaseModel):
    line: str
    question: int


def offered(state: State, table: Table) -> list[Json]:
    commands = list(expectation.buttons(state))
    if state.mode in (Mode.LOBBY, Mode.BREAK) and can_go_back(state, table):
        commands.append(Command(Intent.REPLAY_GAME))
    return [
        {
            "line": _worded(command, "line"),
            "label": _label(command, state),
            "short": _short_label(command, state),
            "place": (place := _place(command.intent, state)),
            "apart": place != "answers",
            "any_time": command.intent in ANY_TIME,
            "confirm": WORDING[command.intent].get("confirm"),
        }
        for command in commands
    ]


def card_field(state: State) -> str | None:
    """The label of a field in which to type a card's number, when not all have a button."""
    cards = sum(command.intent is Intent.CARD for command in expectation.buttons(state))
    more = 0 < cards < len(state.cards.cards)
    return f"{state.game.card_noun.capitalize()} number" if more else None


def open_question(state: State, table: Table) -> str:
    """What the buttons would answer, whatever has been said since it was asked."""
    if not any(each.intent in (Intent.YES, Intent.PLAYER) for each in expectation.buttons(state)):
        return ""
    turn = Turn(MACHINE, state, table, Moment())
    turn.prompt()
    lines = [words(event, state.settings) for event in turn.events if isinstance(event, Say)]
    return next((line for line in reversed(lines) if "?" in line), "")


def press(message: str, state: State) -> Pressed | None:
    """A bare line is for any time. JSON adds the question that the page was showing."""
    if command := _PLAIN.get(message):
        return Pressed(command)
    try:
        sent = _Press.model_validate_json(message)
    except ValidationError:
        return None
    if command := renaming.command(sent.line, state):
        return Pressed(command)  # It answers no question, so it is never late.
    if not (command := _PLAIN.get(sent.line) or _named(sent.line, state)):
        return None
    return Pressed(command, None if command.intent in ANY_TIME else sent.question)


def _named(line: str, state: State) -> Command | None:
    kind, _, name = line.partition(" ")
    for command in expectation.buttons(state):
        if kind == command.intent is Intent.CARD and name.isprintable():
            return _with_text(replace(command, card=name))  # It may have been typed.
        if kind == command.intent is Intent.PLAYER and name == command.player:
            return _with_text(command)
    return None


def _place(intent: Intent, state: State) -> str:
    if intent in (Intent.SKIP_GAME, Intent.REPLAY_GAME):
        return "tools"  # At the top, a screen away from Start.
    apart = intent in NAMED or (intent in STARTING and not state.in_round)
    return "choices" if apart else "answers"


def _short_label(command: Command, state: State) -> str | None:
    card = state.cards.card(command.card)
    many = len(state.cards.cards) > MOST_CARDS_IN_FULL
    return card.label if card and many and not card.player else None


def _label(command: Command, state: State) -> str:
    if (card := state.cards.card(command.card)) and card.player:
        return _worded(replace(command, player=card.player), "held")
    return _worded(command, "label", state.game.card_noun.capitalize())


def _worded(command: Command, part: str, noun: str = "") -> str:
    forms = WORDING[command.intent]
    return forms.get(part, forms["text"]).format(
        player=command.player, card=command.card, noun=noun
    )


def _with_text(command: Command) -> Command:
    return replace(command, text=_worded(command, "text"))


_PLAIN = {
    forms["text"]: Command(Intent(name), forms["text"])
    for name, forms in WORDING.items()
    if name not in NAMED
}
