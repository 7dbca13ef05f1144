"""After a check: take the next claim, name each winner, and ask who else has won."""

from voicecaller.game.cards import watching
from voicecaller.game.claims import opening
from voicecaller.game.draw import stages
from voicecaller.game.machine.turn import Turn
from voicecaller.game.round import Claim, Win
from voicecaller.game.state import Mode
from voicecaller.phrases.commands import Command, Intent


def after_check(turn: Turn) -> None:
    """Put whatever comes next in place of the open question."""
    round_ = turn.round
    round_.claim = None
    if _nameless(turn) is not None:
        turn.ask(Mode.NAMING)
    elif round_.claimants:
        opening.next_claimant(turn)
    elif round_.wins:
        turn.ask(Mode.SHARING)
    else:
        stages.dismiss(turn)


def _nameless(turn: Turn) -> int | None:
    """The first win whose name is still to be asked."""
    state, wins = turn.state, turn.round.wins
    places = range(state.names_asked, len(wins) if state.settings.players else 0)
    return next((place for place in places if not wins[place].name), None)


def prompt_name(turn: Turn) -> None:
    wins = turn.round.wins
    win = wins[_nameless(turn) or 0]
    if len(wins) > 1 and win.card:
        turn.say("naming_card", card=win.card)
    elif len(wins) > 1 and win.numbers:
        turn.say("naming_numbers", balls=win.numbers[:5])
    else:
        turn.say("naming")
    for number, name in enumerate(turn.state.settings.players, 1):
        if name in turn.table.unknown_names:
            turn.say("player_number", name=name, number=number)


def player_said(turn: Turn) -> str | None:
    """The player whom the command names, by name or by number."""
    players, command = turn.state.settings.players, turn.command
    if command.player:
        return command.player
    if command.numbers and 1 <= command.numbers[0] <= len(players):
        return players[command.numbers[0] - 1]
    turn.say("no_such_player", count=len(players))
    return None


def name_heard(turn: Turn) -> None:
    """A name belongs to a winner who has none yet. Otherwise that player is claiming too."""
    if not (name := player_said(turn)):
        return
    wins, place = turn.round.wins, _nameless(turn)
    if place is None:
        place = next((at for at in reversed(range(len(wins))) if not wins[at].name), None)
    if place is not None:
        _name(turn, place, name)
    elif any(win.name == name for win in wins):
        turn.say("already_counted")
        turn.prompt()
    else:
        turn.command = Command(Intent.CLAIM, player=name)
        opening.open_claim(turn)


def _name(turn: Turn, place: int, name: str) -> None:
    round_ = turn.round
    before, after = round_.wins[:place], round_.wins[place + 1 :]
    if any(win.name == name for win in before + after):
        round_.wins = before + after
        turn.announce("already_counted")
    else:
        round_.wins = (*before, _named(round_.wins[place], name), *after)
        turn.announce("well_done", name=name)
    after_check(turn)


def _named(win: Win, name: str | None) -> Win:
    return win.model_copy(update={"name": name})


def no_name(turn: Turn) -> None:
    turn.state.names_asked = (_nameless(turn) or 0) + 1
    after_check(turn)


def name_denied(turn: Turn) -> None:
    (wrong_name if turn.command.player else no_name)(turn)


def wrong_name(turn: Turn) -> None:
    """The latest name that was given is taken back."""
    round_, name = turn.round, turn.command.player
    wins = round_.wins
    place = max((at for at, win in enumerate(wins) if win.name), default=0)
    if name and any(win.name == name for win in wins):
        turn.say("already_counted")
        turn.prompt()
    elif name:
        _name(turn, place, name)
    else:
        round_.wins = (*wins[:place], _named(wins[place], None), *wins[place + 1 :])
        turn.state.names_asked = min(turn.state.names_asked, place)
        after_check(turn)


def wrong_name_after_closing(turn: Turn) -> None:
    """The closed stage keeps its wins. Only whose one of them was can change."""
    state, round_, name = turn.state, turn.state.round, turn.command.player
    if not (round_ and round_.results and round_.game.has_cards):
        turn.say("nobody_won")
        return
    old = round_.results[-1]
    if not name:
        turn.say("which_name")
        return
    if all(win.name != name for win in old.wins):
        result = old.model_copy(update={"wins": (*old.wins[:-1], _named(old.wins[-1], name))})
        round_.results = (*round_.results[:-1], result)
        if state.tonight:
            state.tonight = (*state.tonight[:-1], result)
    turn.announce("winners", title=old.title, winners=round_.results[-1].wins)


def prompt_last_chance(turn: Turn) -> None:
    round_ = turn.round
    last = round_.stage + 1 == len(round_.stages)
    turn.say("last_chance" if last else "last_chance_of_stage")


def denied(turn: Turn) -> None:
    """ "No" may bring the right name, or the number that the winner really meant."""
    if turn.command.player:
        wrong_name(turn)
    elif turn.command.numbers:
        ask_withdraw(turn)
    else:
        nobody_else(turn)


def nobody_else(turn: Turn) -> None:
    if turn.state.mode is Mode.SHARING:
        turn.state.unheard = 0
        watching.name_unclaimed(turn)
        turn.ask(Mode.LAST_CHANCE)
    else:
        stages.close_stage(turn)


def fall_silent(turn: Turn) -> None:
    """Silence closes a round. Speech that was not understood may have been a claim."""
    state = turn.state
    if state.mode is Mode.LAST_CHANCE and (state.unheard or turn.moment.talking):
        state.unheard = 0
        turn.become(Mode.LAST_CHANCE)
        turn.say("last_chance_plainly")
    else:
        nobody_else(turn)


def ask_withdraw(turn: Turn) -> None:
    turn.ask(Mode.ASK_WITHDRAW)


def prompt_withdraw(turn: Turn) -> None:
    turn.restate_last_call()
    turn.say("ask_withdraw_or_miscall" if turn.round.cage else "ask_withdraw")


def withdraw(turn: Turn) -> None:
    """The table says that the last winning card was misheard, so it is checked afresh."""
    *earlier, latest = turn.round.wins
    turn.round.wins = tuple(earlier)
    turn.state.names_asked = min(turn.state.names_asked, len(earlier))
    turn.round.claim = Claim(name=latest.name)
    turn.announce("withdrawn")
    turn.ask(Mode.READING)
