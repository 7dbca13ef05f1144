"""Decide a claim, name its winner, and ask who shares the win."""

from voicecaller.game import drawing, rounds
from voicecaller.game.events import Verdict
from voicecaller.game.round import Balls, Claim, Win
from voicecaller.game.state import Mode
from voicecaller.game.turn import Turn


def accept(turn: Turn, win: Win, key: str, **values: object) -> None:
    """Count a win, unless it is one that was already counted."""
    for earlier in turn.round.wins:
        if (win.card and win.card == earlier.card) or (win.name and win.name == earlier.name):
            already_counted(turn)
            return
    for earlier in turn.round.wins:
        other_card = (win.card and earlier.card) or turn.claim.another_card
        same_numbers = win.numbers and set(win.numbers) == set(earlier.numbers)
        if same_numbers and not other_card:
            turn.ask(Mode.ASK_ANOTHER_CARD)
            return
    turn.round.wins += (win,)
    turn.round.claim = None
    turn.emit(Verdict(True, (), win.numbers, win.card, win.ruling))
    turn.announce(key, **values)
    ask_name_or_others(turn)


def ask_name_or_others(turn: Turn) -> None:
    unnamed = turn.state.settings.players and not turn.round.wins[-1].name
    turn.ask(Mode.NAMING if unnamed else Mode.SHARING)


def already_counted(turn: Turn) -> None:
    turn.announce("already_counted")
    finish_claim(turn)


def refuse(
    turn: Turn, key: str, uncalled: Balls = (), numbers: Balls = (), **values: object
) -> None:
    claim = turn.claim
    turn.emit(Verdict(False, uncalled, numbers, claim.card, claim.ruling is not None))
    turn.announce(key, balls=uncalled, title=turn.round.pattern.title, **values)
    finish_claim(turn)


def finish_claim(turn: Turn) -> None:
    """Leave a claim that has not won."""
    others_waiting = turn.claim.others_waiting
    turn.round.claim = None
    turn.state.waiting = False
    if turn.round.wins:
        turn.ask(Mode.SHARING)
    elif others_waiting:
        turn.ask(Mode.ASK_CLAIM)
    else:
        drawing.dismiss(turn)


def player_said(turn: Turn) -> str | None:
    """The player whom the command names, by name or by number."""
    players, command = turn.state.settings.players, turn.command
    if command.name in players:
        return command.name
    if command.numbers and 1 <= command.numbers[0] <= len(players):
        return players[command.numbers[0] - 1]
    turn.say("no_such_player", count=len(players))
    return None


def name_winner(turn: Turn) -> None:
    round_ = turn.round
    *earlier, latest = round_.wins
    if not (name := player_said(turn)):
        return
    if any(win.name == name for win in earlier):
        round_.wins = tuple(earlier)
        turn.announce("already_counted")
    else:
        round_.wins = (*earlier, latest.model_copy(update={"name": name}))
        turn.announce("well_done", name=name)
    turn.ask(Mode.SHARING)


def ask_others(turn: Turn) -> None:
    turn.ask(Mode.SHARING)


def nobody_else(turn: Turn) -> None:
    if turn.state.mode is Mode.SHARING:
        turn.ask(Mode.LAST_CHANCE)
    else:
        rounds.close_stage(turn)


def ask_withdraw(turn: Turn) -> None:
    turn.restate_last_call()
    turn.ask(Mode.ASK_WITHDRAW)


def withdraw(turn: Turn) -> None:
    """The table says that the last winning card was misheard, so it is checked afresh."""
    *earlier, latest = turn.round.wins
    turn.round.wins = tuple(earlier)
    turn.round.claim = Claim(name=latest.name)
    turn.announce("withdrawn")
    turn.ask(Mode.READING)
