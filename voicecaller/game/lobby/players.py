"""Say who is playing: by a common name, by spelling, or by seat."""

from dataclasses import replace

from voicecaller.game.cards import enrolling
from voicecaller.game.machine.turn import Turn
from voicecaller.game.settings import LONGEST_NAME, MOST_PLAYERS
from voicecaller.game.state import Mode
from voicecaller.game.talk import preferences
from voicecaller.phrases.commands import Intent
from voicecaller.phrases.names import sound_alike


def _seat(number: int) -> str:
    return f"Seat {number}"


def add(turn: Turn) -> None:
    if turn.command.player:
        _add(turn, turn.command.player)
    else:
        ask_name(turn)


def _add(turn: Turn, name: str) -> None:
    players = turn.state.settings.players
    name = "".join(filter(str.isprintable, name)).strip()[:LONGEST_NAME]
    if name.casefold() in (player.casefold() for player in players):
        turn.say("already_playing", name=name)
    elif len(players) >= MOST_PLAYERS:
        turn.say("too_many_players", count=MOST_PLAYERS)
    elif alike := sound_alike((*players, name)):
        turn.say("names_alike", names=alike)
    else:
        preferences.change(turn, "players", (*players, name))
        turn.say("player_added", name=name)


def ask_name(turn: Turn) -> None:
    turn.state.pending, turn.state.spelling = turn.command, ""
    turn.ask_on_top(Mode.NEW_NAME)


def _for_card(turn: Turn) -> bool:
    return bool(turn.state.pending and turn.state.pending.intent is Intent.ADD_OTHER_CARD)


def prompt_name(turn: Turn) -> None:
    if spelling := turn.state.spelling:
        turn.say("ask_spelling", letters=tuple(spelling.upper()))
    else:
        turn.say("ask_holder" if _for_card(turn) else "ask_new_name")


def name_heard(turn: Turn) -> None:
    command = turn.command
    if command.player or command.numbers:
        _take_name(turn, command.player or _seat(command.numbers[0]))
    else:
        turn.prompt()


def spelling_heard(turn: Turn) -> None:
    turn.state.spelling = (turn.state.spelling + turn.command.spelling)[:LONGEST_NAME]
    turn.ask(Mode.NEW_NAME)


def agreed(turn: Turn) -> None:
    if turn.state.spelling:
        _take_name(turn, turn.state.spelling.capitalize())
    elif turn.command.intent is Intent.DONE:
        finish(turn)
    else:
        turn.prompt()


def denied(turn: Turn) -> None:
    if turn.command.player:
        name_heard(turn)
    elif turn.state.spelling:
        turn.state.spelling = ""
        turn.ask(Mode.NEW_NAME)
    else:
        finish(turn)


def _take_name(turn: Turn, name: str) -> None:
    turn.state.spelling = ""
    if _for_card(turn):
        turn.pop()
        turn.command = replace(turn.command, player=name)
        enrolling.begin(turn)
    else:
        _add(turn, name)
        turn.become(Mode.NEW_NAME)
        turn.say("who_else")


def finish(turn: Turn) -> None:
    turn.pop()
    if not _for_card(turn):
        list_players(turn)
    turn.say("say_start")


def remove(turn: Turn) -> None:
    players, name = turn.state.settings.players, turn.command.player
    if name in players:
        preferences.change(turn, "players", tuple(each for each in players if each != name))
        turn.say("player_removed", name=name)
    else:
        list_players(turn)


def seats(turn: Turn) -> None:
    """Those who have names keep them. The others go by their seats."""
    count, players = turn.command.count or 0, turn.state.settings.players
    if not 1 <= count <= MOST_PLAYERS:
        turn.say("too_many_players", count=MOST_PLAYERS)
        return
    all_seats = set(map(_seat, range(1, MOST_PLAYERS + 1)))
    named = tuple(name for name in players if name not in all_seats)
    preferences.change(turn, "players", (*named, *map(_seat, range(len(named) + 1, count + 1))))
    list_players(turn)


def list_players(turn: Turn) -> None:
    players = turn.state.settings.players
    turn.say("players" if players else "no_players", names=players)
